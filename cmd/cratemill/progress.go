package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error, drawn only if that is a terminal.
type progress struct{ bar *progressbar.ProgressBar }

func newProgress(what string, total int) progress {
	if total < 1 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return progress{}
	}
	return progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(what),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)}
}

// set shows how many are done. A bar that can't be drawn is no reason to stop the work.
func (p progress) set(done int) {
	if p.bar != nil {
		_ = p.bar.Set(done)
	}
}

// clear wipes the bar, so that a line can be printed. The next call of set draws it again.
func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

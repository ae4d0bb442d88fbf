package main

import (
	"fmt"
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
	if p.bar == nil {
		return
	}
	_ = p.bar.Clear()
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		fmt.Fprintf(os.Stderr, "%*s\r", width-1, "") // the terminal echoes ^C beyond the bar's end
	}
}

// lazyProgress is a bar for a job that tells its own total.
type lazyProgress struct {
	progress
	what  string
	total int
}

func (p *lazyProgress) show(done, total int) {
	if total != p.total {
		p.clear()
		p.progress, p.total = newProgress(p.what, total), total
	}
	p.set(done)
}

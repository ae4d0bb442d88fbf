package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error, drawn only if that is a terminal.
type progress struct {
	what  string
	total int
	bar   *progressbar.ProgressBar
}

// show draws how many are done, on a new bar if the total has changed. A bar that can't be drawn is no reason to stop
// the work.
func (p *progress) show(done, total int) {
	if total != p.total {
		p.clear()
		p.bar, p.total = newBar(p.what, total), total
	}
	if p.bar != nil {
		_ = p.bar.Set(done)
	}
}

func newBar(what string, total int) *progressbar.ProgressBar {
	if total < 1 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(what),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)
}

// clear wipes the bar, so that a line can be printed. The next call of show draws it again.
func (p *progress) clear() {
	if p.bar == nil {
		return
	}
	_ = p.bar.Clear()
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		fmt.Fprintf(os.Stderr, "%*s\r", width-1, "") // the terminal echoes ^C beyond the bar's end
	}
}

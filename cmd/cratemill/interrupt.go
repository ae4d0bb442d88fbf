package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// stopSignals are those on which a command saves its work and ends. A hangup is one, but not under nohup: to listen
// for it would undo that.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// stopGrace is how long a command has to stop by itself after Ctrl-C.
const stopGrace = 600 * time.Millisecond

// hasWorkToSave is set by a command once it begins to prove levels that an interruption must not lose.
var hasWorkToSave atomic.Bool

// runPromptly runs a command, and gives up on it soon after ctx ends, unless it has work to save. Searches stop at
// once, but parsing a huge file or printing to a full pipe doesn't. Files are replaced in one step, so the process may
// end at any point.
func runPromptly(ctx context.Context, command func(context.Context) error) error {
	hasWorkToSave.Store(false)
	done := make(chan error, 1)
	go func() { done <- command(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(stopGrace):
	}
	if hasWorkToSave.Load() {
		return <-done
	}
	return ctx.Err()
}

// showUnsaved is show for a job that saves what it has done when it is interrupted.
func (p *progress) showUnsaved(done, total int) {
	hasWorkToSave.Store(true)
	p.show(done, total)
}

// Command cratemill makes Sokoban levels, proves their par and queues them for a person to judge.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

const (
	exitDone        = 0
	exitFellShort   = 1
	exitBadUsage    = 2
	exitInterrupted = 130
)

// shortfall is the error of a command that ran, but in which some level fell short.
type shortfall string

func (s shortfall) Error() string { return string(s) }

func fellShort(format string, args ...any) error { return shortfall(fmt.Sprintf(format, args...)) }

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	context.AfterFunc(ctx, func() {
		signal.Ignore(syscall.SIGHUP) // a closing terminal and its shell each send one
		stop()                        // a second Ctrl-C ends the process outright
	})

	err := runPromptly(ctx, newRootCommand().ExecuteContext)
	if err == nil {
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "cratemill: interrupted")
		return exitInterrupted
	}
	message := strings.TrimSpace(withAdvice(err).Error())
	message = strings.ReplaceAll(message, "\n\t", "\n  ") // cobra indents its suggestions with tabs
	fmt.Fprintln(os.Stderr, "cratemill:", plainLines(message))
	if errors.As(err, new(shortfall)) {
		return exitFellShort
	}
	return exitBadUsage
}

package main

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestCtrlCWaitsOnlyForWorkToBeSaved(t *testing.T) {
	finished := errors.New("finished")
	for name, test := range map[string]struct {
		takes time.Duration
		saves bool
		want  error
	}{
		"a command that stops by itself": {time.Millisecond, false, finished},
		"a long parse":                   {time.Second, false, context.Canceled},
		"a long save":                    {time.Minute, true, finished},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			got := runPromptly(ctx, func(context.Context) error {
				if test.saves {
					new(progress).showUnsaved(1, 2)
				}
				interrupt()
				time.Sleep(test.takes)
				return finished
			})
			if !errors.Is(got, test.want) {
				t.Errorf("%s: got %v, want %v", name, got, test.want)
			}
			time.Sleep(test.takes) // so that the command ends within the test
		})
	}
}

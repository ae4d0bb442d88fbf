//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"cratemill/curate"
)

// A hangup comes while the command waits to write, so it is sure to be running and to have its signals set up.
func TestAHangupIsAnInterruptionExceptUnderNohup(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests themselves run under nohup")
	}
	for starter, code := range map[string]int{"env": exitInterrupted, "nohup": exitDone} {
		t.Run(starter, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t)
			w.check(os.WriteFile(w.path("one.xsb"), []byte("#####\n#@$.#\n#####\n"), 0o666))
			log, err := os.Create(w.path("log"))
			w.check(err)
			defer log.Close()
			p := w.prepare(starter, "cratemill", "import", "one.xsb")
			p.Stderr = log
			w.check(curate.Update(t.Context(), w.path("levels.json"), func(*curate.Collection) error {
				w.check(p.Start())
				w.waitUntil("it waits for the lock", func() bool { return len(contents(t, w.path("log"))) > 0 })
				w.check(p.Process.Signal(syscall.SIGHUP))
				if code == exitInterrupted {
					w.expectExit(p, code)
				}
				return nil
			}))
			if code == exitDone {
				w.expectExit(p, code)
			}
		})
	}
}

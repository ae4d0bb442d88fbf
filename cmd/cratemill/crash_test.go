//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"cratemill/curate"
)

func TestAKilledWriteLeavesTheOldFileOrTheNew(t *testing.T) {
	w := newWorkshop(t)
	w.run(generating(1, 3)...)
	w.check(curate.Update(t.Context(), w.path("levels.json"), func(c *curate.Collection) error {
		c.Levels[1].Note = strings.Repeat("A long file takes long to write. ", 1<<14)
		return nil
	}))
	// The writers flip one verdict, so the file has two right texts.
	id, verdicts := w.levels()[0].ID, [2]string{"accept", "reject"}
	var texts [2][]byte
	var writeTime time.Duration
	for i, verdict := range verdicts {
		writer := w.startWriting("curate", verdict, id)
		began := time.Now()
		w.expectExit(writer, exitDone)
		writeTime, texts[i] = time.Since(began), w.text()
	}

	random, wanted := rand.New(rand.NewPCG(1, 0)), scaled(15, 200)
	kills, keptOld, next := 0, 0, 0
	for take := 0; kills < wanted || keptOld == 0; take++ {
		if take > 50*wanted {
			t.Fatalf("only %d kills came in time, %d of them before the new file was in place", kills, keptOld)
		}
		writer := w.startWriting("curate", verdicts[next], id)
		time.Sleep(time.Duration(random.Int64N(int64(writeTime))))
		_ = writer.Process.Kill() // it may have finished
		code := w.exitCode(writer)
		if code == killed {
			kills++
		}
		switch text := w.text(); {
		case code == killed && bytes.Equal(text, texts[1-next]):
			keptOld++
		case (code == killed || code == exitDone) && bytes.Equal(text, texts[next]):
			next = 1 - next
		default:
			t.Fatalf("exit code %d left %d bytes that are neither the old file nor the new\n%s", code, len(text), &writer.output)
		}
	}
	t.Logf("%d kills, of which %d left the old file", kills, keptOld)

	w.run("curate", "reopen", id)
	if left := w.listing(); strings.Count(left, "\n") != 1 {
		t.Errorf("killed writers left litter:\n%s", left)
	}
}

// startWriting starts cratemill, and returns as soon as it touches the folder.
func (w workshop) startWriting(args ...string) *process {
	before := w.listing()
	p := w.start(args...)
	w.waitUntil("the write begins", func() bool { return w.listing() != before })
	return p
}

// listing describes the files of the folder, but for the lock.
func (w workshop) listing() string {
	entries, err := os.ReadDir(w.folder)
	w.check(err)
	var lines strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !strings.HasSuffix(info.Name(), ".lock") {
			fmt.Fprintln(&lines, info.Name(), info.Size(), info.ModTime())
		}
	}
	return lines.String()
}

func TestResumingEqualsAnUnbrokenRun(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGKILL: killed} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			// How far a run gets between two saves depends on the machine, so the target grows until breaks fit in it.
			for count := scaled(30, 120); ; count *= 2 {
				if w := newWorkshop(t); w.breakRun(count, scaled(1, 4), signal, code) {
					w.run(generating(1, count, "--resume")...)
					w.expectUnbroken(count)
					return
				}
			}
		})
	}
}

// breakRun starts a run, and resumes it, signalling each process once it has saved some levels. It reports whether
// the run is still unfinished.
func (w workshop) breakRun(count, times int, signal syscall.Signal, code int) bool {
	args, saved := generating(1, count), 0
	for range times {
		p := w.start(args...)
		w.waitUntil("more levels are saved", func() bool {
			p.stall()
			text, _ := os.ReadFile(w.path("levels.json")) // it may not be there yet
			return bytes.Count(text, []byte(`"rows"`)) > saved
		})
		_ = p.Process.Signal(signal) // it may have finished
		got := w.exitCode(p)
		if saved = len(w.levels()); saved == count {
			return false
		}
		if got != code {
			w.Fatalf("exit code %d, want %d\n%s", got, code, &p.output)
		}
		args = generating(1, count, "--resume")
	}
	return true
}

// stall lets a process work for a moment only. Saves go by the clock, so a stalled run comes to one after few levels.
func (p *process) stall() {
	_ = p.Process.Signal(syscall.SIGSTOP) // it may have finished
	time.Sleep(50 * time.Millisecond)
	_ = p.Process.Signal(syscall.SIGCONT)
	time.Sleep(3 * time.Millisecond)
}

// expectUnbroken checks that the file is, byte for byte, what one run of seed 1 makes.
func (w workshop) expectUnbroken(count int) {
	w.Helper()
	unbroken := newWorkshop(w.T)
	unbroken.run(generating(1, count)...)
	if !bytes.Equal(w.text(), unbroken.text()) {
		w.Errorf("the file has %d levels, and differs from an unbroken run of %d", len(w.levels()), count)
	}
}

//go:build unix

package main

import (
	"bufio"
	"os"
	"strings"
	"syscall"
	"testing"

	"cratemill/curate"
)

func TestARunAsRootLeavesTheFileToItsOwner(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can write as another user")
	}
	w := workshop{t, folderForAll(t)}
	w.check(os.Chmod(w.folder, 0o777))
	asUser := w.withoutRoot()
	w.check(asUser(generating(1, 2)...).Run())
	w.check(os.Remove(w.path("levels.json.lock")))
	before, id := w.owner("levels.json"), w.levels()[0].ID

	w.run("curate", "accept", id)
	if after := w.owner("levels.json"); after != before {
		t.Errorf("the owner and group went from %v to %v", before, after)
	}
	if lock := w.owner("levels.json.lock"); lock != before {
		t.Errorf("the lock file is %v's, and the collection %v's", lock, before)
	}
	w.check(os.Chown(w.path("levels.json.lock"), 0, 0))
	if p := asUser("curate", "reject", id); p.Run() != nil {
		t.Errorf("with root's lock file: %s", &p.output)
	}
}

func TestTheLockFileIsAsPrivateAsTheCollection(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.run(generating(1, 1)...)
	for _, mode := range []os.FileMode{0o600, 0o660} {
		w.check(os.Chmod(w.path("levels.json.lock"), 0o666))
		w.check(os.Chmod(w.path("levels.json"), mode))
		w.run("curate", "accept", "--all")
		if info, err := os.Stat(w.path("levels.json.lock")); err != nil || info.Mode() != mode {
			t.Errorf("beside a collection of mode %v, the lock file is %v (%v)", mode, info, err)
		}
	}
}

func (w workshop) owner(name string) [2]uint32 {
	info, err := os.Stat(w.path(name))
	w.check(err)
	stat := info.Sys().(*syscall.Stat_t)
	return [2]uint32{stat.Uid, stat.Gid}
}

func TestAWriterSaysThatItWaits(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t)
	w.run(generating(1, 1)...)
	waiter := w.prepare("cratemill", "curate", "accept", w.levels()[0].ID)
	waiter.Stderr = nil
	stderr, err := waiter.StderrPipe()
	w.check(err)
	w.check(curate.Update(t.Context(), w.path("levels.json"), func(*curate.Collection) error {
		w.check(waiter.Start())
		said, err := bufio.NewReader(stderr).ReadString('\n')
		if !strings.Contains(said, "waiting for another command to finish writing levels.json") {
			t.Errorf("it says %q", said)
		}
		return err
	}))
	w.expectExit(waiter, exitDone)
}

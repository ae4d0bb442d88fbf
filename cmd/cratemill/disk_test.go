//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"cratemill/internal/record"
)

func TestAFullDiskLeavesARunThatResumes(t *testing.T) {
	const had, count = 2, 30
	for _, c := range []struct {
		name    string
		shell   []string
		fill    string // runs its arguments, with room for a few levels
		message string
	}{
		{"a limit on file size", []string{"sh", "-c"}, `ulimit -f 16 && exec "$@"`, "file too large"},
		{
			"a tiny file system", []string{"unshare", "--map-root-user", "--mount", "sh", "-c"},
			`mkdir disk && mount -t tmpfs -o size=16k none disk && cp levels.json disk || exit 99
			(cd disk && "$@"); code=$?; cp -R disk/. . && umount disk && rmdir disk && exit $code`,
			"no space left on device",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t)
			w.run(generating(1, had)...)
			cramped := func(args ...string) *process {
				return w.prepare(c.shell[0], slices.Concat(c.shell[1:], []string{c.fill, "sh"}, args)...)
			}
			if probe := cramped("true"); probe.Run() != nil {
				t.Skipf("this system can't make one: %s", &probe.output)
			}
			w.expectRefusal(cramped(append([]string{"cratemill"}, generating(1, count-had)...)...), c.message)
			if files, levels := w.listing(), len(w.levels()); strings.Count(files, "\n") != 1 || levels < had {
				t.Errorf("%d levels are left, and the folder holds:\n%s", levels, files)
			}
			w.run(generating(1, count, "--resume")...)
			w.expectUnbroken(count)
		})
	}
}

func (w workshop) expectRefusal(p *process, cause string) {
	w.Helper()
	w.check(p.Start())
	w.expectExit(p, exitBadUsage)
	if said := p.output.String(); !strings.Contains(said, "cannot write levels.json: "+cause) {
		w.Errorf("%v doesn't say %q:\n%s", p.Args, cause, said)
	}
}

func TestAReadOnlyFolderIsReadAndNotWritten(t *testing.T) {
	w := workshop{t, folderForAll(t)}
	w.run(generating(1, 3)...)
	before, id := w.text(), w.levels()[0].ID
	w.check(os.Chmod(w.path("levels.json"), 0o666)) // so that only the folder stands in the way
	w.check(os.Chmod(w.folder, 0o555))
	asUser := w.withoutRoot()

	w.expectRefusal(asUser("curate", "accept", id), "permission denied")
	w.expectRefusal(asUser(generating(1, 3)...), "permission denied")
	for _, args := range [][]string{{"verify"}, {"curate", "list"}, {"recompute", "--dry-run", "--pull"}, {"export", "--status", "pending"}} {
		if reader := asUser(args...); reader.Run() != nil {
			t.Errorf("%v fails:\n%s", args, &reader.output)
		}
	}
	if !bytes.Equal(w.text(), before) {
		t.Error("the file changed")
	}
}

// folderForAll is like t.TempDir, but other users can enter it.
func folderForAll(t *testing.T) string {
	folder, err := os.MkdirTemp("", "cratemill")
	if err == nil {
		err = os.Chmod(folder, 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(os.Chmod(folder, 0o755), os.RemoveAll(folder)); err != nil {
			t.Error(err)
		}
	})
	return folder
}

// withoutRoot prepares processes that permissions bind: as nobody, if the test runs as root.
func (w workshop) withoutRoot() func(args ...string) *process {
	if os.Getuid() != 0 {
		return func(args ...string) *process { return w.prepare("cratemill", args...) }
	}
	const nobody = 65534
	private, err := exec.LookPath("cratemill")
	w.check(err)
	public := filepath.Join(folderForAll(w.T), "cratemill")
	w.check(exec.CommandContext(w.Context(), "install", "-m", "755", private, public).Run())
	return func(args ...string) *process {
		p := w.prepare(public, args...)
		p.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		p.Env = append(p.Env, "GOCOVERDIR=") // root's folder for coverage is closed to nobody
		return p
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	w, elsewhere := newWorkshop(t), newWorkshop(t)
	w.check(os.Symlink(elsewhere.path("levels.json"), w.path("levels.json")))
	w.run(generating(1, 2)...) // through a link that leads nowhere yet
	w.check(os.Chmod(elsewhere.path("levels.json"), 0o640))
	w.run("curate", "accept", w.levels()[0].ID)
	w.run("recompute", "--metric", "pushes")

	if target, err := os.Readlink(w.path("levels.json")); err != nil || target != elsewhere.path("levels.json") {
		t.Errorf("the link leads to %q (%v)", target, err)
	}
	info, err := os.Stat(elsewhere.path("levels.json"))
	w.check(err)
	if status := elsewhere.levels()[0].Status; status != record.Accepted || info.Mode() != 0o640 {
		t.Errorf("the level is %s, and the mode %v", status, info.Mode())
	}
}

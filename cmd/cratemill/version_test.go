package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestACloneIsNamedByItsCommit(t *testing.T) {
	folder := t.TempDir()
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", folder, "-c", "user.name=t", "-c", "user.email=t"}, args...)...).Output()
		if err != nil {
			t.Skipf("git %v: %v", args, err)
		}
		return strings.TrimSpace(string(out))
	}
	git("init")
	if got := commitAt(folder); got != "" {
		t.Errorf("with no commit, got %q", got)
	}
	git("commit", "--allow-empty", "--message", "first")
	if got, want := commitAt(folder), git("rev-parse", "HEAD")[:12]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"cratemill/internal/record"
	"cratemill/internal/store"
)

// workshop is a folder in which a test runs cratemill as real processes, on its levels.json.
type workshop struct {
	*testing.T
	folder string
}

func newWorkshop(t *testing.T) workshop { return workshop{t, t.TempDir()} }

func (w workshop) path(name string) string { return w.folder + "/" + name }

// generating returns the arguments of a run whose levels are quick to make.
func generating(seed, count int, more ...string) []string {
	return append([]string{
		"generate", "--difficulty", "easy", "--size", "8x8", "--crates", "2", "--workers", "1",
		"--seed", strconv.Itoa(seed), "--count", strconv.Itoa(count),
	}, more...)
}

// process is a program with all that it prints. It is killed when the test ends.
type process struct {
	*exec.Cmd
	output bytes.Buffer
}

func (w workshop) prepare(program string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(w.Context(), program, args...)}
	p.Dir, p.Stdout, p.Stderr = w.folder, &p.output, &p.output
	p.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0") // or the race detector adds a second to each
	return p
}

func (w workshop) start(args ...string) *process {
	p := w.prepare("cratemill", args...)
	w.check(p.Start())
	return p
}

// run runs cratemill, which must succeed.
func (w workshop) run(args ...string) {
	w.Helper()
	w.expectExit(w.start(args...), exitDone)
}

// killed is the exit code of a process that a signal ended.
const killed = -1

func (w workshop) expectExit(p *process, code int) {
	w.Helper()
	if got := w.exitCode(p); got != code {
		w.Fatalf("%v: exit code %d, want %d\n%s", p.Args, got, code, &p.output)
	}
}

func (w workshop) exitCode(p *process) int {
	w.Helper()
	if err := p.Wait(); !errors.As(err, new(*exec.ExitError)) {
		w.check(err)
	}
	return p.ProcessState.ExitCode()
}

func (w workshop) text() []byte { return contents(w.T, w.path("levels.json")) }

func (w workshop) levels() []*record.Level {
	w.Helper()
	c, err := store.Load(w.path("levels.json"))
	w.check(err)
	return c.Levels
}

func (w workshop) waitUntil(what string, done func() bool) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			w.Fatalf("timed out waiting until %s", what)
		}
	}
}

func (w workshop) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// slow reports whether CRATEMILL_SLOW asks for the long form of the tests.
func slow() bool { return os.Getenv("CRATEMILL_SLOW") != "" }

// scaled picks the size of a test.
func scaled(quick, full int) int {
	if slow() {
		return full
	}
	return quick
}

package output_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cratemill/internal/output"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestOnlyWhatWeWroteIsReplaced(t *testing.T) {
	for there, mayGo := range map[string]bool{
		"first\n": true, "first\r\n": true, "second\n": true, "": true,
		"first, reworded\n": false, "first\n\n": false, "other\n": false,
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, "a.txt")
		must(t, output.WriteFile(path, []byte("first\n"), false))
		must(t, output.WriteFile(filepath.Join(folder, "b.txt"), []byte("other\n"), false))
		must(t, os.WriteFile(path, []byte(there), 0o666))

		err := output.WriteFile(path, []byte("second\n"), false)
		if mayGo {
			must(t, err)
		} else if !errors.Is(err, output.ErrChanged) || content(t, path) != there {
			t.Errorf("over %q: %v, and the file has %q", there, err, content(t, path))
		}
		must(t, output.WriteFile(path, []byte("second\n"), !mayGo))
		must(t, output.WriteFile(path, []byte("third\n"), false))
		if got := content(t, path); got != "third\n" {
			t.Errorf("over %q: the file has %q", there, got)
		}
	}
}

func TestTheRuleHoldsInACloneWithOtherLineEnds(t *testing.T) {
	origin, clone := t.TempDir(), t.TempDir()
	must(t, output.WriteFile(filepath.Join(origin, "a b.txt"), []byte("one\ntwo\n"), false))
	for _, name := range []string{"a b.txt", output.Record} {
		text := strings.ReplaceAll(content(t, filepath.Join(origin, name)), "\n", "\r\n")
		must(t, os.WriteFile(filepath.Join(clone, name), []byte(text), 0o666))
	}
	must(t, output.WriteFile(filepath.Join(clone, "a b.txt"), []byte("three\n"), false))
}

func TestOneChangedFileStopsThemAll(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "b"), []byte("mine"), 0o666))
	data := []byte("new")
	err := output.Open(folder).Write([]output.File{{Name: "a", Data: data}, {Name: "b", Data: data}}, false)
	left, _ := os.ReadDir(folder)
	if !errors.Is(err, output.ErrChanged) || len(left) != 1 {
		t.Errorf("%v, and the folder has %v", err, left)
	}
}

func TestWritersAtOnceKeepEachOthersRecords(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			for _, text := range []string{"one", "two"} {
				if err := output.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(text), false); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}

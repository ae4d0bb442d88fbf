//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const repository = "../.."

// TestTheManualsCommands runs the sh blocks of each page, in a folder with only the files that a page may rely on.
func TestTheManualsCommands(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(repository, "*.md"))
	if slow() {
		manual, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
		pages = append(pages, manual...)
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			script := scriptOf(string(contents(t, page)))
			if strings.TrimSpace(script) == "" {
				t.Skip("the page has no commands")
			}
			const nameTheLine = `trap 'echo "$0:$LINENO: exit $?: $BASH_COMMAND" >&2' ERR; `
			cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", nameTheLine+script, filepath.Base(page))
			cmd.Dir = folderWithSamples(t)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n…%s", err, out[max(len(out)-2000, 0):])
			}
		})
	}
}

// scriptOf blanks all but the commands of a page, so that each keeps its line number. Lines that run go or git need
// the repository, and are left out.
func scriptOf(page string) string {
	lines, inBlock := strings.Split(strings.ReplaceAll(page, "go run ./cmd/cratemill", "cratemill"), "\n"), false
	for i, line := range lines {
		text := strings.TrimSpace(line)
		isFence := strings.HasPrefix(text, "```")
		if isFence {
			inBlock = text == "```sh"
		}
		if isFence || !inBlock || strings.HasPrefix(text, "go ") || strings.HasPrefix(text, "git ") {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

func TestScriptOf(t *testing.T) {
	page := "prose\n```sh\ngit clone x\ngo run ./cmd/cratemill verify\ngo test\n```\n```console\n$ no\n```\n```sh\nls\n```"
	if got, want := scriptOf(page), "\n\n\ncratemill verify\n\n\n\n\n\n\nls\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func folderWithSamples(t *testing.T) string {
	folder := t.TempDir()
	cp := exec.CommandContext(t.Context(), "cp", "-R", "testdata", "recipes", "levels.json", folder)
	cp.Dir = repository
	if out, err := cp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return folder
}

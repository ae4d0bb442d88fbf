//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const repository = "../.."

// TestTheManualsCommands runs the sh blocks of each page, in a folder with only the files that a page may rely on.
// A text block straight after one is what it must print.
func TestTheManualsCommands(t *testing.T) {
	if !slow() {
		t.Skip("CRATEMILL_SLOW is not set")
	}
	manual, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, page := range append(manual, filepath.Join(repository, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			examples := examplesIn(string(contents(t, page)))
			if len(examples) == 0 {
				t.Skip("the page has no commands")
			}
			cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", scriptOf(examples), filepath.Base(page))
			cmd.Dir, cmd.Env = folderWithSamples(t), append(cmd.Environ(), "GITHUB_ACTIONS=")
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n…%s", err, out[max(len(out)-2000, 0):])
			}
			for i, printed := range strings.Split(string(out), endOfExample)[:len(examples)] {
				if e := examples[i]; e.output != "" && !patternOf(e.output).MatchString(printed) {
					t.Errorf("line %d: the page shows\n%s\nbut the commands print\n%s", e.line, e.output, printed)
				}
			}
		})
	}
}

type example struct {
	line             int // of its first command
	commands, output string
}

var (
	exampleBlocks = regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```\n(?:\\s*```text\n(.*?)^ *```\n)?")
	// Lines that run go or git need the repository.
	needsRepository = regexp.MustCompile(`(?m)^ *(go|git) .*$`)
)

func examplesIn(page string) (examples []example) {
	page = strings.ReplaceAll(page, "go run ./cmd/cratemill", "cratemill")
	for _, at := range exampleBlocks.FindAllStringSubmatchIndex(page, -1) {
		e := example{line: strings.Count(page[:at[2]], "\n") + 1, commands: needsRepository.ReplaceAllString(page[at[2]:at[3]], "")}
		if at[4] >= 0 {
			e.output = page[at[4]:at[5]]
		}
		examples = append(examples, e)
	}
	return examples
}

const endOfExample = "\f"

// scriptOf joins the examples, with each command on the line that it has in the page.
func scriptOf(examples []example) string {
	script := `trap 'echo "$0:$LINENO: exit $?: $BASH_COMMAND" >&2' ERR`
	for _, e := range examples {
		script += strings.Repeat("\n", e.line-1-strings.Count(script, "\n")) + e.commands + "printf '" + endOfExample + "'"
	}
	return script
}

// patternOf matches an example's output. A line of "…" stands for any lines, and "…" within a line for any text.
func patternOf(output string) *regexp.Regexp {
	var pattern strings.Builder
	for line := range strings.Lines(output) {
		if line = strings.TrimRight(line, " \n"); line == "…" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + ` *\r?\n`)
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`)
}

func TestExamplesAreFoundWithTheirLinesAndOutput(t *testing.T) {
	page := "prose\n```sh\ngit clone x\ngo run ./cmd/cratemill verify\n```\n```console\n$ no\n```\n```sh\nls\n```\n\n```text\na\n```\n"
	if got, want := examplesIn(page), []example{{3, "\ncratemill verify\n", ""}, {10, "ls\n", "a\n"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for printed, want := range map[string]bool{
		"par 3 in 0.1 s\ndone\n": true, "par 3 in 9 s\nmore\nlines\ndone\n": true, "par 4 in 0.1 s\ndone\n": false, "par 3 in 1 s\ndone\nmore\n": false,
	} {
		if got := patternOf("par 3 in … s\n…\ndone\n").MatchString(printed); got != want {
			t.Errorf("%q matches: %v", printed, got)
		}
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

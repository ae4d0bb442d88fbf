package boardtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/level/format"

	json "github.com/go-json-experiment/json/v1"
)

// Corpus returns the path of a third-party file, and skips the test unless CRATEMILL_CORPUS names their folder.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("CRATEMILL_CORPUS")
	if folder == "" {
		t.Skip("CRATEMILL_CORPUS is not set")
	}
	return filepath.Join(folder, name)
}

// Slow reports whether CRATEMILL_SLOW asks for the long form of the tests.
func Slow() bool { return os.Getenv("CRATEMILL_SLOW") != "" }

// Read returns the boards of a file, all of which must be valid.
func Read(t testing.TB, path string) []*level.Board {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	pack, err := format.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	boards := make([]*level.Board, len(pack.Levels))
	for i, l := range pack.Levels {
		boards[i] = l.Board()
		if l.Err != nil {
			t.Fatalf("%s: %v", path, l.Err)
		}
	}
	return boards
}

// Collection returns the boards of a levels.json, with their legends.
func Collection(t testing.TB, path string) []*level.Board {
	t.Helper()
	var file struct {
		Rules  level.Rules
		Levels []struct {
			Rows   []string
			Legend level.Legend
		}
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	boards := make([]*level.Board, len(file.Levels))
	for i := 0; err == nil && i < len(boards); i++ {
		boards[i], err = file.Rules.Parse(file.Levels[i].Rows, file.Levels[i].Legend)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return boards
}

// Answers returns the rows of a tab-separated file, each keyed by the names in its first line.
func Answers(t testing.TB, path string) []map[string]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	var rows []map[string]string
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if names == nil {
			names = cells
			continue
		}
		row := map[string]string{}
		for i, cell := range cells {
			row[names[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

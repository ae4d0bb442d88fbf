//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// These tests hold the real program to the corpus's tables of expected results.

// corpusTable returns a folder of the corpus, and the rows of its table by their headings.
func corpusTable(t *testing.T, name string) (folder string, rows []map[string]string) {
	if os.Getenv("CRATEMILL_CORPUS") == "" {
		t.Skip("set CRATEMILL_CORPUS")
	}
	folder = filepath.Join(os.Getenv("CRATEMILL_CORPUS"), name)
	text, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[strings.Split(lines[0], "\t")[i]] = cell
		}
		rows = append(rows, row)
	}
	return folder, rows
}

func TestTheGateOnTheCorpus(t *testing.T) {
	folder, rows := corpusTable(t, "gate")
	for _, row := range rows {
		t.Run(row["folder"], func(t *testing.T) {
			w := newWorkshop(t)
			w.check(os.CopyFS(w.folder, os.DirFS(filepath.Join(folder, row["folder"]))))
			p := w.prepare("sh", "-c", row["commands"])
			if passes := p.Run() == nil; passes != (row["gate"] == "passes") {
				t.Errorf("the gate should end as %q, since: %s\n%s", row["gate"], row["why"], &p.output)
			}
		})
	}
}

func TestTheCorpusIsReadRightly(t *testing.T) {
	for _, name := range []string{"games", "formats", "misread"} {
		folder, rows := corpusTable(t, name)
		for _, row := range slices.DeleteFunc(rows, func(row map[string]string) bool { return row["move_pars"] == "" }) {
			t.Run(name+"/"+row["file"], func(t *testing.T) {
				pars, titles := solveInShell(t, shellWord(filepath.Join(folder, row["file"]))+" "+row["flags"])
				if got := strings.Join(pars, " "); got != row["move_pars"] {
					t.Errorf("pars %q, want %q", got, row["move_pars"])
				}
				if got, want := strings.Join(titles, "|"), row["titles"]; want != "" && got != want {
					t.Errorf("titles %q, want %q", got, want)
				}
			})
		}
	}
}

// solveInShell returns each level's par or else its status, and its title.
func solveInShell(t *testing.T, arguments string) (pars, titles []string) {
	p := newWorkshop(t).prepare("sh", "-c", "cratemill solve --json "+arguments)
	p.Stdout = nil
	lines, _ := p.Output() // an invalid level shows in its line
	for line := range bytes.Lines(lines) {
		var answer struct {
			Title  string `json:"title"`
			Status string `json:"status"`
			Par    int    `json:"par"`
		}
		if err := json.Unmarshal(line, &answer); err != nil {
			t.Fatal(err)
		}
		if answer.Status == "solved" {
			answer.Status = strconv.Itoa(answer.Par)
		}
		pars, titles = append(pars, answer.Status), append(titles, answer.Title)
	}
	return pars, titles
}

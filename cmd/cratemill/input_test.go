package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"
)

const samples = "../../level/format/testdata"

func expectedRows(t *testing.T, folder string) (rows [][]string) {
	text, err := os.ReadFile(filepath.Join(samples, folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		rows = append(rows, strings.Split(row, "\t"))
	}
	return rows
}

func runInProcess(t *testing.T, args ...string) (stdout, stderr string, err error) {
	var out, messages bytes.Buffer
	root := newRootCommand()
	root.SetOut(&out)
	root.SetErr(&messages)
	root.SetArgs(args)
	err = root.ExecuteContext(t.Context())
	return out.String(), messages.String(), err
}

// checkSolved holds "solve" to some pars, and to some titles unless there are none.
func checkSolved(t *testing.T, wantPars, wantTitles string, args ...string) {
	t.Helper()
	out, _, err := runInProcess(t, append([]string{"solve", "--json"}, args...)...)
	var pars, titles []string
	for text := range strings.Lines(out) {
		var line struct {
			Title string
			Par   int
		}
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		pars, titles = append(pars, strconv.Itoa(line.Par)), append(titles, line.Title)
	}
	if err != nil || strings.Join(pars, " ") != wantPars || wantTitles != "" && strings.Join(titles, "|") != wantTitles {
		t.Errorf("%q: pars %q and titles %q, want %q and %q: %v", args, pars, titles, wantPars, wantTitles, err)
	}
}

// unsureGames have a symbol or a rule that nothing in them explains, so init needs their flags.
var unsureGames = strings.Fields(`text-wall-letter.txt text-own-letters.txt text-digits.lvl text-commas.csv
	edge-is-wall.xsb spare-crate.xsb numbers.ts flat-no-width.json tiled.tmx`)

func TestGamesReadWithFlagsAndAfterInit(t *testing.T) {
	for _, row := range expectedRows(t, "games") {
		t.Run(row[0], func(t *testing.T) {
			path, flags := filepath.Join(samples, "games", row[0]), strings.Fields(strings.ReplaceAll(row[1], "'", ""))
			checkSolved(t, row[2], row[3], append(flags, path)...)
			config := filepath.Join(t.TempDir(), "game.json")
			initArgs := []string{"init", path, "--config", config}
			_, _, err := runInProcess(t, initArgs...)
			if slices.Contains(unsureGames, row[0]) {
				if _, _, err := runInProcess(t, "verify", "--config", config); err == nil {
					t.Error("the gate passes on a guess")
				}
				_, _, err = runInProcess(t, append(initArgs, flags...)...)
			}
			if err != nil {
				t.Fatal(err)
			}
			_, _, err = runInProcess(t, "verify", "--config", config)
			if claimsWrongPars := strings.Contains(row[0], "wrong-par"); (err != nil) != claimsWrongPars {
				t.Errorf("verify after init: %v", err)
			}
			checkSolved(t, row[2], row[3], "--config", config)
		})
	}
}

func TestFilesThatAreEasyToMisread(t *testing.T) {
	for _, row := range expectedRows(t, "misread") {
		t.Run(row[0], func(t *testing.T) {
			path := filepath.Join(samples, "misread", row[0])
			if row[1] != "" {
				checkSolved(t, row[1], row[2], path)
				return
			}
			out, _, err := runInProcess(t, "verify", path)
			if err == nil || !strings.Contains(out, "unsolvable") {
				t.Errorf("verify gave %v, and printed %q", err, out)
			}
		})
	}
}

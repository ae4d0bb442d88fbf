package format_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/level/format"
	"cratemill/level/format/internal/draft"
)

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "the file is empty",
		"Dear Ann,\nroom #4 is free.":       "found no level: expected boards",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\x0d": "not a text file",
		"PK\x03\x04\x14\x00":                "zip archive: unpack it first",
		gzipped(drawn("[]"))[:20]:           "gzip data is damaged",
		"<?xml version='1.0'?><svg/>":       "expected SLC",
		"<SokobanLevels>\n<Level><L>##":     "line 2: not valid XML",
		"<SokobanLevels><Level>\n<Level>":   "line 2: not valid XML: the <Level> of line 1 is still open",
		"<SokobanLevels><L>#</L>":           "outside any <Level>",

		"[]":                           "found no level",
		"[ROWS,\n]":                    "line 2: not valid JSON: remove the comma",
		"{\"map\": ROWS,\n}":           "line 2: not valid JSON: remove the comma",
		"[ROWS,\nROWS\n":               "line 2: not valid JSON: it is cut short",
		"[ROWS,\n<<<<<<< HEAD\n":       "line 2: not valid JSON: a merge conflict",
		"// Mine\n[ROWS]":              "line 1: not valid JSON: it can't have comments",
		"```json\n[ROWS]\n```":         "Markdown fence",
		"[ROWS]\n[ROWS]":               "line 2: not valid JSON: there is more after the end",
		`{"grid": [[1,1,1], [1,0,1]]}`: "has symbols of its own",

		`{"format": "cratemill", "version": 4}`:                                        "version 4",
		`{"format": "cratemill", "rules": {"ice": true}}`:                              `unknown rule "ice"`,
		"{\"rows\": ROWS, \"rules\": {}}\n{\"rows\": ROWS, \"rules\": {\"chain\": 2}}": "line 2: the rules change here",
	} {
		if _, err := format.Read(strings.NewReader(withRows(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	huge, err := os.Create(filepath.Join(t.TempDir(), "huge.xsb"))
	if err != nil {
		t.Fatal(err)
	}
	defer huge.Close()
	_, err = huge.WriteAt([]byte(strings.Repeat(drawn("[]//"), 1000)), 0)
	if err = errors.Join(err, huge.Truncate(257<<20)); err != nil {
		t.Fatal(err)
	}
	for want, file := range map[string]io.Reader{
		"more than 256 MiB":              huge,
		"unpacks to more than 200 times": strings.NewReader(strings.Repeat(gzipped(strings.Repeat("#", 1<<20)), 1000)),
		"expand to more than 16 times":   strings.NewReader(strings.Repeat("999(999(#))\n\n", 1000)),
		"nest more than 64":              strings.NewReader("<SokobanLevels>" + strings.Repeat("<a>", 100)),
		"nest more than 200":             strings.NewReader(strings.Repeat("[", 20_000)),
		"lines in a row without a crate": strings.NewReader(gzipped(strings.Repeat("#\n", 200_000))),
		"out of proportion":              strings.NewReader(gzipped("[" + strings.Repeat(`{"map": "###|#@#"},`, 400_000) + "{}]")),
		"brackets nest":                  strings.NewReader("a = " + strings.Repeat("(", 1000) + "[1]"),
		"more than 30000000 lines":       strings.NewReader("#" + strings.Repeat("\n", 30_000_001)),
	} {
		if _, err := format.Read(file); !errors.Is(err, draft.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEntitiesOfADTDStayText(t *testing.T) {
	pack := read(t, `<!DOCTYPE SokobanLevels [<!ENTITY a SYSTEM "testdata/clean.xsb"><!ENTITY b "&a;&a;">]><Level Id="&a;&b;"/>`)
	if got := titles(pack); got != "&a;&b;" {
		t.Errorf("the title is %q", got)
	}
}

func TestWhatIsPassedOverGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		drawn("[]/Comment:/[]/Comment-End:"):                    "line 5: a board between",
		drawn("> #####/> #@$.#/> #####//[]"):                    "line 2: this looks like a row",
		drawn("[]//Two: #####|#@$.#|#####"):                     "line 5: this looks like a row",
		withRows(`{"maze": ROWS, "grid": ROWS}`):                `"maze" is a grid`,
		withRows(`{"rules": {"pull": true}, "levels": [ROWS]}`): `"rules" are not read`,
	} {
		if got := read(t, text).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("warnings %q, want one with %q", got, want)
		}
	}
}

package format_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"cratemill/level/format"
	"cratemill/solver"
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if corpus := os.Getenv("CRATEMILL_CORPUS"); errors.Is(err, fs.ErrNotExist) && corpus == "" {
		t.Skip("a third-party pack: set CRATEMILL_CORPUS")
	} else if err != nil {
		data, err = os.ReadFile(filepath.Join(corpus, "formats", name))
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(t testing.TB, text string) *format.Pack {
	t.Helper()
	pack, err := format.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func joined(pack *format.Pack, separator string, show func(format.Level) string) string {
	parts := make([]string, len(pack.Levels))
	for i, l := range pack.Levels {
		parts[i] = show(l)
	}
	return strings.Join(parts, separator)
}

func titles(pack *format.Pack) string {
	return joined(pack, "|", func(l format.Level) string { return l.Title })
}

// boards shows each level as its rows, or else as its error.
func boards(pack *format.Pack) string {
	return joined(pack, " / ", func(l format.Level) string {
		if l.Err != nil {
			return l.Err.Error()
		}
		return strings.Join(l.Rows, "|")
	})
}

func TestSamplesReadAsExpected(t *testing.T) {
	for _, row := range strings.Split(strings.TrimSpace(string(sample(t, "expected.tsv"))), "\n")[1:] {
		cells := strings.Split(row, "\t")
		name, count, wantPars, wantTitles := cells[0], cells[1], cells[2], cells[3]
		t.Run(name, func(t *testing.T) {
			pack := read(t, string(sample(t, name)))
			if got := strconv.Itoa(len(pack.Levels)); got != count {
				t.Fatalf("%s levels, want %s", got, count)
			}
			if got := titles(pack); wantTitles != "" && got != wantTitles {
				t.Errorf("titles %q, want %q", got, wantTitles)
			}
			if wantPars == "" {
				if at := slices.IndexFunc(pack.Levels, func(l format.Level) bool { return l.Err != nil }); at >= 0 {
					t.Errorf("level %d: %v", at+1, pack.Levels[at].Err)
				}
			} else if got := joined(pack, " ", func(l format.Level) string { return parOf(t, l) }); got != wantPars {
				t.Errorf("pars %q, want %q", got, wantPars)
			}
		})
	}
}

func parOf(t *testing.T, l format.Level) string {
	result, err := solver.Solve(t.Context(), l.Puzzle, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result.Status != solver.Solved {
		return string(result.Status)
	}
	return strconv.Itoa(result.Par)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func encoded(as encoding.Encoding) func(string) string {
	return func(text string) string {
		stored, _ := as.NewEncoder().String(text)
		return stored
	}
}

func ended(ending string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, "\n", ending) }
}

var waysToSave = map[string]func(string) string{
	"as is":           func(text string) string { return text },
	"CRLF":            ended("\r\n"),
	"CR":              ended("\r"),
	"trailing spaces": ended(" \t\n"),
	"UTF-8 with mark": encoded(unicode.UTF8BOM),
	"UTF-16LE":        encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"DOS end mark":    func(text string) string { return text + "\x1a" },
}

func TestEveryFormatSurvivesEveryWayToSaveIt(t *testing.T) {
	files := map[format.Format]string{
		format.XSB:        "; Entrepôt\n\n#####\n#@$.#\n#####\n",
		format.SLC:        "<?xml version='1.0' encoding='UTF-8'?>\n<Level Id='Entrepôt'>\n<L>#####</L><L>#@$.#</L><L>#####</L></Level>\n",
		format.JSON:       "[\n\n" + `{"name": "Entrepôt", "map": "#####\n#@$.#\n#####"}` + "\n]\n",
		format.Collection: `{"format": "cratemill", "levels":` + "\n\n" + `[{"title": "Entrepôt", "rows": ["#####", "#@$.#", "#####"]}]}`,
		format.JSONLines:  "\n\n" + `{"title": "Entrepôt", "rows": ["#####", "#@$.#", "#####"], "rules": {}}` + "\n",
	}
	for kind, text := range files {
		for way, save := range waysToSave {
			isOurs := kind == format.Collection || kind == format.JSONLines
			if isOurs && slices.Contains([]string{"Latin-1", "CR", "DOS end mark"}, way) {
				continue // our own files are strict JSON
			}
			for packing, stored := range map[string]string{"": save(text), ", gzip": gzipped(save(text))} {
				t.Run(string(kind)+", "+way+packing, func(t *testing.T) {
					pack := read(t, stored)
					line := map[bool]int{true: 2, false: 3}[kind == format.SLC]
					if pack.Format != kind || titles(pack) != "Entrepôt" || boards(pack) != tiny || pack.Levels[0].Line != line {
						t.Errorf("read %s %q at line %d: %s", pack.Format, titles(pack), pack.Levels[0].Line, boards(pack))
					}
				})
			}
		}
	}
}

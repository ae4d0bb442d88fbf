package curate

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// fileWith returns the path of a new file with the given text, or of a missing one if there is no text.
func fileWith(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "levels.json")
	if text != "" {
		check(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return path
}

func textOf(path string) string { return string(must(os.ReadFile(path))) }

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got := textOf(path); got != want {
		t.Errorf("the file is\n%s\nwant\n%s", got, want)
	}
}

// corridor returns a board whose par is the given number of pushes to the right.
func corridor(par int) (*level.Board, solver.Analysis, solver.Options) {
	wall := strings.Repeat("#", par+4)
	b := must(level.Parse([]string{wall, "#@$" + strings.Repeat(" ", par-1) + ".#", wall}))
	proof := solver.Result{Status: solver.Solved, Par: par, Solution: strings.Repeat("R", par)}
	return b, solver.Analysis{Result: proof}, solver.Options{Budget: 100}
}

func addCorridor(par int) func(*Collection) error {
	return func(c *Collection) error {
		_, err := c.Add(corridor(par))
		return err
	}
}

const handWritten = "\ufeff" + `{ "big" : 12345678901234567890123, "levels":[
	{"rows": ["#####", "#@$.#", "#####"]} ,
	{ "x": {"b": 1.50, "a": [1e400]}, "status":"accepted", "id":"mine", "title": "caf\u00e9",
	  "rows": ["#######", "#@ $ .#", "#######"], "par": 3.0, "measures": {"fun": 9, "pushes": 2}, "note": "" },
	{"rows": ["#####",
	          "#@?.#"]}, {"rows": 7}
], "format":"cratemill"}

`

func TestAnUnchangedFileKeepsEveryByte(t *testing.T) {
	for _, text := range []string{handWritten, strings.ReplaceAll(handWritten, "\n", "\r\n"), emptyFile} {
		c := must(Parse([]byte(text)))
		pieces := must(c.encode(c.Levels))
		if sumOf(pieces...) != sumOf([]byte(text)) {
			t.Errorf("%q became %q", text, pieces)
		}
	}
}

func TestANewFile(t *testing.T) {
	path := fileWith(t, "")
	check(t, Update(t.Context(), path, addCorridor(2)))
	wantText(t, path, `{
  "format": "cratemill",
  "version": 1,
  "rules": {"metric": "moves"},
  "levels": [
    {
      "id": "aquc528atn",
      "rows": [
        "######",
        "#@$ .#",
        "######"
      ],
      "par": 2,
      "solution": "RR",
      "budget": 100,
      "status": "pending"
    }
  ]
}
`)
}

func TestAChangeTouchesOnlyItsOwnBytes(t *testing.T) {
	path := fileWith(t, handWritten)
	check(t, Update(t.Context(), path, func(c *Collection) error {
		l := must(c.Find("mine"))
		l.Judge(Rejected)
		l.Note, l.Measures = "<dull>", solver.Measures{}
		return nil
	}))
	wantText(t, path, strings.NewReplacer(`"accepted"`, `"rejected"`, `"note": ""`, `"note": "<dull>"`, `, "pushes": 2`, "").Replace(handWritten))
}

func TestAddingLeavesOtherLevelsAloneAndFollowsTheLineEnding(t *testing.T) {
	path := fileWith(t, "")
	check(t, Update(t.Context(), path, addCorridor(1)))
	dress := strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace
	windows := fileWith(t, dress(textOf(path)))
	check(t, Update(t.Context(), path, addCorridor(2)))
	check(t, Update(t.Context(), windows, addCorridor(2)))
	wantText(t, windows, dress(textOf(path)))

	path = fileWith(t, handWritten)
	check(t, Update(t.Context(), path, addCorridor(2)))
	if before, _, _ := strings.Cut(handWritten, "\n]"); !strings.HasPrefix(textOf(path), before) {
		t.Errorf("the levels that were there changed:\n%s", textOf(path))
	}
}

func TestABareLevelKeepsTheIDItWasJudgedBy(t *testing.T) {
	path := fileWith(t, handWritten)
	id := must(Load(path)).Levels[0].ID
	check(t, Update(t.Context(), path, func(c *Collection) error {
		must(c.Find(id)).Judge(Accepted)
		return nil
	}))
	if want := `{"id": "` + id + `", "rows": ["#####", "#@$.#", "#####"], "par": null, "status": "accepted"} ,`; !strings.Contains(textOf(path), want) {
		t.Errorf("no %s in\n%s", want, textOf(path))
	}
}

func TestBrokenBoardsGiveTheirLine(t *testing.T) {
	levels := must(Parse([]byte(handWritten))).Levels
	_, err := levels[2].Board()
	wantError(t, err, "line 6: row 2, column 3")
	_, err = levels[3].Board()
	wantError(t, err, `line 6: a level needs "rows"`)
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	ours := func(rest string) string { return "{\"format\": \"cratemill\",\n" + rest + "}" }
	for text, want := range map[string]string{
		" ":                                    "the file is empty",
		"// mine\n" + emptyFile:                "line 1: bad JSON",
		`["cratemill"]`:                        "not a cratemill collection",
		`{"levels": []}`:                       "not a cratemill collection",
		`[["#@$.#"]]`:                          "not a cratemill collection",
		"\xff\xfe{\x00":                        "UTF-16",
		"\x1f\x8b\x08":                         "gzipped",
		ours(`"levels": [` + "\n" + `{"id`):    "line 3: the file ends too soon",
		ours("<<<<<<< HEAD\n"):                 "line 2: a merge-conflict marker",
		ours(`"levels": []} {`):                "line 2: bad JSON: there is more",
		ours(`"levels": [], "levels": []`):     `line 2: bad JSON: the key "levels" is there twice`,
		ours(`"by": "caf` + "\xe9" + `"`):      "line 2: bad JSON: a character is not UTF-8",
		ours(`"version": 3, "rules": 7`):       "version 3",
		ours(`"version": "1"`):                 `line 2: "version" must be a whole number`,
		ours(`"rules": {"gravity": true}`):     `line 2: unknown rule "gravity"`,
		ours(`"runs": [{"shard": "3/2"}]`):     "line 2: a shard is I/N",
		ours(`"runs": [{"next": -1}]`):         "can't be negative",
		ours(`"rules": {}`):                    `needs "levels"`,
		ours(`"levels": [null]`):               "line 2: a level is an object",
		ours(`"levels": [{"status": "yes"}]`):  `line 2: the status is pending, accepted or rejected, not "yes"`,
		ours("\"levels\": [{\n\"par\": 1.5}]"): `line 3: "par" must be a whole number`,
	} {
		path := fileWith(t, text)
		wantError(t, Update(t.Context(), path, addCorridor(1)), want)
		wantText(t, path, text)
	}
}

func TestAHandEditDuringAnUpdateIsNotOverwritten(t *testing.T) {
	path := fileWith(t, emptyFile)
	err := Update(t.Context(), path, func(c *Collection) error {
		return errors.Join(os.WriteFile(path, []byte(handWritten), 0o644), addCorridor(1)(c))
	})
	wantError(t, err, "changed by another program")
	wantText(t, path, handWritten)
}

func TestDuplicatesAndEdits(t *testing.T) {
	c := newCollection()
	first, second := must(c.Add(corridor(1))), must(c.Add(corridor(2)))
	first.Judge(Accepted)
	id := first.ID
	b, proof, opts := corridor(3)
	must(c.Edit(id, b, proof, opts))
	if first.ID != id || *first.Par != 3 || !first.Changed || first.Status != Accepted || len(first.Earlier) != 1 {
		t.Errorf("after the edit: %+v", first)
	}
	_, err := c.Edit(second.ID, b, proof, opts)
	wantError(t, err, "duplicate of "+id)

	c.boards = nil // as after reading the file again
	_, err = c.Add(must(level.Parse([]string{"###", "#.#", "#$#", "#@#", "###"})), proof, opts)
	wantError(t, err, "duplicate of "+id)
	_, err = c.Add(b, proof, solver.Options{Rules: level.Rules{Pull: true}})
	wantError(t, err, "rules are (moves), not (moves, pull)")
	if _, err = c.Find("absent"); !errors.Is(err, ErrNoLevel) {
		t.Errorf("got %v, want ErrNoLevel", err)
	}
}

func TestUpdateFollowsLinksAndKeepsTheMode(t *testing.T) {
	target, link := fileWith(t, ""), fileWith(t, "")
	if err := os.Symlink(must(filepath.Rel(filepath.Dir(link), target)), link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	check(t, Update(t.Context(), link, addCorridor(1)))
	check(t, os.Chmod(target, 0o660))
	mode := must(os.Stat(target)).Mode()
	check(t, Update(t.Context(), link, addCorridor(2)))
	if len(must(Load(target)).Levels) != 2 || must(os.Stat(target)).Mode() != mode || must(os.Lstat(link)).Mode().IsRegular() {
		t.Errorf("the target has mode %v and reads\n%s", must(os.Stat(target)).Mode(), textOf(target))
	}
}

// FuzzParse holds every file that opens to two promises: it is written back as it was, and a change can be read back.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{emptyFile, handWritten, textOf(version1), `{"format":"cratemill","runs":[{}],"levels":[{}]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := Parse(text)
		if err != nil {
			return
		}
		if again := bytes.Join(must(c.encode(c.Levels)), nil); !bytes.Equal(again, text) {
			t.Fatalf("it became %q", again)
		}
		for _, l := range c.Levels {
			l.Note, l.Title, l.Measures = "note", "", solver.Measures{}
		}
		c.mergeRun(Recipe{}, 5, 1)
		_ = addCorridor(7)(c) // the rules may be others
		changed := must(Parse(bytes.Join(must(c.encode(c.Levels)), nil)))
		if len(changed.Runs) != len(c.Runs) || len(changed.Queue()) != len(c.Levels) {
			t.Fatalf("%d runs and %d levels were read back", len(changed.Runs), len(changed.Levels))
		}
		for i, l := range changed.Levels {
			if was := c.Levels[i]; l.ID != was.ID || l.Note != was.Note || l.Title != "" || l.Status != was.Status {
				t.Fatalf("%+v was read back as %+v", was, l)
			}
		}
	})
}

func TestALevelThatIsSimplyAppendedIsFoundAndSaved(t *testing.T) {
	path := fileWith(t, "")
	rows := []string{"#####", "#@$.#", "#####"}
	check(t, Update(t.Context(), path, func(c *Collection) error {
		c.Levels = append(c.Levels, &Level{ID: "mine", Rows: rows}, &Level{Rows: []string{"######", "#@$ .#", "######"}})
		if l, err := c.Find("mine"); err != nil || l != c.Holder(must(l.Board())) {
			t.Errorf("Find gives %v, %v", l, err)
		}
		return nil
	}))
	c := must(Load(path))
	if len(c.Levels) != 2 || c.Levels[1].ID == "" || c.Levels[1].Status != Pending {
		t.Errorf("the file is %s", textOf(path))
	}
	c.Levels = c.Levels[1:]
	if _, err := c.Find("mine"); !errors.Is(err, ErrNoLevel) {
		t.Errorf("Find gives a deleted level: %v", err)
	}
}

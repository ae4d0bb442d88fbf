package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/solver"
)

const handWritten = "\ufeff" + `{ "big" : 12345678901234567890123, "levels":[
	{"rows": ["#####", "#@$.#", "#####"]} ,
	{ "x": {"b": 1.50, "a": [1e400]}, "status":"accepted", "id":"mine", "title": "caf\u00e9",
	  "rows": ["#######", "#@ $ .#", "#######"], "par": 3.0, "measures": {"fun": 9, "pushes": 2}, "note": "" },
	{"rows": ["#####",
	          "#@?.#"]}, {"rows": 7}
], "format":"cratemill", "version":3}

`

func TestANewFile(t *testing.T) {
	path := FileWith(t, "")
	Check(t, At(path).Update(t.Context(), addCorridor(2)))
	WantText(t, path, `{
  "format": "cratemill",
  "version": 3,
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
	path := FileWith(t, handWritten)
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		l := Must(c.Find("mine"))
		l.Judge(record.Rejected)
		l.Note, l.Measures = "<dull>", solver.Measures{}
		return nil
	}))
	WantText(t, path, strings.NewReplacer(`"accepted"`, `"rejected"`, `"note": ""`, `"note": "<dull>"`, `, "pushes": 2`, "").Replace(handWritten))
}

func TestAddingLeavesOtherLevelsAloneAndFollowsTheLineEnding(t *testing.T) {
	path := FileWith(t, "")
	Check(t, At(path).Update(t.Context(), addCorridor(1)))
	dress := strings.NewReplacer("\n", "\r\n", "  ", "\t").Replace
	windows := FileWith(t, dress(TextOf(path)))
	Check(t, At(path).Update(t.Context(), addCorridor(2)))
	Check(t, At(windows).Update(t.Context(), addCorridor(2)))
	WantText(t, windows, dress(TextOf(path)))

	path = FileWith(t, handWritten)
	Check(t, At(path).Update(t.Context(), addCorridor(2)))
	if before, _, _ := strings.Cut(handWritten, "\n]"); !strings.HasPrefix(TextOf(path), before) {
		t.Errorf("the levels that were there changed:\n%s", TextOf(path))
	}
}

func TestABareLevelKeepsTheIDItWasJudgedBy(t *testing.T) {
	path := FileWith(t, handWritten)
	id := Must(store.Load(path)).Levels[0].ID
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		Must(c.Find(id)).Judge(record.Accepted)
		return nil
	}))
	if want := `{"id": "` + id + `", "rows": ["#####", "#@$.#", "#####"], "par": null, "status": "accepted"} ,`; !strings.Contains(TextOf(path), want) {
		t.Errorf("no %s in\n%s", want, TextOf(path))
	}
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
		ours(`"version": 4, "rules": 7`):       "version 4",
		ours(`"version": "1"`):                 `line 2: "version" must be a whole number`,
		ours(`"rules": {"gravity": true}`):     `line 2: unknown rule "gravity"`,
		ours(`"runs": [{"shard": "3/2"}]`):     "line 2: a shard is I/N",
		ours(`"runs": [{"next": -1}]`):         "can't be negative",
		ours(`"rules": {}`):                    `needs "levels"`,
		ours(`"levels": [null]`):               "line 2: a level is an object",
		ours(`"levels": [{"status": "yes"}]`):  `line 2: the status is pending, accepted or rejected, not "yes"`,
		ours("\"levels\": [{\n\"par\": 1.5}]"): `line 3: "par" must be a whole number`,
	} {
		path := FileWith(t, text)
		WantError(t, At(path).Update(t.Context(), addCorridor(1)), want)
		WantText(t, path, text)
	}
}

func TestAHandEditDuringAnUpdateIsNotOverwritten(t *testing.T) {
	path := FileWith(t, emptyFile)
	err := At(path).Update(t.Context(), func(c *collection.Collection) error {
		return errors.Join(os.WriteFile(path, []byte(handWritten), 0o644), addCorridor(1)(c))
	})
	WantError(t, err, "changed by another program")
	WantText(t, path, handWritten)
}

func TestUpdateFollowsLinksAndKeepsTheMode(t *testing.T) {
	target, link := FileWith(t, ""), FileWith(t, "")
	if err := os.Symlink(Must(filepath.Rel(filepath.Dir(link), target)), link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	Check(t, At(link).Update(t.Context(), addCorridor(1)))
	Check(t, os.Chmod(target, 0o660))
	mode := Must(os.Stat(target)).Mode()
	Check(t, At(link).Update(t.Context(), addCorridor(2)))
	if len(Must(store.Load(target)).Levels) != 2 || Must(os.Stat(target)).Mode() != mode || Must(os.Lstat(link)).Mode().IsRegular() {
		t.Errorf("the target has mode %v and reads\n%s", Must(os.Stat(target)).Mode(), TextOf(target))
	}
}

func TestALevelThatIsSimplyAppendedIsFoundAndSaved(t *testing.T) {
	path := FileWith(t, "")
	rows := []string{"#####", "#@$.#", "#####"}
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		c.Levels = append(c.Levels, &record.Level{ID: "mine", Rows: rows}, &record.Level{Rows: []string{"######", "#@$ .#", "######"}})
		if l, err := c.Find("mine"); err != nil || l != c.Holder(Must(c.Load(l))) {
			t.Errorf("Find gives %v, %v", l, err)
		}
		return nil
	}))
	c := Must(store.Load(path))
	if len(c.Levels) != 2 || c.Levels[1].ID == "" || c.Levels[1].Status != record.Pending {
		t.Errorf("the file is %s", TextOf(path))
	}
	c.Levels = c.Levels[1:]
	if _, err := c.Find("mine"); !errors.Is(err, collection.ErrNoLevel) {
		t.Errorf("Find gives a deleted level: %v", err)
	}
}

func TestCorrectingAParByAnEditMarksAnAcceptedLevel(t *testing.T) {
	path := FileWith(t, CollectionOf(Two+`, "id": "a", "par": 7, "status": "accepted"`))
	Edit(t, path, "a", nil, "######", "#@$ .#", "######")
	if l := Must(store.Load(path)).Levels[0]; *l.Par != 2 || !l.Changed || l.Earlier != nil {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

func TestAnEarlierBoardKeepsItsOwnLegend(t *testing.T) {
	path := FileWith(t, CollectionOf(Two+`, "id": "a"`))
	Edit(t, path, "a", level.Legend{"~": "ice"}, "########", "#@$~~~.#", "########")
	Edit(t, path, "a", level.Legend{"~": "fragile"}, "########", "#@$~~~.#", "########")
	c := Must(store.Load(path))
	l := c.Levels[0]
	first, second := Must(c.LoadEarlier(l, 0)), Must(c.LoadEarlier(l, 1))
	floors := []string{first.Drawing().Legend["~"], second.Drawing().Legend["~"], Must(c.Load(l)).Drawing().Legend["~"]}
	if !slices.Equal(floors, []string{"", "ice", "fragile"}) || c.Holder(second) != l {
		t.Errorf("the file is\n%s", TextOf(path))
	}
	if _, err := c.LoadEarlier(l, 2); err == nil {
		t.Error("there is a third earlier board")
	}
}

func TestAnUnchangedFileKeepsEveryByte(t *testing.T) {
	for _, text := range []string{handWritten, strings.ReplaceAll(handWritten, "\n", "\r\n"), emptyFile} {
		c := Must(collection.Parse([]byte(text)))
		pieces := Must(c.Encode(c.Levels))
		if string(bytes.Join(pieces, nil)) != text {
			t.Errorf("%q became %q", text, pieces)
		}
	}
}

func TestBrokenBoardsGiveTheirLine(t *testing.T) {
	c := Must(collection.Parse([]byte(handWritten)))
	_, err := c.Load(c.Levels[2])
	WantError(t, err, "line 6: row 2, column 3")
	_, err = c.Load(c.Levels[3])
	WantError(t, err, `line 6: a level needs "rows"`)
}

// FuzzParse holds every file that opens to two promises: it is written back as it was, and a change can be read back.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{emptyFile, handWritten, TextOf("../../testdata/version1.json"), `{"format":"cratemill","runs":[{}],"levels":[{}]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := collection.Parse(text)
		if err != nil {
			return
		}
		if c.IsStream() {
			return
		}
		path := FileWith(t, string(text))
		Check(t, At(path).Update(t.Context(), func(*collection.Collection) error { return nil }))
		WantText(t, path, string(text))
		for _, l := range c.Levels {
			l.Note, l.Title, l.Measures = "note", "", solver.Measures{}
		}
		c.Run(record.Recipe{Seed: 5}, record.Shard{})
		_ = addCorridor(7)(c) // the rules may be others
		changed := Must(collection.Parse(bytes.Join(Must(c.Encode(c.Levels)), nil)))
		if len(changed.Runs) != len(c.Runs) || len(queue.Of(changed)) != len(c.Levels) {
			t.Fatalf("%d runs and %d levels were read back", len(changed.Runs), len(changed.Levels))
		}
		for i, l := range changed.Levels {
			if was := c.Levels[i]; l.ID != was.ID || l.Note != was.Note || l.Title != "" || l.Status != was.Status {
				t.Fatalf("%+v was read back as %+v", was, l)
			}
		}
	})
}

const emptyFile = `{"format": "cratemill", "version": 3, "levels": []}`

func addCorridor(par int) func(*collection.Collection) error {
	return func(c *collection.Collection) error {
		_, err := AddCorridor(c, par)
		return err
	}
}

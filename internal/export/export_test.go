package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/collection"
	"cratemill/internal/export"
	"cratemill/internal/fixture"
	"cratemill/internal/record"
	"cratemill/level/format"
)

// corridor is a level whose par is its number of pushes.
func corridor(id string, par int, status, more string) string {
	walls := strings.Repeat("#", par+4)
	return fmt.Sprintf(`{"id": %q, "rows": [%q, "#@$%s.#", %[2]q], "par": %[4]d, "status": %q%s}`,
		id, walls, strings.Repeat(" ", par-1), par, status, more)
}

func parsed(members string, levels ...string) *collection.Collection {
	text := `{"format": "cratemill", "version": 3, ` + members + `"levels": [` + strings.Join(levels, ",") + "]}"
	return fixture.Must(collection.Parse([]byte(text)))
}

func ordered() *collection.Collection {
	return parsed(`"order": [{"name": "Yard", "levels": ["three", "held"]},
		{"name": "Thin <Ice>", "levels": ["one"]}],`,
		corridor("one", 1, "accepted", `, "world": 7`), corridor("two", 2, "accepted", ""),
		corridor("three", 3, "accepted", ""), corridor("held", 4, "pending", ""))
}

func made(t *testing.T, c *collection.Collection, name string, options export.Options) (string, export.Result) {
	t.Helper()
	options.Format, _ = export.Named(name)
	result, err := export.Make(t.Context(), c, options)
	fixture.Check(t, err)
	var all strings.Builder
	for _, file := range result.Files {
		all.Write(file.Data)
	}
	return all.String(), result
}

func TestEveryFormatFollowsTheRunningOrder(t *testing.T) {
	for name, want := range map[string][]string{
		"xsb":          {"ID: three\nWorld: 1 (Yard)", "ID: one\nWorld: 2 (Thin <Ice>)"},
		"sok":          {"ID: three\nWorld: 1 (Yard)", "ID: one\nWorld: 2 (Thin <Ice>)"},
		"slc":          {"World: 2 (Thin &lt;Ice&gt;)", `Id="three"`, `Id="one"`},
		"boxoban":      {"#@$  .#", "#@$.#"},
		"json":         {`"three"`, `"worldName": "Yard"`, `"one"`, `"world": 2`, `Thin \u003cIce`},
		"js":           {`"three"`, `"one"`},
		"puzzlescript": {"message World 1: Yard", "three", "message World 2: Thin <Ice>", "ID: one"},
		"tmx":          {`value="three"`, `name="worldName" type="string" value="Yard"`, `value="one"`},
		"html":         {`"id":"three"`, `"id":"one"`},
		"csv":          {"3,three,", ",1,Yard", "1,one,", ",3,Thin <Ice>"},
	} {
		text, result := made(t, ordered(), name, export.Options{})
		for _, part := range want {
			_, rest, found := strings.Cut(text, part)
			if !found {
				t.Errorf("%s: no %q in its place in\n%.2000s", name, part, text)
			}
			text = rest
		}
		warnings := strings.Join(result.Warnings, "\n")
		if result.Count != 2 || result.WithoutPlace != 1 || !strings.Contains(warnings, "lacks the pending levels") {
			t.Errorf("%s: %d levels, %d without a place, and %q", name, result.Count, result.WithoutPlace, warnings)
		}
	}
}

func TestABrokenOrderIsRefused(t *testing.T) {
	for id, cause := range map[string]string{"three": "is level 1 already", "gone": "is no level's id"} {
		c := ordered()
		c.Order[1].Levels = append(c.Order[1].Levels, id)
		_, err := export.Make(t.Context(), c, export.Options{Format: export.Formats[0]})
		fixture.WantError(t, err, cause)
	}
}

func TestChoices(t *testing.T) {
	all := []record.Status{record.Accepted, record.Pending}
	for want, choice := range map[string]export.Choice{
		"three 1,one 2,":              {},
		"three 1,held 1,one 2,":       {Statuses: all},
		"three 1,one 2,two 0,":        {Unplaced: true},
		"three 1,held 1,one 2,two 0,": {Statuses: all, Unplaced: true},
		"two 0,":                      {Position: 2},
		"held 1,":                     {Position: 4},
	} {
		text, _ := made(t, ordered(), "xsb", export.Options{Choice: choice})
		got := ""
		for _, l := range fixture.Must(format.Read(strings.NewReader(text))).Levels {
			got += fmt.Sprintf("%s %d,", l.ID, l.World)
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", choice, got, want)
		}
	}
	rejected := export.Choice{Statuses: []record.Status{record.Rejected}}
	_, err := export.Make(t.Context(), ordered(), export.Options{Format: export.Formats[0], Choice: rejected})
	if none, ok := errors.AsType[*export.NoneError](err); !ok || none.Other != record.Accepted {
		t.Errorf("got %v", err)
	}
}

func TestOwnKeysGoOutAndDottedKeysNest(t *testing.T) {
	own := `, "stars": [2, 4], "meta": {"par": 9, "hint": "</b>"}, "ownNote": "=Hi", "difficulty": -1, "ownId": 7`
	c := parsed("", corridor("one", 1, "accepted", own))
	text, _ := made(t, c, "json", export.Options{Layout: format.Layout{LevelsKey: "worlds.stages", ParKey: "meta.par"}})
	got := jsontext.Value(text)
	fixture.Check(t, got.Compact())
	const want = `{"worlds":{"stages":[{"id":7,"rows":["#####","#@$.#","#####"],` +
		`"meta":{"par":1,"hint":"\u003c/b\u003e"},"stars":[2,4],"note":"=Hi","difficulty":-1}]}}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	text, _ = made(t, c, "csv", export.Options{})
	rows := fixture.Must(csv.NewReader(strings.NewReader(text)).ReadAll())
	headings, cells := strings.Join(rows[0], " "), strings.Join(rows[1], " ")
	if !strings.HasSuffix(headings, " stars meta own_note own_difficulty own_id") ||
		!strings.HasSuffix(cells, ` [2,4] {"par":9,"hint":"</b>"} '=Hi -1 7`) {
		t.Errorf("got\n%s", text)
	}

	asJSON, _ := export.Named("json")
	_, err := export.Make(t.Context(), c, export.Options{Format: asJSON, Layout: format.Layout{ParKey: "rows.par"}})
	fixture.WantError(t, err, "would stand for two things")
}

func TestAGameWithItsOwnRules(t *testing.T) {
	source := fixture.TextOf("../../game/puzzlescript/testdata/keys.txt")
	rules, _, _ := strings.Cut(source, "#######\n#K.PLE#")
	quoted := fixture.Must(json.Marshal(strings.Split(rules+"message The end\n", "\n")))
	c := parsed(`"game": {"source": `+string(quoted)+`},`,
		`{"id": "one", "rows": ["#####", "#P.E#", "#####"], "par": 2, "status": "accepted", "messages": ["Go!"]}`)

	text, _ := made(t, c, "puzzlescript", export.Options{})
	levels, keepsRules := strings.CutPrefix(text, strings.TrimSpace(rules))
	if want := "message Go! (ID: one) (Par: 2) ##### #P.E# ##### message The end"; !keepsRules ||
		strings.Join(strings.Fields(levels), " ") != want {
		t.Errorf("got\n%s", text)
	}
	for name, part := range map[string]string{
		"json": `"#P.E#"`, "js": `"par": 2`, "csv": ",5,3,,2,", "png": "PNG", "gif": "GIF",
	} {
		if text, _ := made(t, c, name, export.Options{}); !strings.Contains(text, part) {
			t.Errorf("%s: no %q in %.500q", name, part, text)
		}
	}
	for _, name := range []string{"xsb", "sok", "slc", "boxoban", "tmx"} {
		f, _ := export.Named(name)
		_, err := export.Make(t.Context(), c, export.Options{Format: f})
		fixture.WantError(t, err, name+" holds only Sokoban")
	}
}

func TestAFolderDownloadsAsAnArchive(t *testing.T) {
	_, result := made(t, ordered(), "tmx", export.Options{})
	file := fixture.Must(result.Download())
	archive := fixture.Must(zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data))))
	if file.Name != "levels.zip" || len(archive.File) != 4 || archive.File[1].Name != "level-002.tmx" {
		t.Errorf("%s has %d files", file.Name, len(archive.File))
	}
}

package importer_test

import (
	"path/filepath"
	"strings"
	"testing"

	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/importer"
	"cratemill/internal/prove"
	"cratemill/internal/store"
	"cratemill/level/format"
)

func sourceOf(name, path string) importer.Source {
	return importer.Source{Name: name, Pack: Must(store.Load(path)).Pack()}
}

func TestImportingAnotherCollection(t *testing.T) {
	const editedFromTwo = Three + `, "earlier": [["######", "#@$ .#", "######"]]`
	for name, test := range map[string]struct {
		own, theirs, outcome string
		conflicts, remarks   int
		has                  []string
	}{
		"a new level": {Roomy, Two + `, "id": "b", "status": "rejected", "note": "n", "x": [1.0]`, "added", 0, 0,
			[]string{`"id": "b"`, `"rejected"`, `"note": "n"`, "1.0", `"par": 2`}},
		"a false par": {Roomy, Two + `, "status": "accepted", "par": 5`, "added", 0, 1, []string{`"par": 2`, `"changed": true`}},
		"a taken id":  {Roomy + `, "id": "a"`, Two + `, "id": "a"`, "added", 0, 1, []string{`"id": "aquc528atn"`}},
		"a verdict":   {Two, TwoTurned + `, "status": "accepted", "note": "n"`, "updated", 0, 0, []string{`"accepted"`, `"note": "n"`, Two}},
		"a verdict on another par": {Two + `, "par": 2`, Two + `, "par": 1, "status": "accepted"`, "updated", 0, 0,
			[]string{`"par": 2, "status": "accepted", "changed": true`}},
		"an own key": {Two + `, "x": 1`, Two + `, "x": 2, "stars": [2, 4]`, "updated", 1, 0, []string{`"x": 1`, `"stars": [2, 4]`}},
		"no verdict": {Two + `, "status": "accepted"`, Two, "duplicate", 0, 0, []string{`"accepted"`}},
		"a conflict": {Two + `, "status": "accepted", "note": "a"`, Two + `, "status": "rejected", "note": "b"`, "duplicate", 2, 0,
			[]string{`"accepted", "note": "a"`}},
		"a verdict on an old board": {editedFromTwo + `, "status": "pending"`, Two + `, "status": "accepted"`, "duplicate", 1, 0,
			[]string{`"pending"`}},
		"an edit": {Two + `, "id": "a"`, editedFromTwo + `, "status": "accepted"`, "updated", 0, 0,
			[]string{`"id": "a"`, Three, `"par": 3`, `"accepted"`, `"earlier"`}},
		"an edit to a judged level": {Two + `, "status": "accepted"`, editedFromTwo, "duplicate", 1, 0, []string{Two}},
		"no solution":               {Two, Cornered, "unsolvable", 0, 0, nil},
		"nothing to do":             {Two, `"rows": ["####", "#@*#", "####"]`, "already-solved", 0, 0, nil},
		"no board":                  {Two, `"rows": ["#@"]`, "invalid", 0, 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			path := FileWith(t, CollectionOf(test.own))
			source := sourceOf("theirs", FileWith(t, CollectionOf(test.theirs)))
			in := Must(importer.Import(t.Context(), At(path), []importer.Source{source}, prove.Options{})).Levels[0]
			if in.Outcome != test.outcome || len(in.Conflicts) != test.conflicts || len(in.Remarks) != test.remarks {
				t.Errorf("%s, with conflicts %q and remarks %q", in.Outcome, in.Conflicts, in.Remarks)
			}
			text := TextOf(path)
			for _, part := range test.has {
				if !strings.Contains(text, part) {
					t.Errorf("no %s in\n%s", part, text)
				}
			}
			if in.Outcome != "added" && in.Outcome != "updated" {
				WantText(t, path, CollectionOf(test.own))
			}
			Must(importer.Import(t.Context(), At(path), []importer.Source{source}, prove.Options{}))
			WantText(t, path, text)
		})
	}
}

func TestAnImportThatCannotBeSavedFailsBeforeItsWork(t *testing.T) {
	source := sourceOf("theirs", FileWith(t, CollectionOf(Two)))
	opts := prove.Options{Progress: func(int, int) { t.Error("a level was proven") }}
	_, err := importer.Import(t.Context(), At(filepath.Join(t.TempDir(), "absent", "levels.json")), []importer.Source{source}, opts)
	WantError(t, err, "there is no folder")
}

func TestAPacksTermsComeInWithItsLevels(t *testing.T) {
	path := FileWith(t, "")
	pack := Must(format.Read(strings.NewReader("######\n#@$ .#\n######\n\n#####\n#@$.#\n#####\n")))
	for i := range pack.Levels {
		pack.Levels[i].Copyright, pack.Levels[i].Comment = "2020 The makers", "Free, with credit."
	}
	Must(importer.Import(t.Context(), At(path), []importer.Source{{Name: "pack.xsb", Pack: pack}}, prove.Options{}))
	for _, l := range Must(store.Load(path)).Pack().Levels {
		if l.Copyright != "2020 The makers" || l.Comment != "Free, with credit." {
			t.Errorf("level %d has the terms %q and %q", l.Index, l.Copyright, l.Comment)
		}
	}
}

func TestALevelKeepsItsMeaningBetweenTwoFilesLegends(t *testing.T) {
	withLegend := func(legend, level string) string {
		return FileWith(t, `{"format": "cratemill", "version": 2, "legend": `+legend+`, "levels": [`+level+`]}`)
	}
	path := withLegend(`{"~": "fragile"}`, "")
	Must(importer.Import(t.Context(), At(path), []importer.Source{sourceOf("theirs", withLegend(`{"~": "ice"}`, "{"+Icy+"}"))}, prove.Options{}))
	if c := Must(store.Load(path)); *c.Levels[0].Par != 1 || FaultsIn(t, c, gate.Gate{}) != "" {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

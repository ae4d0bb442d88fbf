package curate

import (
	"path/filepath"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/level/format"
)

func TestImportingAnotherCollection(t *testing.T) {
	const editedFromTwo = three + `, "earlier": [["######", "#@$ .#", "######"]]`
	for name, test := range map[string]struct {
		own, theirs, outcome string
		conflicts, remarks   int
		has                  []string
	}{
		"a new level": {roomy, two + `, "id": "b", "status": "rejected", "note": "n", "x": [1.0]`, "added", 0, 0,
			[]string{`"id": "b"`, `"rejected"`, `"note": "n"`, "1.0", `"par": 2`}},
		"a false par": {roomy, two + `, "status": "accepted", "par": 5`, "added", 0, 1, []string{`"par": 2`, `"changed": true`}},
		"a taken id":  {roomy + `, "id": "a"`, two + `, "id": "a"`, "added", 0, 1, []string{`"id": "aquc528atn"`}},
		"a verdict":   {two, twoTurned + `, "status": "accepted", "note": "n"`, "updated", 0, 0, []string{`"accepted"`, `"note": "n"`, two}},
		"a verdict on another par": {two + `, "par": 2`, two + `, "par": 1, "status": "accepted"`, "updated", 0, 0,
			[]string{`"par": 2, "status": "accepted", "changed": true`}},
		"no verdict": {two + `, "status": "accepted"`, two, "duplicate", 0, 0, []string{`"accepted"`}},
		"a conflict": {two + `, "status": "accepted", "note": "a"`, two + `, "status": "rejected", "note": "b"`, "duplicate", 2, 0,
			[]string{`"accepted", "note": "a"`}},
		"a verdict on an old board": {editedFromTwo + `, "status": "pending"`, two + `, "status": "accepted"`, "duplicate", 1, 0,
			[]string{`"pending"`}},
		"an edit": {two + `, "id": "a"`, editedFromTwo + `, "status": "accepted"`, "updated", 0, 0,
			[]string{`"id": "a"`, three, `"par": 3`, `"accepted"`, `"earlier"`}},
		"an edit to a judged level": {two + `, "status": "accepted"`, editedFromTwo, "duplicate", 1, 0, []string{two}},
		"no solution":               {two, cornered, "unsolvable", 0, 0, nil},
		"nothing to do":             {two, `"rows": ["####", "#@*#", "####"]`, "already-solved", 0, 0, nil},
		"no board":                  {two, `"rows": ["#@"]`, "invalid", 0, 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			path := fileWith(t, collectionOf(test.own))
			source := sourceOf("theirs", fileWith(t, collectionOf(test.theirs)))
			in := must(Import(t.Context(), path, []Source{source}, Options{})).Levels[0]
			if in.Outcome != test.outcome || len(in.Conflicts) != test.conflicts || len(in.Remarks) != test.remarks {
				t.Errorf("%s, with conflicts %q and remarks %q", in.Outcome, in.Conflicts, in.Remarks)
			}
			text := textOf(path)
			for _, part := range test.has {
				if !strings.Contains(text, part) {
					t.Errorf("no %s in\n%s", part, text)
				}
			}
			if in.Outcome != "added" && in.Outcome != "updated" {
				wantText(t, path, collectionOf(test.own))
			}
			must(Import(t.Context(), path, []Source{source}, Options{}))
			wantText(t, path, text)
		})
	}
}

func TestAnImportThatCannotBeSavedFailsBeforeItsWork(t *testing.T) {
	source := sourceOf("theirs", fileWith(t, collectionOf(two)))
	opts := Options{Progress: func(int, int) { t.Error("a level was proven") }}
	_, err := Import(t.Context(), filepath.Join(t.TempDir(), "absent", "levels.json"), []Source{source}, opts)
	wantError(t, err, "there is no folder")
}

func TestAPacksTermsComeInWithItsLevels(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "source": "pack.xsb, level 1"`))
	pack := must(format.Read(strings.NewReader("######\n#@$ .#\n######\n\n#####\n#@$.#\n#####\n")))
	for i := range pack.Levels {
		pack.Levels[i].Copyright, pack.Levels[i].Comment = "2020 The makers", "Free, with credit."
	}
	must(Import(t.Context(), path, []Source{{Name: "pack.xsb", Pack: pack}}, Options{}))
	for _, l := range must(Load(path)).Entries() {
		if l.Copyright != "2020 The makers" || l.Comment != "Free, with credit." {
			t.Errorf("level %d has the terms %q and %q", l.Index, l.Copyright, l.Comment)
		}
	}
}

func TestARunUnderOtherRulesIsNotRecorded(t *testing.T) {
	theirs := fileWith(t, "")
	must(Generate(t.Context(), theirs, smallPlan(3)))
	path, opts := fileWith(t, ""), Options{Rules: level.Rules{Slide: true}}
	must(Import(t.Context(), path, []Source{sourceOf("theirs", theirs)}, opts))
	if runs := must(Load(path)).Runs; len(runs) > 0 {
		t.Errorf("the runs are %+v", runs)
	}
}

func TestALevelKeepsItsMeaningBetweenTwoFilesLegends(t *testing.T) {
	withLegend := func(legend, level string) string {
		return fileWith(t, `{"format": "cratemill", "version": 2, "legend": `+legend+`, "levels": [`+level+`]}`)
	}
	path := withLegend(`{"~": "fragile"}`, "")
	must(Import(t.Context(), path, []Source{sourceOf("theirs", withLegend(`{"~": "ice"}`, "{"+icy+"}"))}, Options{}))
	if c := must(Load(path)); *c.Levels[0].Par != 1 || faultsIn(t, c, Gate{}) != "" {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

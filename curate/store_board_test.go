package curate

import (
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

const icy = `"rows": ["########", "#@$~~~.#", "########"]`

func versionOf(path string) int { return must(Load(path)).stored.version }

func edit(t *testing.T, path, id string, legend level.Legend, rows ...string) {
	t.Helper()
	b := must(level.Rules{}.Parse(rows, legend))
	check(t, Update(t.Context(), path, func(c *Collection) error {
		_, err := c.Edit(id, b, must(solver.Analyze(t.Context(), b, solver.Options{})), solver.Options{})
		return err
	}))
}

func TestOnlyLegendsAndSpareCratesNeedVersion2(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "id": "a", "world": 2`))
	for _, spare := range []bool{false, true, false} {
		must(Recompute(t.Context(), path, Options{Rules: level.Rules{SpareCrates: spare}}))
		if got := versionOf(path); (got == 2) != spare {
			t.Errorf("with spare crates %t, the version is %d", spare, got)
		}
	}
	edit(t, path, "a", level.Legend{"~": "ice"}, "########", "#@$~~~.#", "########")
	if got := versionOf(path); got != 2 {
		t.Errorf("with a legend, the version is %d", got)
	}
}

func TestALevelsLegendGoesBeforeTheFiles(t *testing.T) {
	text := `{"format": "cratemill", "version": 2, "legend": {"~": "ice"}, "levels": [
		{` + icy + `}, {` + icy + `, "legend": {"~": "floor"}}, {` + icy + `, "legend": {"~": "lava"}}]}`
	c := must(Parse([]byte(text)))
	changes := must(c.Recompute(t.Context(), Options{}))
	if changes[0].Result.Par != 1 || changes[1].Result.Par != 4 || !strings.Contains(changes[2].Level.Err.Error(), "lava") {
		t.Errorf("got %+v", changes)
	}
}

func TestAnEarlierBoardKeepsItsOwnLegend(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "id": "a"`))
	edit(t, path, "a", level.Legend{"~": "ice"}, "########", "#@$~~~.#", "########")
	edit(t, path, "a", level.Legend{"~": "fragile"}, "########", "#@$~~~.#", "########")
	c := must(Load(path))
	l := c.Levels[0]
	first, second := must(l.EarlierBoard(0)), must(l.EarlierBoard(1))
	if !first.Classic() || !second.Has(level.GroundIce) || !must(l.Board()).Has(level.GroundFragile) || c.Holder(second) != l {
		t.Errorf("the file is\n%s", textOf(path))
	}
	if _, err := l.EarlierBoard(2); err == nil {
		t.Error("there is a third earlier board")
	}
}

func TestANewMeaningIsARuleChange(t *testing.T) {
	path := fileWith(t, collectionOf(icy+`, "legend": {"~": "ice"}, "par": 1, "solution": "R", "status": "accepted"`, two+`, "par": 2`))
	opts := Options{Legend: level.Legend{"~": "fragile", "o": "hole"}}
	if got := faultsIn(t, must(Load(path)), Gate{Options: opts}); got != "1 par-too-low, 1 bad-solution" {
		t.Errorf("the gate finds %q", got)
	}
	must(Recompute(t.Context(), path, opts))
	c := must(Load(path))
	if l := c.Levels[0]; *l.Par != 4 || !l.Changed || len(l.Legend) != 1 || c.Levels[1].Legend != nil || faultsIn(t, c, Gate{}) != "" {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

func TestKeysThatWereFreeInTheFirstReleaseStayTheirOwners(t *testing.T) {
	const own = `"world": "forest", "legend": {"wall": "#"}, "best": 31, "comment": [1], "playtests": ["Tuesday"], "atLeast": "x"`
	path := fileWith(t, `{"format": "cratemill", "version": 1, "legend": "none", "levels": [{`+two+`, `+own+`}]}`)
	must(Recompute(t.Context(), path, Options{}))
	text := textOf(path)
	for member := range strings.SplitSeq(own+`, "legend": "none", "version": 1, "par": 2`, ", ") {
		if !strings.Contains(text, member) {
			t.Errorf("%s is gone from\n%s", member, text)
		}
	}
}

func TestCorrectingAParByAnEditMarksAnAcceptedLevel(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "id": "a", "par": 7, "status": "accepted"`))
	edit(t, path, "a", nil, "######", "#@$ .#", "######")
	if l := must(Load(path)).Levels[0]; *l.Par != 2 || !l.Changed || l.Earlier != nil {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

func TestAWholeNumberWithAPointLeavesTheBoardAlone(t *testing.T) {
	if c := must(Parse([]byte(collectionOf(two + `, "par": 2.0`)))); faultsIn(t, c, Gate{NeedsPar: true}) != "" {
		t.Errorf("the level is read as %+v", c.Levels[0])
	}
}

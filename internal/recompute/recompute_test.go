package recompute_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/solver"
)

func outcomes(changes []recompute.Change) string {
	var words []string
	for _, change := range changes {
		words = append(words, change.Outcome())
	}
	return strings.Join(words, " ")
}

func TestRecomputeThereAndBack(t *testing.T) {
	path := FileWith(t, CollectionOf(Two+`, "x": 1e99`, Three+`, "par": 1`, Roomy, Cornered+`, "note": "hm"`, `"rows": ["?"]`))
	step := func(rules level.Rules, want string) string {
		t.Helper()
		if got := outcomes(Must(recompute.File(t.Context(), At(path), prove.Options{Rules: rules}))); got != want {
			t.Errorf("under (%s): got %s, want %s", rules, got, want)
		}
		return TextOf(path)
	}
	Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
		c.Rules.Pull = true // so that the file states its rules from the start
		return nil
	}))
	classic := step(level.Rules{}, "proven longer proven unsolvable invalid")
	slide := level.Rules{Slide: true, Pull: true}
	once := step(slide, "shorter shorter shorter proven invalid")
	step(slide, "unchanged unchanged unchanged unchanged invalid")
	WantText(t, path, once)
	back := step(level.Rules{}, "longer longer longer unsolvable invalid")
	WantText(t, path, classic)
	if !strings.Contains(back, `"x": 1e99`) || strings.Contains(back, "slide") || strings.Count(back, `"par": null`) != 2 {
		t.Errorf("the file is\n%s", back)
	}
}

func TestRecomputeMarksOnlyAcceptedLevelsWhoseParChanged(t *testing.T) {
	const accepted = `, "status": "accepted"`
	c := Must(collection.Parse([]byte(CollectionOf(
		Two+accepted+`, "par": 2`, Three+accepted+`, "par": 2`, Cornered+accepted+`, "par": 2`, Roomy+accepted, TwoTurned+`, "par": 9`))))
	Must(recompute.Collection(t.Context(), c, prove.Options{}))
	for i, want := range []bool{false, true, true, false, false} {
		if l := c.Levels[i]; l.Changed != want || (l.Status == record.Accepted) != (i < 4) {
			t.Errorf("level %d is %s, changed: %t", i+1, l.Status, l.Changed)
		}
	}
}

func TestRecomputeKeepsWhatIsWrittenMeanwhile(t *testing.T) {
	path := FileWith(t, CollectionOf(Two+`, "id": "a"`))
	meanwhile := CollectionOf(Three+`, "id": "a", "status": "rejected"`, TwoTurned)
	edited := false
	Must(recompute.File(t.Context(), At(path), prove.Options{Progress: func(int, int) {
		if !edited {
			edited = true
			Check(t, os.WriteFile(path, []byte(meanwhile), 0o644))
		}
	}}))
	if levels := Must(store.Load(path)).Levels; levels[0].Status != record.Rejected || *levels[0].Par != 3 || *levels[1].Par != 2 {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

func TestAnInterruptedRecomputeWritesNothing(t *testing.T) {
	text := CollectionOf(Two, Three, Roomy)
	path := FileWith(t, text)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := recompute.File(ctx, At(path), prove.Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	WantText(t, path, text)
}

func TestANewMeaningIsARuleChange(t *testing.T) {
	path := FileWith(t, CollectionOf(Icy+`, "legend": {"~": "ice"}, "par": 1, "solution": "R", "status": "accepted"`, Two+`, "par": 2`))
	opts := prove.Options{Legend: level.Legend{"~": "fragile", "o": "hole"}}
	if got := FaultsIn(t, Must(store.Load(path)), gate.Gate{Options: opts}); got != "1 par-too-low, 1 bad-solution" {
		t.Errorf("the gate finds %q", got)
	}
	Must(recompute.File(t.Context(), At(path), opts))
	c := Must(store.Load(path))
	if l := c.Levels[0]; *l.Par != 4 || !l.Changed || len(l.Legend) != 1 || c.Levels[1].Legend != nil || FaultsIn(t, c, gate.Gate{}) != "" {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

func TestAfterARuleChangeASolutionCountsOnlyIfItStillWins(t *testing.T) {
	path := FileWith(t, CollectionOf(`"rows": ["#######", "#@    #", "# $ $ #", "# . . #", "#     #", "#######"],
		"par": null, "unproven": "over-budget", "solution": "rDurrD", "best": 6, "atLeast": 2`))
	opts := prove.Options{Budget: tooSmall, Bounds: true, Rules: level.Rules{Slide: true}} // the crates now overshoot
	if got := outcomes(Must(recompute.File(t.Context(), At(path), opts))); got == "solvable" || strings.Contains(TextOf(path), "best") {
		t.Errorf("it is %s:\n%s", got, TextOf(path))
	}
}

// tooSmall proves nothing about roomy.
const tooSmall = 2

// longWayRound returns a solution of roomy that is two moves longer than its par, and that par.
func longWayRound(t *testing.T) (solution string, par int) {
	b := Must(collection.Parse([]byte(CollectionOf(Roomy)))).Pack().Levels[0].Puzzle
	proof := Must(solver.Solve(t.Context(), b, solver.Options{}))
	return "rl" + proof.Solution, proof.Par
}

func TestASmallerBudgetUndoesNoProofThatStillStands(t *testing.T) {
	path := FileWith(t, CollectionOf(Roomy+`, "status": "accepted"`))
	Must(recompute.File(t.Context(), At(path), prove.Options{}))
	proven := TextOf(path)
	if got := outcomes(Must(recompute.File(t.Context(), At(path), prove.Options{Budget: tooSmall}))); got != "unchanged" {
		t.Errorf("it is %s", got)
	}
	WantText(t, path, proven)
	if got := outcomes(Must(recompute.File(t.Context(), At(path), prove.Options{Budget: tooSmall, Rules: level.Rules{Pull: true}}))); got != "over-budget" {
		t.Errorf("under other rules it is %s", got)
	}
}

func TestBoundsAreSoughtAgainOnTheTermsThatFoundThem(t *testing.T) {
	solution, _ := longWayRound(t)
	path := FileWith(t, CollectionOf(Roomy+`, "solution": "`+solution+`"`))
	Must(recompute.File(t.Context(), At(path), prove.Options{Budget: tooSmall, Bounds: true}))
	bounded := TextOf(path)
	Must(recompute.File(t.Context(), At(path), prove.Options{Budget: 1}))
	WantText(t, path, bounded)
}

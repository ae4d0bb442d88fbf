package curate

import (
	"fmt"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

// tooSmall proves nothing about roomy.
const tooSmall = 2

// longWayRound returns a solution of roomy that is two moves longer than its par, and that par.
func longWayRound(t *testing.T) (solution string, par int) {
	b := must(must(Parse([]byte(collectionOf(roomy)))).Levels[0].Board())
	proof := must(solver.Solve(t.Context(), b, solver.Options{}))
	return "rl" + proof.Solution, proof.Par
}

func TestTheGateUnderBounds(t *testing.T) {
	solution, par := longWayRound(t)
	with := func(keys string, args ...any) string {
		return roomy + `, "solution": "` + solution + `"` + fmt.Sprintf(keys, args...)
	}
	const bounded = `, "par": null, "unproven": "over-budget", "best": %d, "atLeast": %d`
	for _, test := range []struct {
		opts        Options
		level, want string
	}{
		{Options{Budget: tooSmall}, with(bounded, par+2, 1), "1 over-budget"},
		{Options{Budget: tooSmall, Bounds: true}, with(bounded, par+2, 1), ""},
		{Options{Budget: tooSmall, Bounds: true}, with(""), ""},
		{Options{Budget: tooSmall, Bounds: true}, with(`, "par": %d`, par+3), "1 par-too-high"},
		{Options{Budget: tooSmall, Bounds: true}, with(`, "par": 0`), "1 par-too-low"},
		{Options{Budget: tooSmall, Bounds: true}, with(bounded, par+2, par+3), "1 bad-bounds"},
		{Options{Budget: tooSmall, Bounds: true}, with(bounded, par+1, 1), "1 bad-solution"},
		{Options{Bounds: true}, with(bounded, par+2, 1), ""},
		{Options{Bounds: true}, with(bounded, par+2, par+1), "1 bad-bounds"},
		{Options{}, with(bounded, par+2, 1), "1 no-par"},
	} {
		if got := faultsIn(t, must(Parse([]byte(collectionOf(test.level)))), Gate{Options: test.opts, NeedsPar: true}); got != test.want {
			t.Errorf("%+v on %s: got %q, want %q", test.opts, test.level, got, test.want)
		}
	}
}

func TestABoundIsNeverStoredOrShippedAsAPar(t *testing.T) {
	solution, par := longWayRound(t)
	opts := Options{Budget: tooSmall, Bounds: true}
	claimed := must(Parse([]byte(collectionOf(fmt.Sprintf(`%s, "par": %d, "solution": %q`, roomy, par, solution[2:])))))
	for found, err := range (Gate{Options: opts}).Shippable(t.Context(), claimed.Entries()) {
		if check(t, err); found.Faults != nil || found.Level.Par != nil || found.Level.Best < par {
			t.Errorf("it ships as %+v", found)
		}
	}

	path := fileWith(t, collectionOf(roomy+`, "solution": "`+solution+`"`))
	must(Recompute(t.Context(), path, opts))
	l := must(Load(path)).Levels[0]
	if l.Par != nil || l.Unproven != solver.OverBudget || l.AtLeast > par || l.Best < par || l.Best != len(l.Solution) {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

func TestAfterARuleChangeASolutionCountsOnlyIfItStillWins(t *testing.T) {
	path := fileWith(t, collectionOf(`"rows": ["#######", "#@    #", "# $ $ #", "# . . #", "#     #", "#######"],
		"par": null, "unproven": "over-budget", "solution": "rDurrD", "best": 6, "atLeast": 2`))
	opts := Options{Budget: tooSmall, Bounds: true, Rules: level.Rules{Slide: true}} // the crates now overshoot
	if got := outcomes(must(Recompute(t.Context(), path, opts))); got == OutcomeSolvable || strings.Contains(textOf(path), "best") {
		t.Errorf("it is %s:\n%s", got, textOf(path))
	}
}

func TestASmallerBudgetUndoesNoProofThatStillStands(t *testing.T) {
	path := fileWith(t, collectionOf(roomy+`, "status": "accepted"`))
	must(Recompute(t.Context(), path, Options{}))
	proven := textOf(path)
	if got := outcomes(must(Recompute(t.Context(), path, Options{Budget: tooSmall}))); got != OutcomeUnchanged {
		t.Errorf("it is %s", got)
	}
	wantText(t, path, proven)
	if got := outcomes(must(Recompute(t.Context(), path, Options{Budget: tooSmall, Rules: level.Rules{Pull: true}}))); got != OutcomeOverBudget {
		t.Errorf("under other rules it is %s", got)
	}
}

func TestASmallerBudgetTurnsNoParIntoBounds(t *testing.T) {
	theirs, path := fileWith(t, collectionOf(roomy)), fileWith(t, "")
	must(Recompute(t.Context(), theirs, Options{}))
	opts := Options{Budget: tooSmall, Bounds: true}
	for found, err := range (Gate{Options: opts}).Shippable(t.Context(), must(Load(theirs)).Entries()) {
		if check(t, err); found.Level.Par == nil {
			t.Errorf("it ships as %+v", found.Level)
		}
	}
	if in := must(Import(t.Context(), path, []Source{sourceOf("theirs", theirs)}, opts)).Levels[0]; in.Par == nil {
		t.Errorf("it comes in as %+v", in)
	}
}

func TestBoundsAreSoughtAgainOnTheTermsThatFoundThem(t *testing.T) {
	solution, _ := longWayRound(t)
	path := fileWith(t, collectionOf(roomy+`, "solution": "`+solution+`"`))
	must(Recompute(t.Context(), path, Options{Budget: tooSmall, Bounds: true}))
	bounded := textOf(path)
	must(Recompute(t.Context(), path, Options{Budget: 1}))
	wantText(t, path, bounded)
}

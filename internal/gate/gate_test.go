package gate_test

import (
	"fmt"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/importer"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/solver"
)

func TestGate(t *testing.T) {
	for _, test := range []struct {
		g      gate.Gate
		levels []string
		want   string
	}{
		{gate.Gate{}, []string{Two + `, "par": 2, "solution": "RR"`, Three}, ""},
		{gate.Gate{NeedsPar: true}, []string{Two, Three + `, "par": null`}, "1 no-par, 2 no-par"},
		{gate.Gate{}, []string{Two + `, "par": 3`, Three + `, "par": 2`}, "1 par-too-high, 2 par-too-low"},
		{gate.Gate{}, []string{Two + `, "par": 4, "solution": "RlrR"`}, "1 par-too-high"},
		{gate.Gate{}, []string{Two + `, "par": 2, "solution": "RlrR"`}, "1 bad-solution"},
		{gate.Gate{}, []string{Two + `, "solution": "Rl"`, Three + `, "solution": "RRu"`}, "1 bad-solution, 2 bad-solution"},
		{gate.Gate{}, []string{Two + `, "solution": "RlrR"`, Three + `, "par": 3, "solution": "RRRl"`}, "2 bad-solution"},
		{gate.Gate{}, []string{`"rows": ["#@$.#"]`, Cornered, Two}, "1 invalid, 2 unsolvable"},
		{gate.Gate{}, []string{Two, Three, TwoTurned}, "3 duplicate"},
		{gate.Gate{}, []string{TwoTurned, Three + `, "earlier": [["######", "#@$ .#", "######"]]`}, "1 duplicate"},
		{gate.Gate{}, []string{Two + `, "id": "a"`, Three + `, "id": "a"`}, "2 duplicate-id"},
		{gate.Gate{Options: prove.Options{Budget: 2}}, []string{Roomy}, "1 over-budget"},
		{gate.Gate{}, []string{Roomy + `, "budget": 2`}, ""},
		{gate.Gate{}, []string{Roomy + `, "budget": 9223372036854775807`}, ""},
		{gate.Gate{GameBudget: 20}, []string{Two, Roomy}, "2 over-game-budget"},
	} {
		if got := FaultsIn(t, Must(collection.Parse([]byte(CollectionOf(test.levels...)))), test.g); got != test.want {
			t.Errorf("%s: got %q, want %q", test.levels, got, test.want)
		}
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

func TestTheGateUnderBounds(t *testing.T) {
	solution, par := longWayRound(t)
	with := func(keys string, args ...any) string {
		return Roomy + `, "solution": "` + solution + `"` + fmt.Sprintf(keys, args...)
	}
	const bounded = `, "par": null, "unproven": "over-budget", "best": %d, "atLeast": %d`
	for _, test := range []struct {
		opts        prove.Options
		level, want string
	}{
		{prove.Options{Budget: tooSmall}, with(bounded, par+2, 1), "1 over-budget"},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(bounded, par+2, 1), ""},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(""), ""},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(`, "par": %d`, par+3), "1 par-too-high"},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(`, "par": 0`), "1 par-too-low"},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(bounded, par+2, par+3), "1 bad-bounds"},
		{prove.Options{Budget: tooSmall, Bounds: true}, with(bounded, par+1, 1), "1 bad-solution"},
		{prove.Options{Bounds: true}, with(bounded, par+2, 1), ""},
		{prove.Options{Bounds: true}, with(bounded, par+2, par+1), "1 bad-bounds"},
		{prove.Options{}, with(bounded, par+2, 1), "1 no-par"},
	} {
		if got := FaultsIn(t, Must(collection.Parse([]byte(CollectionOf(test.level)))), gate.Gate{Options: test.opts, NeedsPar: true}); got != test.want {
			t.Errorf("%+v on %s: got %q, want %q", test.opts, test.level, got, test.want)
		}
	}
}

func TestABoundIsNeverStoredOrShippedAsAPar(t *testing.T) {
	solution, par := longWayRound(t)
	opts := prove.Options{Budget: tooSmall, Bounds: true}
	claimed := Must(collection.Parse([]byte(CollectionOf(fmt.Sprintf(`%s, "par": %d, "solution": %q`, Roomy, par, solution[2:])))))
	for found, err := range (gate.Gate{Options: opts}).Shippable(t.Context(), claimed.Pack().Levels) {
		if Check(t, err); found.Faults != nil || found.Level.Par != nil || found.Level.Best < par {
			t.Errorf("it ships as %+v", found)
		}
	}

	path := FileWith(t, CollectionOf(Roomy+`, "solution": "`+solution+`"`))
	Must(recompute.File(t.Context(), At(path), opts))
	l := Must(store.Load(path)).Levels[0]
	if l.Par != nil || l.Unproven != string(solver.OverBudget) || l.AtLeast > par || l.Best < par || l.Best != len(l.Solution) {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

func TestASmallerBudgetTurnsNoParIntoBounds(t *testing.T) {
	theirs, path := FileWith(t, CollectionOf(Roomy)), FileWith(t, "")
	Must(recompute.File(t.Context(), At(theirs), prove.Options{}))
	opts := prove.Options{Budget: tooSmall, Bounds: true}
	for found, err := range (gate.Gate{Options: opts}).Shippable(t.Context(), Must(store.Load(theirs)).Pack().Levels) {
		if Check(t, err); found.Level.Par == nil {
			t.Errorf("it ships as %+v", found.Level)
		}
	}
	if in := Must(importer.Import(t.Context(), At(path), []importer.Source{{Name: "theirs", Pack: Must(store.Load(theirs)).Pack()}}, opts)).Levels[0]; in.Par == nil {
		t.Errorf("it comes in as %+v", in)
	}
}

func TestALimitPassesOnlyIfAKnownSolutionKeepsToIt(t *testing.T) {
	proven, bounded := solver.Result{Status: solver.Solved, Par: 10}, solver.Result{Status: solver.Solvable, Best: 12, AtLeast: 8}
	for _, test := range []struct {
		found  solver.Result
		limits []int
		fails  bool
	}{{proven, []int{20, 10}, false}, {proven, []int{20, 9, 12}, true}, {bounded, []int{12}, false}, {bounded, []int{11}, true}} {
		faults := gate.FalseClaims(record.Level{Limits: test.limits}, test.found, level.Rules{})
		if (len(faults) == 1 && faults[0].Kind == gate.LimitTooLow) != test.fails {
			t.Errorf("%v against %+v gives %v", test.limits, test.found, faults)
		}
	}
}

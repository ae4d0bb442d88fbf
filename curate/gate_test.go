package curate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

// Boards, as JSON members. Cornered needs a pull.
const (
	two       = `"rows": ["######", "#@$ .#", "######"]`
	twoTurned = `"rows": ["###", "#.#", "# #", "#$#", "#@#", "###"]`
	three     = `"rows": ["#######", "#@$  .#", "#######"]`
	roomy     = `"rows": ["#######", "#@    #", "# $ $ #", "#     #", "#.   .#", "#######"]`
	cornered  = `"rows": ["######", "#$@. #", "######"]`
)

func collectionOf(levels ...string) string {
	return "{\"format\": \"cratemill\", \"levels\": [\n{" + strings.Join(levels, "},\n{") + "}\n]}"
}

// faultsIn returns the position and the kind of each fault.
func faultsIn(t *testing.T, c *Collection, gate Gate) string {
	gate.Rules = c.Rules
	var faults []string
	for finding, err := range gate.Check(t.Context(), c.Entries()) {
		check(t, err)
		for _, fault := range finding.Faults {
			faults = append(faults, fmt.Sprint(finding.Level.Index, " ", fault.Kind))
		}
	}
	return strings.Join(faults, ", ")
}

func TestGate(t *testing.T) {
	for _, test := range []struct {
		gate   Gate
		levels []string
		want   string
	}{
		{Gate{}, []string{two + `, "par": 2, "solution": "RR"`, three}, ""},
		{Gate{NeedsPar: true}, []string{two, three + `, "par": null`}, "1 no-par, 2 no-par"},
		{Gate{}, []string{two + `, "par": 3`, three + `, "par": 2`}, "1 par-too-high, 2 par-too-low"},
		{Gate{}, []string{two + `, "par": 4, "solution": "RlrR"`}, "1 par-too-high"},
		{Gate{}, []string{two + `, "par": 2, "solution": "RlrR"`}, "1 bad-solution"},
		{Gate{}, []string{two + `, "solution": "Rl"`, three + `, "solution": "RRu"`}, "1 bad-solution, 2 bad-solution"},
		{Gate{}, []string{`"rows": ["#@$.#"]`, cornered, two}, "1 invalid, 2 unsolvable"},
		{Gate{}, []string{two, three, twoTurned}, "3 duplicate"},
		{Gate{}, []string{twoTurned, three + `, "earlier": [["######", "#@$ .#", "######"]]`}, "1 duplicate"},
		{Gate{}, []string{two + `, "id": "a"`, three + `, "id": "a"`}, "2 duplicate-id"},
		{Gate{Options: Options{Budget: 2}}, []string{roomy}, "1 over-budget"},
		{Gate{}, []string{roomy + `, "budget": 2`}, ""},
		{Gate{}, []string{roomy + `, "budget": 9223372036854775807`}, ""},
		{Gate{GameBudget: 20}, []string{two, roomy}, "2 over-game-budget"},
	} {
		if got := faultsIn(t, must(Parse([]byte(collectionOf(test.levels...)))), test.gate); got != test.want {
			t.Errorf("%s: got %q, want %q", test.levels, got, test.want)
		}
	}
}

func TestARecordedBudgetLeavesAMargin(t *testing.T) {
	const recorded = 10 * solver.DefaultBudget
	b, _, _ := corridor(1)
	q, gaveUp := question{board: b, recorded: recorded}, solver.Result{Status: solver.OverBudget}
	if got := must(Options{}.settle(t.Context(), q, gaveUp)); got.Status != solver.Solved || got.budget < 3*recorded {
		t.Errorf("without a budget: %s under %d", got.Status, got.budget)
	}
	if got := must(Options{Budget: recorded}.settle(t.Context(), q, gaveUp)); got.Status != solver.OverBudget {
		t.Errorf("with a budget: %s", got.Status)
	}
}

func outcomes(changes []Change) string {
	var words []string
	for _, change := range changes {
		words = append(words, change.Outcome())
	}
	return strings.Join(words, " ")
}

func TestRecomputeThereAndBack(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "x": 1e99`, three+`, "par": 1`, roomy, cornered+`, "note": "hm"`, `"rows": ["?"]`))
	step := func(rules level.Rules, want string) string {
		t.Helper()
		if got := outcomes(must(Recompute(t.Context(), path, Options{Rules: rules}))); got != want {
			t.Errorf("under (%s): got %s, want %s", rules, got, want)
		}
		return textOf(path)
	}
	check(t, Update(t.Context(), path, func(c *Collection) error {
		c.Rules.Pull = true // so that the file states its rules from the start
		return nil
	}))
	classic := step(level.Rules{}, "proven longer proven unsolvable invalid")
	slide := level.Rules{Slide: true, Pull: true}
	once := step(slide, "shorter shorter shorter proven invalid")
	step(slide, "unchanged unchanged unchanged unchanged invalid")
	wantText(t, path, once)
	back := step(level.Rules{}, "longer longer longer unsolvable invalid")
	wantText(t, path, classic)
	if !strings.Contains(back, `"x": 1e99`) || strings.Contains(back, "slide") || strings.Count(back, `"par": null`) != 2 {
		t.Errorf("the file is\n%s", back)
	}
}

func TestRecomputeMarksOnlyAcceptedLevelsWhoseParChanged(t *testing.T) {
	const accepted = `, "status": "accepted"`
	c := must(Parse([]byte(collectionOf(
		two+accepted+`, "par": 2`, three+accepted+`, "par": 2`, cornered+accepted+`, "par": 2`, roomy+accepted, twoTurned+`, "par": 9`))))
	must(c.Recompute(t.Context(), Options{}))
	for i, want := range []bool{false, true, true, false, false} {
		if l := c.Levels[i]; l.Changed != want || (l.Status == Accepted) != (i < 4) {
			t.Errorf("level %d is %s, changed: %t", i+1, l.Status, l.Changed)
		}
	}
}

func TestRecomputeKeepsWhatIsWrittenMeanwhile(t *testing.T) {
	path := fileWith(t, collectionOf(two+`, "id": "a"`))
	meanwhile := collectionOf(three+`, "id": "a", "status": "rejected"`, twoTurned)
	edited := false
	must(Recompute(t.Context(), path, Options{Progress: func(int, int) {
		if !edited {
			edited = true
			check(t, os.WriteFile(path, []byte(meanwhile), 0o644))
		}
	}}))
	if levels := must(Load(path)).Levels; levels[0].Status != Rejected || *levels[0].Par != 3 || *levels[1].Par != 2 {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

func TestAnInterruptedRecomputeWritesNothing(t *testing.T) {
	text := collectionOf(two, three, roomy)
	path := fileWith(t, text)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Recompute(ctx, path, Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantText(t, path, text)
}

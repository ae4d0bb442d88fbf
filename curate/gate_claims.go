package curate

import (
	"fmt"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// truth is what a search has shown of a level's par: that it lies from least to most.
type truth struct{ least, most int }

func truthOf(found solver.Result) truth {
	if found.Status == solver.Solved {
		return truth{found.Par, found.Par}
	}
	return truth{found.AtLeast, found.Best}
}

func (t truth) String() string {
	if t.least == t.most {
		return fmt.Sprint(t.least)
	}
	return fmt.Sprintf("from %d to %d", t.least, t.most)
}

// falseClaims compares the par, the bounds and the solution that a file gives with what a search has found.
func falseClaims(l format.Level, found solver.Result, rules level.Rules) (faults []Fault) {
	fault := func(kind, text string, args ...any) { faults = append(faults, Fault{kind, fmt.Sprintf(text, args...)}) }
	par := truthOf(found)
	switch {
	case l.ParRules != nil && !l.ParRules.Equal(rules) && (l.Par != nil || l.Best > 0):
		fault(FaultOtherRules, "its par is stated under other rules (%s) than those checked (%s)", l.ParRules, rules)
		return faults
	case l.Par != nil && *l.Par > par.most:
		fault(FaultParTooHigh, "par %d is too high: it is %s", *l.Par, par)
	case l.Par != nil && *l.Par < par.least:
		fault(FaultParTooLow, "par %d is too low: it is %s", *l.Par, par)
	case l.Best > 0 && l.Best < par.least:
		fault(FaultBadBounds, "its best of %d is below the par, which is %s", l.Best, par)
	case l.AtLeast > par.most:
		fault(FaultBadBounds, "its lower bound of %d is above the par, which is %s", l.AtLeast, par)
	}
	if why := whyNoSolution(l, par, rules); why != "" {
		fault(FaultBadSolution, "the solution %s", why)
	}
	return faults
}

// whyNoSolution says what is wrong with the file's solution, if it has one and anything is.
func whyNoSolution(l format.Level, par truth, rules level.Rules) string {
	if l.Solution == "" {
		return ""
	}
	play, err := rules.Replay(l.Board, l.Solution)
	switch length := rules.Metric.Count(play.Moves); {
	case err != nil:
		return "doesn't replay: " + err.Error()
	case !l.Board.Won(play.End()):
		return "doesn't replay to a win"
	case l.Par != nil && length == *l.Par, l.Par == nil && length == l.Best:
		return "" // if the claim is false, that is the one fault
	case l.Par == nil && l.Best > 0:
		return fmt.Sprintf("takes %d %s, not the %d given as the best", length, rules.Metric, l.Best)
	case par.least == par.most && length != par.most:
		return fmt.Sprintf("doesn't replay in par: it takes %d %s, not %d", length, rules.Metric, par.most)
	}
	return ""
}

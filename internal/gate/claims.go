package gate

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// parRange is what a search has shown of a level's par: that it lies from least to most.
type parRange struct{ least, most int }

func parRangeOf(found solver.Result) parRange {
	if found.Status == solver.Solved {
		return parRange{found.Par, found.Par}
	}
	return parRange{found.AtLeast, found.Best}
}

func (r parRange) String() string {
	if r.least == r.most {
		return fmt.Sprint(r.least)
	}
	return fmt.Sprintf("from %d to %d", r.least, r.most)
}

// FalseClaims compares a level's par, bounds, limits and solution with a search that has found a win.
func FalseClaims(l record.Level, found solver.Result, rules level.Rules) (faults []Fault) {
	par := parRangeOf(found)
	switch {
	case l.ParRules != nil && !l.ParRules.Equal(rules) && (l.Par != nil || l.Best > 0):
		return []Fault{faultOf(OtherRules, "its par is stated under other rules (%s) than those checked (%s)",
			l.ParRules, rules)}
	case l.Par != nil && *l.Par > par.most:
		faults = append(faults, faultOf(ParTooHigh, "par %d is too high: it is %s", *l.Par, par))
	case l.Par != nil && *l.Par < par.least:
		faults = append(faults, faultOf(ParTooLow, "par %d is too low: it is %s", *l.Par, par))
	case l.Best > 0 && l.Best < par.least:
		faults = append(faults, faultOf(BadBounds, "its best of %d is below the par, which is %s", l.Best, par))
	case l.AtLeast > par.most:
		faults = append(faults,
			faultOf(BadBounds, "its lower bound of %d is above the par, which is %s", l.AtLeast, par))
	}
	if why := whyLimitTooLow(l.Limits, par); why != "" {
		faults = append(faults, Fault{LimitTooLow, why})
	}
	if why := whyNoSolution(l, par, rules); why != "" {
		faults = append(faults, Fault{BadSolution, "the solution " + why})
	}
	return faults
}

// whyLimitTooLow passes a limit only if some known solution keeps to it.
func whyLimitTooLow(limits []int, par parRange) string {
	if len(limits) == 0 {
		return ""
	}
	switch lowest := slices.Min(limits); {
	case lowest < par.least:
		return fmt.Sprintf("its limit of %d is below the par, which is %s", lowest, par)
	case lowest < par.most:
		return fmt.Sprintf("its limit of %d is below the best known solution, which takes %d", lowest, par.most)
	}
	return ""
}

// whyNoSolution says what is wrong with the file's solution, if it has one and anything is.
func whyNoSolution(l record.Level, par parRange, rules level.Rules) string {
	if l.Solution == "" {
		return ""
	}
	play, err := prove.Replay(l.Puzzle, rules, l.Solution)
	switch length := rules.Metric.Count(play.Moves); {
	case err != nil:
		return "doesn't replay: " + err.Error()
	case !play.Won:
		return "doesn't replay to a win"
	case l.Par == nil && l.Best == 0:
		return "" // nothing is claimed of its length
	case len(play.Moves) < len(strings.Join(strings.Fields(l.Solution), "")):
		return fmt.Sprintf("goes on after move %d has won", len(play.Moves))
	case l.Par == nil && length != l.Best:
		return fmt.Sprintf("takes %d %s, not the %d given as the best", length, rules.Metric, l.Best)
	case l.Par == nil || length == *l.Par:
		return "" // if the claim is false, that is the one fault
	case par.least == par.most && length != par.most:
		return fmt.Sprintf("doesn't replay in par: it takes %d %s, not %d", length, rules.Metric, par.most)
	}
	return ""
}

package generator

import (
	"context"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// flaw is why a candidate was dropped, and which way the next one's aim should move.
type flaw struct {
	reason string
	nudge  nudge
}

type nudge int

const (
	asDeep nudge = iota
	deeper
	shallower
)

var (
	flawless = flaw{}

	// No level has any of these.
	unsolvable     = flaw{"unsolvable", asDeep}
	overBudget     = flaw{"over budget", shallower}
	overGameBudget = flaw{"over the game's budget", shallower}
	tooEasy        = flaw{"too easy", deeper}
	tooHard        = flaw{"too hard", shallower}
	parTooLow      = flaw{"par too low", deeper}
	parTooHigh     = flaw{"par too high", shallower}
	idleCrate      = flaw{"an idle crate", asDeep}
	tooVast        = flaw{"too much floor to search with so many crates", asDeep}

	// These are let pass where the settings leave nothing better.
	oneOpening   = flaw{"one opening", asDeep}
	cramped      = flaw{"too little of the room used", asDeep}
	tooShallow   = flaw{"too shallow", deeper}
	looselyWoven = flaw{"crates too independent", asDeep}
	noIdea       = flaw{"no idea in it", asDeep}
	longWalks    = flaw{"too much walking", asDeep}
	tooLong      = flaw{"too long", asDeep}
	mechanical   = flaw{"a long stretch with no decision", asDeep}
	lateTwist    = flaw{"decisions bunched at the end", asDeep}
)

const (
	// mostMovesAChange keeps par from growing by walks alone.
	mostMovesAChange = 10
	longestForcedRun = 10
	mostLatePct      = 15
)

// verify proves a finished board forward, trusting nothing that the climb found, and checks it against the settings.
func (g *Generator) verify(ctx context.Context, b *level.Board) (solver.Analysis, flaw, error) {
	s := &g.settings
	a, err := solver.Analyze(ctx, b, s.options())
	switch grade := slices.Index(solver.Tiers(), a.Tier) - slices.Index(solver.Tiers(), s.Difficulty); {
	case err != nil || a.Status == solver.OverBudget:
		return a, overBudget, err
	case a.Status != solver.Solved:
		return a, unsolvable, nil
	case a.Par < s.MinPar:
		return a, parTooLow, nil
	case s.parMiss(a.Par) > 0:
		return a, parTooHigh, nil
	case s.Difficulty != "" && grade < 0:
		return a, tooEasy, nil
	case s.Difficulty != "" && grade > 0:
		return a, tooHard, nil
	case above(a.IdleCrates, 0):
		return a, idleCrate, nil
	case s.GameBudget == 0:
		return a, flawless, nil
	}
	_, status, err := solver.GameStates(ctx, b, solver.Options{Rules: s.Rules, Budget: s.GameBudget})
	if status != solver.Solved {
		return a, overGameBudget, err
	}
	return a, flawless, err
}

// critique looks for what would make a proven level dull to play.
func (c *climber) critique(b *level.Board, m solver.Measures) flaw {
	crates := c.settings.Crates
	switch {
	case below(m.Openings, 2):
		return oneOpening
	case floorOf(b).area()+1 < min(c.leastFloor, snugFloor(crates)*7/8):
		return cramped
	case crates >= c.plan.crates && below(m.Changes, c.plan.leastChanges):
		return tooShallow
	case crates > 1 && below(m.Weave, c.leastWeave()):
		return looselyWoven
	case below(m.Changes, crates+1) && below(m.AwayPushes, 1):
		return noIdea
	case crates > 1 && c.settings.MinPar == 0 && m.Changes != nil && above(m.Moves, mostMovesAChange**m.Changes):
		return longWalks
	case c.plan.mostMoves > 0 && c.settings.MinPar == 0 && above(m.Moves, c.plan.mostMoves*max(crates, 2)/2):
		return tooLong
	case crates > 1 && above(m.ForcedRun, longestForcedRun):
		return mechanical
	case crates > 1 && above(m.LatePct, mostLatePct):
		return lateTwist
	}
	return flawless
}

// leastWeave asks less of a level with more crates than the tier's own, since it has more ways to be split in two.
func (g *Generator) leastWeave() int {
	const inseparable = 3
	weave := g.plan.leastWeave
	return max(weave-max(g.settings.Crates-g.plan.crates, 0), min(weave, inseparable))
}

// A measure that is unknown is neither below nor above a limit.
func below(measure *int, limit int) bool { return measure != nil && *measure < limit }
func above(measure *int, limit int) bool { return measure != nil && *measure > limit }

// merit ranks levels that are all dull in some way: a choice of openings first, and then the most interleaving.
func merit(m solver.Measures) int {
	const choice = 1000
	merit := 0
	if above(m.Openings, 1) {
		merit = choice
	}
	if m.Weave != nil {
		merit += *m.Weave
	}
	return merit
}

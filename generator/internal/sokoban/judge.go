package sokoban

import (
	"context"
	"slices"

	"cratemill/generator/internal/look"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// standard is what a level must come up to. The zero value asks for no more than the settings do.
type standard struct {
	// tiers are those that it may grade at, or nil for any.
	tiers []solver.Tier
	// motifs must all be needed.
	motifs []solver.Motif
	// easierThan, if set, is a level whose par and difficulty it must stay below.
	easierThan *solver.Analysis

	// A level that misses any of the rest is dull, and is kept only if the slot finds nothing better.

	// polished asks for a choice of openings, an idea, and decisions all along the way.
	polished                            bool
	leastChanges, leastWeave, mostMoves int
	// onlyMotifs, if not nil, lists all the motifs that it may need.
	onlyMotifs []solver.Motif
	// lesson marks a short, small level with one idea.
	lesson bool
}

const (
	// mostMovesPerChange keeps par from growing by walks alone.
	mostMovesPerChange = 10
	longestForcedRun   = 10
	mostLatePct        = 15
)

// tightness says how closely to trim. A lead-up keeps the room that it teaches. Small rooms that are symmetric or have
// no island come in few shapes once they are trimmed, and would repeat.
func (a *attempt) tightness() int {
	switch {
	case a.easierThan != nil, a.rooms.Symmetry != nil && a.settings.Symmetry == "":
		return room.Untrimmed
	case a.rooms.Family == room.Hall:
		return room.Tightest - 1
	}
	return room.Tightest
}

// judge proves a finished board forward, trusting nothing that the search for it found, and offers it if it fits.
func (a *attempt) judge(ctx context.Context, b *level.Board) (found flaw, err error) {
	b, found, err = a.withoutIdleTiles(ctx, b)
	if err != nil || found != flawless {
		return a.drop(found), err
	}
	found = a.misfitOfLook(b)
	if found != flawless {
		return a.drop(found), nil
	}
	analysis, err := solver.Analyze(ctx, b, a.options())
	if err != nil {
		return overBudget, err
	}
	a.job.Searched += analysis.States
	found, err = a.misfitOfProof(ctx, b, analysis.Result)
	switch found {
	case flawless:
		found = a.misfitOfMeasures(analysis)
	case parTooLow, parTooHigh:
		const narrowly = 6
		miss := span{a.settings.MinPar, a.settings.MaxPar}.miss(analysis.Par)
		a.job.CameNear = a.job.CameNear || miss*narrowly <= analysis.Par && a.misfitOfMeasures(analysis) == flawless
	}
	if err != nil || found != flawless {
		return a.drop(found), err
	}
	found = a.dullness(b, analysis)
	a.offer(b, analysis, found, a.meritOf(b, analysis))
	return found, nil
}

func (a *attempt) misfitOfLook(b *level.Board) flaw {
	s, fussy := &a.settings, a.polished && a.given == nil && a.classic() && !a.rooms.Loose && !a.job.Trial
	switch {
	case fussy && room.Of(b).Area() < min(a.rooms.Floor, snugFloor(a.rooms.Crates))*4/5:
		return cramped
	case fussy && !a.rooms.Shows(b):
		return outOfStyle
	case !s.CleanStart && s.Goals == "":
		return flawless
	}
	switch traits := look.Of(b); {
	case s.CleanStart && !traits.CleanStart:
		return uncleanStart
	case s.Goals == goalsInFigure && !traits.Figure:
		return otherGoals
	case s.Goals == goalsScattered && traits.Figure && a.rooms.Crates-room.Spares(a.rooms.Tiles) > 2:
		return otherGoals
	}
	return flawless
}

func (a *attempt) misfitOfProof(ctx context.Context, b *level.Board, proof solver.Result) (flaw, error) {
	switch s := &a.settings; {
	case proof.Status == solver.OverBudget:
		return overBudget, nil
	case proof.Status != solver.Solved:
		return unsolvable, nil
	case proof.Par < max(s.MinPar, 1):
		return parTooLow, nil
	case s.MaxPar > 0 && proof.Par > s.MaxPar:
		return parTooHigh, nil
	case s.GameBudget > 0:
		count, status, err := solver.GameStates(ctx, b, solver.Options{Rules: s.Rules, Budget: s.GameBudget})
		a.job.Searched += count
		if status != solver.Solved {
			return overGameBudget, err
		}
	}
	return flawless, nil
}

func (s *standard) misfitOfMeasures(a solver.Analysis) flaw {
	grade := func(t solver.Tier) int { return slices.Index(solver.Tiers(), t) }
	switch {
	case s.tiers != nil && grade(a.Tier) < grade(s.tiers[0]):
		return tooEasy
	case s.tiers != nil && !slices.Contains(s.tiers, a.Tier):
		return tooHard
	case s.easierThan != nil && !isEasier(a, *s.easierThan):
		return tooHard
	case above(a.IdleCrates, 0):
		return idleCrate
	case missing(s.motifs, a.Motifs) > 0:
		return lacksMotif
	}
	return flawless
}

func isEasier(a, than solver.Analysis) bool {
	return a.Par < than.Par && a.Difficulty != nil && *a.Difficulty < *than.Difficulty
}

// missing counts the motifs that aren't among some others.
func missing(motifs, among []solver.Motif) (count int) {
	for _, motif := range motifs {
		if !slices.Contains(among, motif) {
			count++
		}
	}
	return count
}

// dullness looks for what would make a level that fits the settings less than was hoped for.
func (a *attempt) dullness(b *level.Board, m solver.Analysis) flaw {
	switch {
	case a.polished && below(m.Openings, 2):
		return oneOpening
	case a.settings.Like != nil && !a.lesson && !a.job.Trial && !a.settings.Like.Likes(b, m.Measures):
		return unliked
	case a.onlyMotifs != nil && missing(m.Motifs, a.onlyMotifs) > 0:
		return tooManyIdeas
	case !a.polished && a.par.miss(m.Par) > 0:
		return offTheRamp
	case a.polished && a.given == nil && a.rooms.Symmetry == nil && room.HasIdleNook(a.settings.Rules, b, m.Solution):
		return idleNook
	case a.polished && a.given == nil && len(a.rooms.Tiles) == 1 && a.rooms.Tiles[0].Sparse(b):
		return sparseTiles
	case a.polished:
		return a.roughness(m.Measures)
	}
	return flawless
}

func (a *attempt) roughness(m solver.Measures) flaw {
	crates, leastChanges, leastWeave := a.rooms.Crates, a.leastChanges, a.leastWeave
	if a.rooms.Family == room.Store {
		// Its crates go in one at a time, so it gets its difficulty from the way there.
		leastChanges, leastWeave = leastChanges*3/4, min(leastWeave, max(leastWeave*3/5, inseparable))
	}
	switch {
	case below(m.Changes, leastChanges):
		return tooShallow
	case below(m.Weave, leastWeave):
		return looselyWoven
	case below(m.Changes, crates+1) && below(m.AwayPushes, 1):
		return noIdea
	case a.mostMoves > 0 && above(m.Moves, a.mostMoves):
		return tooLong
	case m.Moves != nil && m.Changes != nil && a.walksTooMuch(*m.Moves, *m.Changes):
		return longWalks
	case crates == 1 || a.rooms.Family == room.Store: // bringing the crates in is bound to be plain work
	case above(m.ForcedRun, longestForcedRun):
		return mechanical
	case above(m.LatePct, mostLatePct):
		return lateTwist
	}
	return flawless
}

func (a *attempt) walksTooMuch(moves, changes int) bool {
	matters := a.polished && a.rooms.Crates > 1 && a.par.least == 0 && a.rooms.Family != room.Store
	return matters && moves > mostMovesPerChange*changes
}

// A measure that is unknown is neither below nor above a limit.
func below(measure *int, limit int) bool { return measure != nil && *measure < limit }
func above(measure *int, limit int) bool { return measure != nil && *measure > limit }

// meritOf ranks levels that are all dull in some way. One that teaches should have few other ideas, and then a par
// near the aim. Any other should suit the taste, then have a choice of openings, and then the most interleaving.
func (a *attempt) meritOf(b *level.Board, m solver.Analysis) (merit int) {
	const step = 1000
	if a.onlyMotifs != nil {
		return -step*missing(m.Motifs, a.onlyMotifs) - step/4*a.par.miss(m.Par)
	}
	if a.settings.Like != nil {
		merit = 2 * step * a.settings.Like.Score(b, m.Measures)
	}
	if above(m.Openings, 1) {
		merit += step
	}
	if m.Weave != nil {
		merit += *m.Weave
	}
	return merit
}

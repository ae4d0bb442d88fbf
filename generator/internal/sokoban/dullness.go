package sokoban

import (
	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/taste"
	"cratemill/level"
	"cratemill/solver"
)

// dullness looks for what would make a level that fits the settings less than was hoped for.
func (a *attempt) dullness(b *level.Board, m solver.Analysis) flaw {
	switch {
	case a.polished && below(m.Openings, 2):
		return oneOpening
	case a.settings.Like != nil && !a.lesson && !a.job.Trial && !a.settings.Like.Likes(a.example(b, m)):
		return unliked
	case a.onlyMotifs != nil && missing(m.Motifs, a.onlyMotifs) > 0:
		return tooManyIdeas
	case a.onlyNudges(b, m.Solution):
		return shortRuns
	case a.settings.Sketch != nil && a.touched(b, m.Solution) < leastTouchedPct:
		return huddled
	case a.beam > 0:
		return flawless // another try would take as long again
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

// onlyNudges reports whether a journey's solution has too short a stride. One push goes far if crates slide.
func (a *attempt) onlyNudges(b *level.Board, solution string) bool {
	if a.style != slot.Journey || a.settings.Rules.Slide {
		return false
	}
	play, _ := a.settings.Rules.Replay(b, solution)
	runs, pushes := look.Runs(a.settings.Rules, b, play)
	return 10*pushes < leastStride*runs
}

func (a *attempt) touched(b *level.Board, solution string) int {
	play, _ := a.settings.Rules.Replay(b, solution)
	return room.Touched(a.settings.Rules, b, play)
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
	case crates == 1 || a.rooms.Family == room.Store || a.mostMovesPerChange == journeyPace:
		// Bringing the crates a long way is bound to be plain work.
	case above(m.ForcedRun, longestForcedRun):
		return mechanical
	case above(m.LatePct, mostLatePct):
		return lateTwist
	}
	return flawless
}

func (a *attempt) walksTooMuch(moves, changes int) bool {
	matters := a.polished && a.rooms.Crates > 1 && a.par.least == 0 && a.rooms.Family != room.Store && a.beam == 0
	return matters && moves > a.mostMovesPerChange*changes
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
		merit = 2 * step * a.settings.Like.Score(a.example(b, m))
	}
	if above(m.Openings, 1) {
		merit += step
	}
	if a.settings.Sketch != nil {
		merit += 5 * min(a.touched(b, m.Solution), leastTouchedPct)
	}
	if m.Weave != nil {
		merit += *m.Weave
	}
	return merit
}

func (a *attempt) example(b *level.Board, m solver.Analysis) taste.Example {
	return taste.Example{Board: b, Measures: m.Measures, Style: string(a.style)}
}

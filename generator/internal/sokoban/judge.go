package sokoban

import (
	"context"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/solver"
)

// standard is what a level must come up to. The zero value asks for no more than the settings do.
type standard struct {
	// tiers are those that it may grade at, or nil for any.
	tiers []tier.Tier
	// motifs must all be needed.
	motifs []motif.Motif
	// easierThan, if set, is a level whose par and difficulty it must stay below.
	easierThan *solver.Analysis

	// A level that misses any of the rest is dull, and is kept only if the slot finds nothing better.

	// polished asks for a choice of openings, an idea, and decisions all along the way.
	polished                            bool
	leastChanges, leastWeave, mostMoves int
	// mostMovesPerChange keeps par from growing by walks alone.
	mostMovesPerChange int
	// onlyMotifs, if not nil, lists all the motifs that it may need.
	onlyMotifs []motif.Motif
	// lesson marks a short, small level with one idea.
	lesson bool
}

const (
	// knotPace is the most moves that a knot may take for each change of crate.
	knotPace = 10
	// leastTouchedPct is how much of a sketch's floor a solution should enter, and leastScreenPct of a full screen's.
	leastTouchedPct, leastScreenPct = 70, 80
	longestForcedRun                = 10
	mostLatePct                     = 15
)

// tightness says how closely to trim. A lead-up keeps the room that it teaches. Small rooms that are symmetric or have
// no island come in few shapes once they are trimmed, and would repeat.
func (a *attempt) tightness() int {
	switch {
	case a.easierThan != nil, a.rooms.Symmetry != nil && a.settings.Symmetry == "" && a.style != slot.Pattern:
		return room.Untrimmed
	case a.pares():
		return room.Bare
	case a.rooms.Family == room.Hall:
		return room.Snug - 1
	}
	return room.Snug
}

// judge proves a finished board forward, trusting nothing that the search for it found, and offers it if it fits.
// Some moves are known to win it, which only matters where it is too large for a proof.
func (a *attempt) judge(ctx context.Context, b *level.Board, known string) (found flaw, err error) {
	b, found, err = a.withoutIdleTiles(ctx, b)
	if err != nil || found != flawless {
		return a.drop(found), err
	}
	found = a.misfitOfLook(b)
	if found != flawless {
		return a.drop(found), nil
	}
	found = a.misfitOfPlay(b, known)
	if found != flawless {
		return a.drop(found), nil
	}
	opts := a.options()
	opts.Known = known
	analysis, err := solver.Analyze(ctx, b, opts)
	if err != nil {
		return overBudget, err
	}
	a.job.Searched += analysis.States
	found, err = a.misfitOfProof(ctx, b, analysis.Result)
	switch found {
	case flawless:
		found = a.misfitOfMeasures(analysis, a.given.CratesOnGoals())
	case parTooLow, parTooHigh:
		const narrowly = 6
		miss := span{a.settings.MinPar, a.settings.MaxPar}.miss(analysis.Par)
		if miss*narrowly <= analysis.Par && a.misfitOfMeasures(analysis, a.given.CratesOnGoals()) == flawless {
			a.job.CameNear = true
		}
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
	case !a.given.KeptIn(b):
		return unlikeSketch
	case a.style == slot.Journey && look.Haul(b) < leastHaul:
		return noStartInStyle
	case fussy && a.wish.spread && room.Of(b).Area() < a.floor.least*9/10:
		return cramped
	case fussy && room.Of(b).Area() < min(a.rooms.Floor, snugFloor(a.rooms.Crates))*4/5:
		return cramped
	case fussy && !a.rooms.Shows(b):
		return outOfShape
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

// misfitOfPlay judges a large level by a known solution, before the long search that will try for its par.
func (a *attempt) misfitOfPlay(b *level.Board, known string) flaw {
	if a.beam == 0 || a.given != nil || a.rooms.Loose || a.job.Trial {
		return flawless
	}
	play, _ := a.settings.Rules.Replay(b, known)
	runs, _ := look.Runs(a.settings.Rules, b, play)
	switch {
	case 2*runs < 3*a.rooms.Crates:
		return chore
	case room.Touched(a.settings.Rules, b, play) < leastScreenPct+4: // a shorter solution will enter less
		return cramped
	}
	return flawless
}

func (a *attempt) misfitOfProof(ctx context.Context, b *level.Board, proof solver.Result) (flaw, error) {
	switch s := &a.settings; {
	case proof.Status == solver.Solvable && s.GameBudget == 0 && proof.AtLeast >= s.MinPar &&
		(s.MaxPar == 0 || proof.Best <= s.MaxPar):
		return flawless, nil // whatever its par is, it fits
	case proof.Status == solver.OverBudget, proof.Status == solver.Solvable:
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

// misfitOfMeasures lets so many crates stay put. A level with no par has no tier, and fits any.
func (s *standard) misfitOfMeasures(a solver.Analysis, idleCrates int) flaw {
	grade := func(t tier.Tier) int { return slices.Index(tier.All(), t) }
	switch {
	case s.tiers != nil && a.Tier != "" && grade(a.Tier) < grade(s.tiers[0]):
		return tooEasy
	case s.tiers != nil && a.Tier != "" && !slices.Contains(s.tiers, a.Tier):
		return tooHard
	case s.easierThan != nil && !isEasier(a, *s.easierThan):
		return tooHard
	case above(a.IdleCrates, idleCrates):
		return idleCrate
	case missing(s.motifs, a.Motifs) > 0:
		return lacksMotif
	case s.lesson && s.motifs != nil && missing(a.Motifs, s.motifs) > 1:
		return tooManyIdeas
	}
	return flawless
}

func isEasier(a, than solver.Analysis) bool {
	return a.Par < than.Par && a.Difficulty != nil && *a.Difficulty < *than.Difficulty
}

// missing counts the motifs that aren't among some others.
func missing(motifs, among []motif.Motif) (count int) {
	for _, m := range motifs {
		if !slices.Contains(among, m) {
			count++
		}
	}
	return count
}

package generator

import (
	"context"
	"fmt"

	"cratemill/generator/internal/room"
	"cratemill/solver"
)

// trialSearch is how many positions a trial may store in all, which takes a few seconds.
const trialSearch = 10_000_000

// inDoubt reports whether the settings hinder a tier in any way.
func (g *Generator) inDoubt() bool {
	const ampleFloor = 25
	s, t := &g.settings, tiers[g.settings.Difficulty]
	if s.Plain || s.Vary != nil && s.Difficulty == "" {
		return false
	}
	filtered := s.MaxPar > 0 || s.MinPar > 0 || s.GameBudget > 0 || s.Budget < backwardBudget || len(s.Motifs) > 0
	hampered := s.Rules.Slide || g.given != nil || len(s.Tiles) > 1 && s.Ramp == 0
	oddCrates := s.Crates < t.usualCrates || s.Difficulty == solver.Easy && s.Crates > 2*t.usualCrates
	return filtered || hampered || oddCrates || g.space < max(ampleFloor, floorACrate*s.Crates, 2*t.leastFloor)+room.SpecialCells(g.kinds)
}

// trial is one slot under some seeds of its own, so that what they show depends on the settings alone.
type trial struct {
	found, failed, searched int
	dropped                 map[string]int
	cameNear                bool
}

// try runs slots until that is enough, or the search allowed is spent. A ramp is tried at its top.
func (g *Generator) try(ctx context.Context, enough func(trial) bool) (trial, error) {
	t, anyTaste := trial{dropped: map[string]int{}}, *g
	anyTaste.settings.Like = nil
	for seed := uint64(0); !enough(t) && t.searched < trialSearch; seed++ {
		a := anyTaste.newAttempt(seed, max(g.settings.Ramp-1, 0))
		a.mostSearched, a.anyWillDo = trialSearch-t.searched, true
		if err := a.run(ctx); err != nil {
			return t, err
		}
		for reason, count := range a.outcome.Dropped {
			t.dropped[reason] += count
		}
		t.cameNear = t.cameNear || a.cameNear
		if t.searched += a.searched; a.outcome.Board != nil {
			t.found++
		} else if t.searched < trialSearch {
			t.failed++
		}
	}
	return t, nil
}

// oftenSucceeds reports whether about half the slots, or more, can be expected to give a level.
func (g *Generator) oftenSucceeds(ctx context.Context) (bool, error) {
	const half = 2
	if !g.inDoubt() {
		return true, nil
	}
	t, err := g.try(ctx, func(t trial) bool { return t.found == half || t.failed > half })
	return t.failed <= half && (t.found > 0 || t.failed == 0), err
}

// refuseIfHopeless fails if a trial finds no level, unless it may only have been too short. A search that has yet to
// get deep enough can be slow and still succeed, but not one that keeps overshooting or stays far from the par.
func (g *Generator) refuseIfHopeless(ctx context.Context) error {
	const mostFailed = 16
	if !g.inDoubt() {
		return nil
	}
	t, err := g.try(ctx, func(t trial) bool { return t.found > 0 || t.failed == mostFailed })
	if err != nil || t.found > 0 {
		return err
	}
	overshoots := []flaw{tooHard, overGameBudget, overBudget}
	if g.settings.Difficulty == solver.Easy || g.settings.Room != nil {
		overshoots = append(overshoots, idleCrate, tooVast) // a longer climb would only end in a harder level, or the same room
	}
	overshot := isAmong(commonest(t.dropped), overshoots)
	boundsPar := g.settings.MinPar > 0 || g.settings.MaxPar > 0
	if t.failed < mostFailed/4 && (t.cameNear || !overshot && !boundsPar) {
		return nil
	}
	if g.settings.LeadUp != nil {
		return fmt.Errorf("this room has no simpler level that needs %v: the level may be too simple to lead up to\n"+
			"Try another --motif of the level's, or a harder level", g.settings.Motifs)
	}
	return fmt.Errorf("a trial found no level to fit these settings%s", g.Explain(t.dropped))
}

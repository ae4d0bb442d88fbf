// Package generator makes Sokoban levels, and proves each one before handing it over.
//
// It builds a room, sets the crates on their goals, and searches backward to see how deep a start the room allows. It
// then changes walls and goals, keeping each change that does no harm, until the start is deep enough for the tier
// asked for. Last it trims and crops the room, and has the solver prove and grade the finished board afresh.
package generator

import (
	"cmp"
	"context"

	"cratemill/solver"
)

// Version changes whenever the same seed and settings would give other levels.
const Version = 1

// Generator makes levels to fixed settings. Goroutines may share it.
type Generator struct {
	settings Settings
	plan     tierPlan
	site     site
}

// New returns a generator, or the reason why the settings can't work. Where they name no difficulty and it isn't
// plain that they can reach medium, it tries a few slots to find out, which may take a moment.
func New(ctx context.Context, s Settings) (*Generator, error) {
	if s.Difficulty != "" {
		return newForTier(s)
	}
	s.Difficulty = solver.Medium
	if g, err := newForTier(s); err == nil {
		if reaches, err := g.reachesTier(ctx); reaches || err != nil {
			return g, err
		}
	}
	s.Difficulty = solver.Easy
	return newForTier(s)
}

func newForTier(s Settings) (*Generator, error) {
	if s.Symmetry == "none" {
		s.Symmetry = ""
	}
	if err := s.checkFields(); err != nil {
		return nil, err
	}
	g := &Generator{plan: tierPlans[s.Difficulty]}
	s.Budget = cmp.Or(s.Budget, solver.DefaultBudget)
	floor := 0
	if s.Room == nil {
		side := g.plan.side
		for side < largestSide && (side-2)*(side-2) < 3*snugFloor(s.Crates)/2 {
			side++
		}
		s.Width, s.Height = cmp.Or(s.Width, side), cmp.Or(s.Height, side)
		g.site.base, floor = solidDraft(s.Width, s.Height), (s.Width-2)*(s.Height-2)
	} else {
		var err error
		if g.site.base, g.site.walls, err = readRoom(s.Room); err != nil {
			return nil, err
		}
		floor = g.site.base.area()
	}
	if s.Crates == 0 {
		s.Crates = max(min(g.plan.crates, floor/floorACrate), 1)
	}
	g.site.crates, g.site.symmetry = s.Crates, symmetries[s.Symmetry]
	if g.site.leastPar = s.MinPar; s.Crates == 1 && s.MaxPar == 0 {
		// One crate never changes hands, so there is nothing to climb on but par.
		g.site.leastPar = max(s.MinPar, min(floor/2, loneCratePar))
	}
	if err := s.checkFit(floor, g.plan); err != nil {
		return nil, err
	}
	g.settings = s
	return g, nil
}

const (
	// floorACrate is the floor that each crate gets, at the least, when the number of crates is left to the generator.
	floorACrate  = 4
	loneCratePar = 28
)

// reachesTier reports whether about half the slots, or more, can be expected to give a level of the generator's tier.
func (g *Generator) reachesTier(ctx context.Context) (bool, error) {
	const ampleFloor, probes = 25, 4
	s := g.settings
	if !s.Rules.Slide && s.Crates >= g.plan.crates && (s.Width-2)*(s.Height-2) >= max(ampleFloor, floorACrate*s.Crates) &&
		s.Room == nil && s.MaxPar == 0 && s.GameBudget == 0 {
		return true, nil
	}
	found := 0
	for slot := 0; slot < probes && found < probes/2; slot++ {
		outcome, err := g.Slot(ctx, 0, slot)
		if err != nil {
			return false, err
		}
		if outcome.Board != nil {
			found++
		}
	}
	return found == probes/2, nil
}

// Settings returns the settings in force, with the defaults filled in.
func (g *Generator) Settings() Settings { return g.settings }

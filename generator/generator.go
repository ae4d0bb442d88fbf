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
	plan := tierPlans[s.Difficulty]
	s.Budget = cmp.Or(s.Budget, solver.DefaultBudget)
	site := site{symmetry: symmetries[s.Symmetry]}
	var floor int
	if s.Room == nil {
		s.Width, s.Height = cmp.Or(s.Width, plan.sideFor(s.Crates)), cmp.Or(s.Height, plan.sideFor(s.Crates))
		site.base = solidDraft(s.Width, s.Height)
		floor = site.base.space()
	} else {
		var err error
		if site.base, site.walls, err = readRoom(s.Room); err != nil {
			return nil, err
		}
		floor = site.base.area()
	}
	s.Crates = cmp.Or(s.Crates, max(min(plan.crates, floor/floorACrate), 1))
	if err := s.checkFit(floor, plan); err != nil {
		return nil, err
	}
	site.crates, site.leastPar = s.Crates, s.MinPar
	if s.Crates == 1 && s.MaxPar == 0 {
		// One crate never changes hands, so there is nothing to climb on but par.
		site.leastPar = max(s.MinPar, min(floor/2, loneCratePar))
	}
	return &Generator{s, plan, site}, nil
}

const (
	// floorACrate is the floor that each crate gets, at the least, when the number of crates is left to the generator.
	floorACrate = 4
	// loneCratePar is the par aimed at with one crate, where there is room for it.
	loneCratePar = 28
)

// reachesTier reports whether about half the slots, or more, can be expected to give a level of the generator's tier.
func (g *Generator) reachesTier(ctx context.Context) (bool, error) {
	const ampleFloor, probes = 25, 4
	s := &g.settings
	unhindered := !s.Rules.Slide && s.Room == nil && s.MaxPar == 0 && s.GameBudget == 0
	if unhindered && s.Crates >= g.plan.crates && g.site.base.space() >= max(ampleFloor, floorACrate*s.Crates) {
		return true, nil
	}
	found, failed := 0, 0
	for slot := 0; found < probes/2 && failed <= probes/2; slot++ {
		outcome, err := g.Slot(ctx, 0, slot)
		if err != nil {
			return false, err
		}
		if outcome.Board != nil {
			found++
		} else {
			failed++
		}
	}
	return found == probes/2, nil
}

// Settings returns the settings in force, with the defaults filled in.
func (g *Generator) Settings() Settings { return g.settings }

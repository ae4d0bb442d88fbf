// Package generator makes Sokoban levels, and proves each one before handing it over.
//
// Each slot of a run gets a brief: a style of room, a depth to aim at and a standard to meet. The generator builds such
// a room, sets the crates on their goals, and searches backward to see how deep a start the room allows. It then
// changes walls and goals, keeping each change that does no harm, until the start is deep enough. Last it trims and
// crops the room, and has the solver prove and grade the finished board afresh.
package generator

import (
	"cmp"
	"context"
	"slices"

	"cratemill/generator/internal/room"
	"cratemill/solver"
)

// Version changes whenever the same seed and settings would give other levels.
const Version = 2

// Generator makes levels to fixed settings. Goroutines may share it.
type Generator struct {
	settings Settings
	kinds    []room.Kind
	// given is a designer's room, or that of an original. Without one, space is the cells that a new room may take.
	given *room.Given
	space int
	// original is set for lead-ups and variations.
	original *original
}

// New returns a generator, or the reason why the settings can't work. Where that is in doubt it tries a few slots to
// find out, which may take a few seconds.
func New(ctx context.Context, s Settings) (*Generator, error) {
	if err := s.checkFields(); err != nil {
		return nil, err
	}
	if s.Difficulty == "" && !s.Plain && s.original() == nil {
		s.Difficulty = solver.Medium
		if g, err := withDefaults(ctx, s); err == nil {
			if reaches, err := g.oftenSucceeds(ctx); reaches || err != nil {
				return g, err
			}
		}
		s.Difficulty = solver.Easy
	}
	g, err := withDefaults(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := g.refuseIfHopeless(ctx); err != nil {
		return nil, err
	}
	return g, nil
}

// floorACrate is the floor that each crate gets, at the least, when the number of crates is left to the generator.
const floorACrate = 4

func withDefaults(ctx context.Context, settings Settings) (g *Generator, err error) {
	g = &Generator{settings: settings.normalized()}
	s, t := &g.settings, tiers[cmp.Or(settings.Difficulty, solver.Medium)]
	if g.kinds, err = room.ParseKinds(s.Tiles); err != nil {
		return nil, err
	}
	switch fewest := room.FewestCrates(g.kinds); {
	case s.original() != nil:
		err = g.studyOriginal(ctx)
	case s.Room != nil:
		g.given, err = room.Read(s.Room)
	default:
		side := t.sideFor(cmp.Or(s.Crates, max(fewest, t.usualCrates)), room.SpecialCells(g.kinds))
		s.Width, s.Height = cmp.Or(s.Width, side), cmp.Or(s.Height, side)
		g.space = (s.Width - 2) * (s.Height - 2)
	}
	if err != nil {
		return nil, err
	}
	if g.given != nil {
		g.space = g.given.Area()
	}
	if s.Crates == 0 {
		spares := room.Spares(g.kinds)
		if len(g.kinds) > mostKinds && s.Ramp == 0 {
			spares = min(spares, 1) // few levels will have both a hole and a pit
		}
		s.Crates = max(min(t.usualCrates+spares, g.space/floorACrate), room.FewestCrates(g.kinds))
		if s.Goals == goalsScattered {
			s.Crates = max(s.Crates, 3+room.Spares(g.kinds))
		}
	}
	return g, g.checkFit(g.space)
}

// normalized gives one spelling to settings that mean the same, so that a run can be told by them.
func (s Settings) normalized() Settings {
	s.Budget = cmp.Or(s.Budget, solver.DefaultBudget)
	if s.Goals == goalsMixed {
		s.Goals = ""
	}
	if s.Symmetry == noSymmetry {
		s.Symmetry = ""
	}
	asked, tiles := s.Motifs, s.Tiles
	s.Motifs, s.Tiles = nil, nil
	for _, motif := range solver.Motifs() {
		if slices.Contains(asked, motif) {
			s.Motifs = append(s.Motifs, motif)
		}
	}
	order := TileKinds()
	if s.Ramp > 0 {
		order = tiles // which is that of the lessons
	}
	for _, kind := range order {
		if slices.Contains(tiles, kind) && !slices.Contains(s.Tiles, kind) {
			s.Tiles = append(s.Tiles, kind)
		}
	}
	return s
}

// Settings returns the settings in force, with the defaults filled in.
func (g *Generator) Settings() Settings { return g.settings }

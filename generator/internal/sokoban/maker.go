// Package sokoban makes Sokoban levels.
//
// Each slot gets a brief: a style of room, a depth to aim at and a standard to meet. The maker builds such a room, sets
// the crates on their goals, and searches backward to see how deep a start the room allows. It then changes walls and
// goals, keeping each change that does no harm, until the start is deep enough. Last it trims and crops the room, and
// has the solver prove and grade the finished board afresh.
package sokoban

import (
	"cmp"
	"context"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/solver"
)

// Maker is the [slot.Maker] of Sokoban.
type Maker struct {
	settings slot.Settings
	kinds    []room.Kind
	// given is a designer's room, or that of an original. Without one, space is the cells that a new room may take.
	given *room.Given
	space int
	// original is set for lead-ups and variations.
	original *original
}

// floorPerCrate is the floor that each crate gets, at the least, when the number of crates is left to the generator.
const floorPerCrate = 4

// New fills in the defaults, and refuses settings that no level can meet.
func New(ctx context.Context, settings slot.Settings) (m *Maker, err error) {
	if err := checkFields(&settings); err != nil {
		return nil, err
	}
	m = &Maker{settings: normalized(settings)}
	s, t := &m.settings, tiers[cmp.Or(settings.Difficulty, solver.Medium)]
	m.kinds, err = room.ParseKinds(s.Tiles)
	if err != nil {
		return nil, err
	}
	switch fewest := room.FewestCrates(m.kinds); {
	case s.Original() != nil:
		err = m.studyOriginal(ctx)
	case s.Room != nil:
		m.given, err = room.Read(s.Room)
	default:
		side := t.sideFor(cmp.Or(s.Crates, max(fewest, t.usualCrates)), room.SpecialCells(m.kinds))
		s.Width, s.Height = cmp.Or(s.Width, side), cmp.Or(s.Height, side)
		m.space = (s.Width - 2) * (s.Height - 2)
	}
	if err != nil {
		return nil, err
	}
	if m.given != nil {
		m.space = m.given.Area()
	}
	if s.Crates == 0 {
		spares := room.Spares(m.kinds)
		if len(m.kinds) > mostKinds && s.Ramp == 0 {
			spares = min(spares, 1) // few levels will have both a hole and a pit
		}
		s.Crates = max(min(t.usualCrates+spares, m.space/floorPerCrate), room.FewestCrates(m.kinds))
		if s.Goals == goalsScattered {
			s.Crates = max(s.Crates, 3+room.Spares(m.kinds))
		}
	}
	return m, m.checkFit(m.space)
}

// normalized gives one spelling to settings that mean the same, so that a run can be told by them.
func normalized(s slot.Settings) slot.Settings {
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
	order := room.KindNames()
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
func (m *Maker) Settings() slot.Settings { return m.settings }

func (m *Maker) options() solver.Options {
	return solver.Options{Rules: m.settings.Rules, Budget: m.settings.Budget}
}

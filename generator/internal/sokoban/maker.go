// Package sokoban makes Sokoban levels.
//
// Each slot gets a brief: a style, a plan for the room, a depth to aim at and a standard to meet. The maker builds such
// a room, sets the crates on their goals, and searches backward to see how deep a start the room allows. It then
// changes walls and goals, keeping each change that does no harm, until the start is deep enough. Last it trims and
// crops the room, and has the solver prove and grade the finished board afresh.
package sokoban

import (
	"cmp"
	"context"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/solver"
)

// Maker is the [slot.Maker] of Sokoban.
type Maker struct {
	settings slot.Settings
	kinds    []room.Kind
	// given is a designer's room, or that of an original. Without one, space is the cells that a new room may take.
	given *room.Given
	space int
	// width and height bound a new room, and knotSpace is the part of that from which a knot takes its floor.
	width, height, knotSpace int
	// crates is that of the settings, or where they leave it to vary, the usual number.
	crates int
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
	s := &m.settings
	m.kinds, err = room.ParseKinds(s.Tiles)
	switch {
	case err != nil:
	case s.Original() != nil:
		err = m.studyOriginal(ctx)
	case s.Room != nil:
		err = m.readRoom()
	case s.Sketch != nil:
		err = m.readSketch()
	default:
		m.chooseSize()
	}
	if err != nil {
		return nil, err
	}
	if m.given != nil {
		m.space = m.given.Area()
		m.knotSpace = m.space
	}
	m.chooseCrates()
	return m, m.checkFit(m.space)
}

// tier returns the tier to aim at.
func (m *Maker) tier() tier.Tier { return cmp.Or(m.settings.Difficulty, tier.Medium) }

// varies reports whether the size and the crates differ from level to level, where the settings leave them open.
func (m *Maker) varies() bool { return m.settings.Style != slot.Knot && !m.settings.Plain }

func (m *Maker) chooseSize() {
	const wider, taller = 6, 3
	s, t := &m.settings, recipes[m.tier()]
	side := t.sideFor(cmp.Or(s.Crates, max(room.FewestCrates(m.kinds), t.usualCrates)), room.SpecialCells(m.kinds))
	m.width, m.height = cmp.Or(s.Width, side), cmp.Or(s.Height, side)
	m.knotSpace = (m.width - 2) * (m.height - 2)
	if m.varies() && s.Width == 0 && s.Height == 0 {
		m.width, m.height = side+wider, side+taller
	} else {
		s.Width, s.Height = m.width, m.height
	}
	m.space = (m.width - 2) * (m.height - 2)
}

func (m *Maker) chooseCrates() {
	const screenPerCrate = 18
	s := &m.settings
	spares := room.Spares(m.kinds)
	if len(m.kinds) > mostKinds && s.Ramp == 0 {
		spares = min(spares, 1) // few levels will have both a hole and a pit
	}
	usual := max(min(recipes[m.tier()].usualCrates+spares, m.space/floorPerCrate), room.FewestCrates(m.kinds))
	if s.Goals == goalsScattered {
		usual = max(usual, 3+room.Spares(m.kinds))
	}
	if s.FillsSize() && s.Style == slot.Journey {
		usual = max(usual, min(m.space/screenPerCrate, mostCrates))
	}
	m.crates = cmp.Or(s.Crates, usual)
	// Tiles and rules that multiply the positions make more crates too slow.
	if !m.varies() || s.Style == slot.Journey || m.given != nil || s.Ramp > 0 || s.Goals == goalsScattered ||
		s.Tiles != nil || s.Rules.Pull || s.Rules.Slide || s.Rules.Chain > 1 {
		s.Crates = m.crates
	}
}

// normalized gives one spelling to settings that mean the same, so that a run can be told by them.
func normalized(s slot.Settings) slot.Settings {
	s.Budget = cmp.Or(s.Budget, solver.DefaultBudget)
	if s.Style == slot.Mixed || s.Plain {
		s.Style = ""
	}
	if s.Goals == goalsMixed {
		s.Goals = ""
	}
	if s.Symmetry == noSymmetry {
		s.Symmetry = ""
	}
	asked, tiles := s.Motifs, s.Tiles
	s.Motifs, s.Tiles = nil, nil
	for _, m := range motif.All() {
		if slices.Contains(asked, m) {
			s.Motifs = append(s.Motifs, m)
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
	return solver.Options{Rules: m.settings.Rules, Budget: m.settings.Budget, Bounds: m.settings.Bounds}
}

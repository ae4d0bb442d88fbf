package room

import (
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
)

// The boards made here may have crates to spare, so they are solved under these rules.
func lenient(rules level.Rules) level.Rules {
	rules.SpareCrates = true
	return rules
}

// Without returns a board with all the tiles of a kind turned into plain floor, or all colours into none, and the
// rules under which to solve that.
func (k Kind) Without(b *level.Board, rules level.Rules) (*level.Board, level.Rules, error) {
	plainer, err := edited(b, lenient(rules), func(_ level.Cell, s *tile.Square) {
		switch {
		case k.isColor():
			uncolor(s, s.Color)
			uncolor(s, s.Label)
		case s.Ground == k.ground, k.ground == tile.GroundDoor && s.Ground == tile.GroundPlate,
			k.ground == tile.GroundIce && s.Ground == tile.GroundCrateIce:
			flatten(s)
		}
	})
	return plainer, lenient(rules), err
}

// Plainer takes away each special tile of a level in turn, and each colour, and keeps the changes that are harmless.
func Plainer(b *level.Board, rules level.Rules, harmless func(*level.Board) bool) *level.Board {
	var edits []func(level.Cell, *tile.Square)
	for y, row := range b.Squares() {
		for x, square := range row {
			if square.Ground > tile.GroundGoal {
				edits = append(edits, func(c level.Cell, s *tile.Square) {
					if c == (level.Cell{X: x, Y: y}) {
						flatten(s)
					}
				})
			}
		}
	}
	for _, color := range b.Colors() {
		edits = append(edits, func(_ level.Cell, s *tile.Square) { uncolor(s, color) })
	}
	for _, edit := range edits {
		// An edit may leave no level, as where a door loses its plate.
		if plainer, err := edited(b, rules, edit); err == nil && harmless(plainer) {
			b = plainer
		}
	}
	return b
}

func flatten(s *tile.Square) { s.Ground, s.Dir, s.Label = tile.GroundFloor, 0, "" }

func uncolor(s *tile.Square, color string) {
	if s.Color == color {
		s.Color = ""
	}
	if s.Ground == tile.GroundGoal && s.Label == color {
		s.Label = ""
	}
}

func edited(b *level.Board, rules level.Rules, edit func(level.Cell, *tile.Square)) (*level.Board, error) {
	rows := b.Squares()
	for y, row := range rows {
		for x := range row {
			edit(level.Cell{X: x, Y: y}, &row[x])
		}
	}
	return newBoard(rules, rows)
}

// Uses counts the moves of a play that put a kind of tile to its own use: a crate that slides, one that falls into a
// pit, a way over a hole once it is filled, or else a piece that enters the tile. Colours are in use all the time.
func (k Kind) Uses(rules level.Rules, b *level.Board, play level.Play) (uses int) {
	is := func(c level.Cell) bool {
		ground := b.Square(c).Ground
		return ground == k.ground || k.ground == tile.GroundIce && ground == tile.GroundCrateIce
	}
	for motion := range motions(rules, b, play) {
		var crate []level.Cell
		if len(motion.Crates) > 0 {
			crate = motion.Crates[0][1:]
		}
		used := k.isColor() || slices.ContainsFunc(motion.Player[1:], is)
		switch k.ground {
		case tile.GroundIce:
			used = len(crate) > 1
		case tile.GroundPit:
			used = motion.Fell && is(crate[len(crate)-1])
		}
		if used {
			uses++
		}
	}
	return uses
}

// Slippery reports whether the kind is ice.
func (k Kind) Slippery() bool { return k.ground == tile.GroundIce }

// Sparse reports whether a level has fewer than half the cells of a kind that a new room has at the least.
func (k Kind) Sparse(b *level.Board) bool {
	cells := slices.DeleteFunc(slices.Concat(b.Squares()...), func(s tile.Square) bool { return s.Ground != k.ground })
	return 2*len(cells) < k.fewest
}

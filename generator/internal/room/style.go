package room

import (
	"slices"

	"cratemill/generator/internal/look"
	"cratemill/level"
)

// Family is a kind of room. A family is a test that the walls pass, so the climb can keep a room within it.
type Family int

// The families.
const (
	// Yard is one space with an island or two.
	Yard Family = iota
	// Hall has no island.
	Hall
	// Chambers has a doorway that is the only way between two parts.
	Chambers
	// Store has all its goals behind one doorway.
	Store
)

// Style is how a room is to look.
type Style struct {
	Family   Family
	Symmetry Symmetry
	Goals    Figure
	// Islands is the most that there may be.
	Islands int
	// Tiles are the kinds of special tile to build with.
	Tiles []Kind
	// Loose lets the walls be as ragged, and the islands as many, as depth calls for.
	Loose bool
}

// StyleOf returns the style that keeps a room like that of a board.
func StyleOf(b *level.Board) Style {
	d := Of(b)
	style, goals := Style{Islands: d.outline().Islands, Tiles: KindsOf(b)}, d.find(d.isGoal)
	for _, figure := range [...]Figure{Pattern, Cluster, Row} {
		if figure.holds(d, goals) {
			style.Goals = figure
		}
	}
	if style.Islands == 0 {
		style.Family = Hall
	}
	return style
}

// blemishes counts the ways in which a room's walls fall short of a style.
type blemishes struct{ halls, corners, islands, deadEnds, doorway int }

func (b blemishes) sum() int { return b.halls + b.corners + b.islands + b.deadEnds + b.doorway }

// within reports whether none of the blemishes is worse than in another room.
func (b blemishes) within(other blemishes) bool {
	return b.halls <= other.halls && b.corners <= other.corners && b.islands <= other.islands &&
		b.deadEnds <= other.deadEnds && b.doorway <= other.doorway
}

var K = [16]int{38, 10, 2, 4, 45, 1, 2}

// wallBlemishes leaves out the doorway, which costs the most to find. The limits are those of hand-made rooms of the
// same size: wide halls let the crates pass each other and are slow to search, and ragged walls look like noise.
func (s Style) wallBlemishes(d Draft, o look.Outline) (b blemishes) {
	b.halls = max(o.Squares-max(4, o.Floor*K[0]/100), 0)
	if s.Family == Hall {
		b.halls = max(o.Squares-max(4, o.Floor*K[4]/100), 0)
	}
	// A dead end is of no use in play, but one may be the beginning of a corridor.
	b.deadEnds = max(d.deadEnds()-1-len(s.Symmetry), 0)
	if !s.Loose {
		b.corners = max(o.Corners-max(K[1], K[2]+o.Floor*2/3), 0) / 2
		b.islands = max(o.Islands-s.Islands, 0)
	}
	return b
}

func (s Style) blemishes(d Draft) blemishes {
	b := s.wallBlemishes(d, d.outline())
	b.doorway = s.missingDoorway(d)
	return b
}

func (s Style) missingDoorway(d Draft) int {
	switch {
	case s.Family == Chambers:
		return max(K[6]-d.corridors(), 0)
	case s.Family == Store && s.beyondDoorway(d) == nil:
		return 1
	}
	return 0
}

// beyondDoorway returns the part of a room that the family's doorway cuts off from the first goal, or nil if there is
// no such doorway.
func (s Style) beyondDoorway(d Draft) []int {
	area, goals := d.Area(), d.find(d.isGoal)
	for cell := range d.tiles {
		step, isNeck := d.neck(cell)
		if !isNeck {
			continue
		}
		part := d.flood(cell+step, cell)
		if len(part) == area-1 {
			continue
		}
		if slices.Contains(part, goals[0]) {
			part = d.flood(cell-step, cell)
		}
		rest, hasGoal := area-1-len(part), slices.ContainsFunc(goals, func(goal int) bool { return slices.Contains(part, goal) })
		if !hasGoal && rest < len(part) && rest >= len(goals)-1 {
			return part
		}
	}
	return nil
}

// Misplaced returns a function that counts how many more of some crates should lie beyond the family's doorway, or nil
// if the family has none. Without them there, the doorway would play no part.
func (s Style) Misplaced(d Draft) func(crates []level.Cell) int {
	if s.Family != Store {
		return nil
	}
	beyond := s.beyondDoorway(d)
	return func(crates []level.Cell) int {
		wanted := 1
		if s.Family == Store {
			wanted = len(crates) - K[5]
		}
		for _, crate := range crates {
			if slices.Contains(beyond, d.number(crate)) {
				wanted--
			}
		}
		return max(wanted, 0)
	}
}

// corridors counts the necks that lead on to another.
func (d Draft) corridors() (count int) {
	for cell := range d.tiles {
		if step, ok := d.neck(cell); ok {
			_, before := d.neck(cell - step)
			_, after := d.neck(cell + step)
			if before || after {
				count++
			}
		}
	}
	return count
}

// neck reports whether a cell is floor between two walls, and gives the step that leads through it.
func (d Draft) neck(cell int) (step int, ok bool) {
	if !d.isFloor(cell) {
		return 0, false
	}
	left, right, above, below := d.isFloor(cell-1), d.isFloor(cell+1), d.isFloor(cell-d.width), d.isFloor(cell+d.width)
	if step = 1; above {
		step = d.width
	}
	return step, left == right && above == below && left != above
}

// deadEnds counts the cells, other than goals, that have one way out.
func (d Draft) deadEnds() (count int) {
	for cell, tile := range d.tiles {
		if tile == level.Floor && d.exits(cell) < 2 {
			count++
		}
	}
	return count
}

// Shows reports whether a finished board still has what makes the style, which trimming may have taken away.
func (s Style) Shows(b *level.Board) bool {
	d := Of(b)
	return s.missingDoorway(d) == 0 && (s.Loose || d.outline().Islands <= s.Islands)
}

package room

import (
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
	// Chambers has a corridor between its open parts.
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

// Hauls reports whether crates travel from one part of the room to another, which takes more floor.
func (s Style) Hauls() bool { return s.Family == Store || s.Family == Chambers }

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

// blemishes counts the ways in which a room's outline falls short of a style.
type blemishes struct{ squares, corners, islands int }

func (b blemishes) sum() int { return b.squares + b.corners + b.islands }

// within reports whether none of the blemishes is worse than in another room.
func (b blemishes) within(other blemishes) bool {
	return b.squares <= other.squares && b.corners <= other.corners && b.islands <= other.islands
}

// wallBlemishes holds an outline to about what hand-made rooms of its size have. Wide open floor lets the crates pass
// each other and is slow to search, and ragged walls look like noise.
func (s Style) wallBlemishes(o look.Outline) (b blemishes) {
	const fewSquares, fewCorners, leastForIsland = 4, 10, 18
	openPct := 38
	if s.Family == Hall || Slow(s.Tiles) {
		openPct = 45
	}
	b.squares = max(o.Squares-max(fewSquares, o.Floor*openPct/100), 0)
	if !s.Loose {
		// Corners that mirror each other make a pattern, so there may be more of them.
		b.corners = max(o.Corners-max(fewCorners, 4+o.Floor*2/3+4*len(s.Symmetry)), 0) / 2
		lacksIsland := s.Family == Yard && o.Islands == 0 && s.Islands > 0 && o.Floor >= leastForIsland
		b.islands = max(o.Islands-s.Islands, oneIf(lacksIsland))
	}
	return b
}

// mostDeadEnds allows one and its images. It is of no use in play, but may be the beginning of a corridor.
func (s Style) mostDeadEnds() int { return 1 + len(s.Symmetry) }

// faults counts all that keeps a draft from the style.
func (s Style) faults(d Draft) int {
	return s.wallBlemishes(d.outline()).sum() + max(d.deadEnds()-s.mostDeadEnds(), 0) + s.missingDoorway(d)
}

// missingDoorway counts the narrow ways that the family calls for and the draft lacks, and its doors that stand in
// none.
func (s Style) missingDoorway(d Draft) (missing int) {
	const corridor = 2
	switch s.Family {
	case Chambers:
		missing = max(corridor-d.corridors(), 0)
	case Store:
		missing = oneIf(!d.hasStore())
	}
	for cell := 0; d.specials != nil && cell < len(d.tiles); cell++ {
		if _, isNeck := d.neck(cell); !isNeck && d.square(cell).Ground == level.GroundDoor {
			missing++
		}
	}
	return missing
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
func (d *Draft) neck(cell int) (step int, ok bool) {
	if !d.isFloor(cell) {
		return 0, false
	}
	left, right, above, below := d.isFloor(cell-1), d.isFloor(cell+1), d.isFloor(cell-d.width), d.isFloor(cell+d.width)
	step = 1
	if above {
		step = d.width
	}
	return step, left == right && above == below && left != above
}

// deadEnds counts the cells, other than goals, that have one way out.
func (d *Draft) deadEnds() (count int) {
	for cell, tile := range d.tiles {
		if tile == level.Floor {
			count += oneIf(d.exits(cell) < 2)
		}
	}
	return count
}

// Shows reports whether a finished board still has what makes the style, which trimming may have taken away.
func (s Style) Shows(b *level.Board) bool {
	d := Of(b)
	return s.missingDoorway(d) == 0 && (s.Loose || d.outline().Islands <= s.Islands)
}

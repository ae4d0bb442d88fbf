package room

import (
	"cratemill/internal/look"
	"cratemill/internal/tile"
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
	// Rooms has small rooms with thin walls between them, joined by doors and corridors.
	Rooms
)

// Plan is how a room is to look.
type Plan struct {
	Family   Family
	Symmetry Symmetry
	Goals    Figure
	// SymmetricGoals has the goals share the room's symmetry, in place of Goals.
	SymmetricGoals bool
	// OpenGoals keeps the goals out of corners, to which a climb would otherwise move most of them.
	OpenGoals bool
	// Islands is the most that there may be.
	Islands int
	// Tiles are the kinds of special tile to build with.
	Tiles []Kind
	// Loose lets the walls be as ragged, and the islands as many, as depth calls for.
	Loose bool
}

// Hauls reports whether crates travel from one part of the room to another, which takes more floor.
func (p Plan) Hauls() bool { return p.Family == Store || p.Family == Chambers }

// PlanOf returns the plan that keeps a room like that of a board.
func PlanOf(b *level.Board) Plan {
	d := Of(b)
	plan, goals := Plan{Islands: d.outline().Islands, Tiles: KindsOf(b)}, d.find(d.isGoal)
	for _, figure := range [...]Figure{Pattern, Cluster, Row} {
		if figure.holds(d, goals) {
			plan.Goals = figure
		}
	}
	if plan.Islands == 0 {
		plan.Family = Hall
	}
	return plan
}

// blemishes counts the ways in which a room's outline falls short of a plan.
type blemishes struct{ squares, corners, islands int }

func (b blemishes) sum() int { return b.squares + b.corners + b.islands }

// within reports whether none of the blemishes is worse than in another room.
func (b blemishes) within(other blemishes) bool {
	return b.squares <= other.squares && b.corners <= other.corners && b.islands <= other.islands
}

// wallBlemishes holds an outline to about what hand-made rooms of its size have. Wide open floor lets the crates pass
// each other and is slow to search, and ragged walls look like noise.
func (p Plan) wallBlemishes(o look.Outline) (b blemishes) {
	const fewSquares, fewCorners, leastForIsland = 4, 10, 18
	openPct := 38
	if p.Family == Hall || p.Family == Rooms || Slow(p.Tiles) {
		openPct = 45
	}
	b.squares = max(o.Squares-max(fewSquares, o.Floor*openPct/100), 0)
	if !p.Loose {
		// Corners that mirror each other make a pattern, so there may be more of them.
		most := min(4+o.Floor*2/3, 10+o.Floor/2) + 4*len(p.Symmetry) + 2*o.Islands
		b.corners = max(o.Corners-max(fewCorners, most), 0) / 2
		lacksIsland := p.Family == Yard && o.Islands == 0 && p.Islands > 0 && o.Floor >= leastForIsland
		b.islands = max(o.Islands-p.Islands, oneIf(lacksIsland))
	}
	return b
}

// mostDeadEnds allows one and its images. It is of no use in play, but may be the beginning of a corridor.
func (p Plan) mostDeadEnds() int { return 1 + len(p.Symmetry) }

// faults counts all that keeps a draft from the plan.
func (p Plan) faults(d Draft) int {
	return p.wallBlemishes(d.outline()).sum() + max(d.deadEnds()-p.mostDeadEnds(), 0) + p.misfits(d)
}

// misfits counts the narrow ways that the family calls for and the draft lacks, its doors that stand in none, and
// its goals that shouldn't be in a corner.
func (p Plan) misfits(d Draft) (missing int) {
	const corridor = 2
	switch p.Family {
	case Chambers:
		missing = max(corridor-d.corridors(), 0)
	case Store:
		missing = oneIf(!d.hasStore())
	case Rooms:
		thinWalls, necks := d.partitions()
		missing = max(d.Area()/7-thinWalls, 0) + max(d.Area()/12-necks, 0)
	}
	for cell := 0; p.OpenGoals && cell < len(d.tiles); cell++ {
		missing += oneIf(d.tiles[cell] == tile.Goal && !d.isBetweenFloor(cell))
	}
	for cell := 0; d.specials != nil && cell < len(d.tiles); cell++ {
		if _, isNeck := d.neck(cell); !isNeck && d.square(cell).Ground == tile.GroundDoor {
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
	for cell, t := range d.tiles {
		if t == tile.Floor {
			count += oneIf(d.exits(cell) < 2)
		}
	}
	return count
}

// Shows reports whether a finished board still has what makes the plan, which trimming may have taken away.
func (p Plan) Shows(b *level.Board) bool {
	d := Of(b)
	p.OpenGoals = false
	if p.Family == Rooms {
		thinWalls, necks := d.partitions()
		return thinWalls >= d.Area()/12 && necks > 0
	}
	return p.misfits(d) == 0 && (p.Loose || d.outline().Islands <= p.Islands+oneIf(p.Family != Hall))
}

// isBetweenFloor reports whether a cell that isn't on the border has floor on two opposite sides.
func (d *Draft) isBetweenFloor(cell int) bool {
	return d.isFloor(cell-1) && d.isFloor(cell+1) || d.isFloor(cell-d.width) && d.isFloor(cell+d.width)
}

package generator

import (
	"math/rand/v2"

	"cratemill/level"
)

// site is where drafts are built: what they start from, and what may change.
type site struct {
	// base is solid wall, a designer's room, or a level to vary.
	base             draft
	crates, leastPar int
	symmetry         symmetry
	// walls, if set, are a designer's own, as they were drawn. Only the goals may then change.
	walls *level.Grid
}

// tightestFloor is the least that leaves a cell for each crate, each goal and the player.
func tightestFloor(crates int) int { return 2*crates + 1 }

// snugFloor is about as much floor as the deepest levels with so many crates have. More multiplies the positions to
// search, and mostly adds walking.
func snugFloor(crates int) int { return min(6+6*crates, 15+3*crates) }

// spareFloor is how much more than that a room may have: the more space and the fewer crates, the more.
func spareFloor(space, crates int) int { return min(space, 256) / (4 * max(crates-2, 1)) }

// drawFloor picks how much floor a new room is to have. It leaves a quarter of the space for the walls that make a
// level, and gives a high par the room to run up.
func (s *site) drawFloor(space int, random *rand.Rand) int {
	const movesACell = 3
	floor := max(snugFloor(s.crates), s.leastPar/movesACell) + random.IntN(spareFloor(space, s.crates)+1)
	return max(min(floor, space*3/4), tightestFloor(s.crates))
}

// newDraft returns a room with its goals.
func (s *site) newDraft(random *rand.Rand) draft {
	d := s.base.clone()
	switch {
	case d.area() == 0:
		if s.symmetry != nil {
			// An axis through a row of cells gives other shapes than one between two rows.
			smaller := solidDraft(max(d.width-random.IntN(2), smallestSide), max(d.height()-random.IntN(2), smallestSide))
			if smaller.space() >= tightestFloor(s.crates) {
				d = smaller
			}
		}
		s.carve(d, random)
		d = s.moveWalls(d, random, func(d draft) bool { return d.openness() == 0 })
	case s.walls == nil:
		// A good level is already at the top of its hill, so a climb would leave its walls as they are.
		d = s.moveWalls(d, random, func(d draft) bool { return d.shape() != s.base.shape() })
	}
	for range s.crates - len(d.find(level.Goal)) {
		d.tiles[pick(random, d.find(level.Floor))] = level.Goal
	}
	return d
}

// carve opens small overlapping rectangles, which gives chambers joined by necks.
func (s *site) carve(d draft, random *rand.Rand) {
	across, down := d.width-2, d.height()-2
	wanted := s.drawFloor(d.space(), random)
	d.tiles[d.height()/2*d.width+d.width/2] = level.Floor
	for area := 1; area < wanted || !d.connected(); area = d.area() {
		width, height := 1+random.IntN(3), 2+random.IntN(2)
		if random.IntN(2) == 0 {
			width, height = height, width
		}
		corner := (1+random.IntN(down-height+1))*d.width + 1 + random.IntN(across-width+1)
		var cells []int
		touching := 0
		for i := range width * height {
			cell := corner + i/width*d.width + i%width
			cells = append(cells, s.symmetry.images(d, cell)...)
			if d.isFloor(cell) {
				touching++
			}
		}
		// Small overlaps leave walls standing between the chambers. A large one is let through now and then, or a
		// nearly full room would never be finished.
		if touching == 1 || touching == 2 || touching > 2 && random.IntN(16) == 0 {
			for _, cell := range cells {
				d.tiles[cell] = level.Floor
			}
		}
	}
}

// moveWalls moves one wall after another, with no harm to the room's shape, until that is enough or it runs out of tries.
func (s *site) moveWalls(d draft, random *rand.Rand, enough func(draft) bool) draft {
	const tries = 100
	for try := 0; try < tries && !enough(d); try++ {
		changed := d.clone()
		if s.dig(changed, random) && s.fill(changed, random) && changed.area() >= d.area() && s.keepsShape(d, changed) {
			d = changed
		}
	}
	return d
}

// change returns the draft with a wall or a goal changed, or false if the change that it drew is of no use. Without a
// least floor, rooms would all shrink to the same few tight shapes.
func (s *site) change(d draft, leastFloor int, random *rand.Rand) (changed draft, ok bool) {
	changed = d.clone()
	switch kind := random.IntN(9); { // three times in nine a goal moves, twice a wall goes, once one comes, and else one moves
	case kind < 3 || s.walls != nil:
		return changed, moveGoal(changed, random)
	case kind < 5:
		ok = s.dig(changed, random)
	case kind < 6:
		ok = s.fill(changed, random)
	default:
		ok = s.dig(changed, random) && s.fill(changed, random)
	}
	return changed, ok && changed.area() >= min(leastFloor, d.area()) && s.keepsShape(d, changed)
}

// keepsShape reports whether a change to the walls leaves the room free of halls and dead ends, or no worse than it
// was. A dead end is of no use in play, but one may be the beginning of a corridor.
func (s *site) keepsShape(before, after draft) bool {
	return after.openness() <= before.openness() && after.deadEnds() <= max(before.deadEnds(), 1+len(s.symmetry))
}

// moveGoal takes a goal to the next cell, or anywhere.
func moveGoal(d draft, random *rand.Rand) bool {
	from, to := pick(random, d.find(level.Goal)), pick(random, d.find(level.Floor))
	if random.IntN(2) == 0 {
		to = d.neighbours(from)[random.IntN(4)]
	}
	if d.tiles[to] != level.Floor {
		return false
	}
	d.tiles[from], d.tiles[to] = level.Floor, level.Goal
	return true
}

// dig opens a wall beside the floor.
func (s *site) dig(d draft, random *rand.Rand) bool {
	wall := d.neighbours(pick(random, d.find(level.Floor)))[random.IntN(4)]
	if d.isFloor(wall) || d.onBorder(wall) {
		return false
	}
	for _, cell := range s.symmetry.images(d, wall) {
		d.tiles[cell] = level.Floor
	}
	return true
}

// fill walls up a cell, unless that would bury a goal or cut the room in two.
func (s *site) fill(d draft, random *rand.Rand) bool {
	for _, cell := range s.symmetry.images(d, pick(random, d.find(level.Floor))) {
		if d.tiles[cell] == level.Goal {
			return false
		}
		d.tiles[cell] = level.Wall
	}
	return d.connected()
}

func pick(random *rand.Rand, cells []int) int { return cells[random.IntN(len(cells))] }

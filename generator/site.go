package generator

import (
	"math/rand/v2"

	"cratemill/level"
)

// site is where drafts are built: what they start from, and what may change.
type site struct {
	// base is solid wall, a designer's room, or a level to vary.
	base     draft
	crates   int
	symmetry symmetry
	// walls, if set, are a designer's own, as they were drawn. Only the goals may then change.
	walls *level.Grid
	// mostFloor keeps the room small enough to search through.
	mostFloor int
}

// floorFor returns how much floor suits a number of crates. More makes the positions too many to search hundreds of
// times a level, and adds walking rather than depth.
func floorFor(crates int) int {
	if few := []int{1: 72, 2: 60, 3: 48, 4: 44, 5: 42}; crates < len(few) {
		return few[crates]
	}
	return 18 + 4*crates
}

// newDraft returns a room with its goals.
func (s *site) newDraft(random *rand.Rand) draft {
	d := s.base.clone()
	if d.area() == 0 {
		s.carve(d, random)
	}
	for range s.crates - len(d.find(level.Goal)) {
		d.tiles[pick(random, d.find(level.Floor))] = level.Goal
	}
	return d
}

// carve opens small overlapping rectangles, which gives chambers joined by necks.
func (s *site) carve(d draft, random *rand.Rand) {
	across, down := d.width-2, d.height()-2
	wanted := max(min(across*down*2/3, s.mostFloor*4/5), 2*s.crates+1)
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

// change returns the draft with a wall or a goal changed, or false if the change that it drew is of no use.
func (s *site) change(d draft, random *rand.Rand) (draft, bool) {
	d = d.clone()
	kind := random.IntN(8)
	switch {
	case kind < 2 || s.walls != nil:
		return d, moveGoal(d, random)
	case kind < 4:
		return d, s.dig(d, random)
	case kind < 6:
		return d, s.fill(d, random)
	}
	return d, s.dig(d, random) && s.fill(d, random)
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
	return d.area() <= s.mostFloor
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

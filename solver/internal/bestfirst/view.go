package bestfirst

import "slices"

// view is one opinion of what progress is. Each is misled by some levels, and seldom by the same as another.
type view struct {
	way way
	// order says which plan to follow. With planning, the tree is the one that makes it.
	order    order
	planning bool
	// patience is how many positions a tree with a plan, or a planner, may spend without progress.
	patience int
	// filesBy, ranks and advisers are the features that file positions, order moves, and single out a move each.
	filesBy, ranks, advisers []feature
}

var (
	wary         = []feature{unpacked, regions, stranded, inNarrows, distance, shutOut}
	waryAdvisers = []feature{unpacked, regions, stranded, inNarrows, shutOut}
	lean         = []feature{unpacked, regions, distance, shutOut}
	leanAdvisers = []feature{unpacked, regions, shutOut}
	freeAdvisers = []feature{offTarget, regions, distance, shutOut}
)

// views has two pairs that make their own plans, a pair that borrows, and a pair for levels where order matters little.
var views = []view{
	{way: forward, order: farthestTarget, patience: 300_000, filesBy: wary[:2], ranks: wary, advisers: waryAdvisers},
	{way: backward, order: farthestTarget, patience: 300_000, filesBy: wary[:2], ranks: wary, advisers: waryAdvisers},
	{way: forward, order: shortestHaul, patience: 25_000, filesBy: lean[:1], ranks: lean, advisers: leanAdvisers},
	{way: backward, order: shortestHaul, patience: 25_000, filesBy: lean[:1], ranks: lean, advisers: leanAdvisers},
	{way: forward, order: borrowed, patience: 20_000, filesBy: wary[:2], ranks: wary, advisers: waryAdvisers},
	{way: backward, order: borrowed, patience: 20_000, filesBy: wary[:2], ranks: wary, advisers: waryAdvisers},
	{way: forward, filesBy: []feature{offTarget}, ranks: []feature{distance, regions, shutOut}, advisers: freeAdvisers},
	{way: backward, filesBy: []feature{offTarget, regions}, ranks: freeAdvisers, advisers: freeAdvisers},
}

// planner returns the view that makes v's plan. It goes the other way in time, and takes each crate that reaches a
// target out of the room. That is a far easier puzzle, and it shows what must be done last.
func (v view) planner() view {
	return view{
		way: v.way.other(), order: v.order, planning: true, patience: v.patience / 2,
		filesBy:  []feature{unpacked},
		ranks:    []feature{unpacked, regions, outOfOrder, distance, hauls},
		advisers: leanAdvisers,
	}
}

// improves reports whether a move is better in one feature, without giving up progress or splitting the floor for it.
func (v *view) improves(then, now *features, in feature) bool {
	progress := v.advisers[0]
	return then[in] < now[in] && (in == progress || then[progress] <= now[progress] && then[regions] <= now[regions])
}

// order is how a planner chooses among the crates that could leave the room.
type order uint32

const (
	unplanned order = iota
	// borrowed needs no planner.
	borrowed
	// farthestTarget takes the crate that is nearest to a target as far as it will go, which proves a long way open.
	farthestTarget
	shortestHaul
	// shuffled and each order after it is another at random.
	shuffled
)

// dislike ranks a haul of so many steps, by a crate that has these distances to the targets.
func (o order) dislike(distances []uint16, from cell, steps int) int {
	const most, scramble = 1<<6 - 1, 2654435761
	steps = min(steps, most)
	switch o {
	case farthestTarget:
		return min(int(slices.Min(distances)), most)<<6 + most - steps
	case shortestHaul:
		return steps
	}
	if o%2 == 1 {
		steps = most - steps
	}
	return int((uint32(o)*scramble>>8^uint32(from))*scramble>>26)<<6 + steps
}

package engine

import "cratemill/level"

// frozen reports whether some crates can never be pushed again, and aren't all on goals. It takes away the crates
// that could move if only the rest stood in their way, until none is left or none can go.
//
//	####
//	 $$    each needs the other out of the way first
func (r *room[W]) frozen(crates set[W]) bool {
	across := r.pushable[level.Left].or(r.pushable[level.Right])
	along := r.pushable[level.Up].or(r.pushable[level.Down])
	for {
		left, up, right, down := r.shifts(crates)
		loose := across.minus(left.or(right)).or(along.minus(up.or(down))).and(crates)
		crates = crates.minus(loose)
		if crates.minus(r.goals).empty() {
			return false
		}
		if loose.empty() {
			return true
		}
	}
}

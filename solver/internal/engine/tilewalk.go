package engine

import "cratemill/internal/lurd"

// walks returns where one walk takes some players, or backward where it takes them from. A walk that breaks the floor
// changes the layout, and so counts as a shove: see [room.findBreaks].
func (r *room[W]) walks(way way, players, layout set[W]) set[W] {
	if !r.special {
		return r.spread(players).minus(layout)
	}
	taken := layout.or(r.holes(layout))
	blocked := taken.or(r.shut(layout))
	if way == forward {
		return r.stepAndSlide(players.minus(r.whole(players, layout)), blocked)
	}
	origins := r.slideBack(players.minus(blocked), blocked).minus(taken.or(r.pits))
	return origins.minus(r.whole(origins, layout))
}

func (r *room[W]) stepAndSlide(players, blocked set[W]) (stopped set[W]) {
	// A shift may carry a bit through a wall, which the masks of the cells that can be entered take out again.
	intoLeft, intoUp := r.entered[lurd.Left].minus(blocked), r.entered[lurd.Up].minus(blocked)
	intoRight, intoDown := r.entered[lurd.Right].minus(blocked), r.entered[lurd.Down].minus(blocked)
	left, up := players.lower(1).and(intoLeft), players.lower(r.row).and(intoUp)
	right, down := players.raise(1).and(intoRight), players.raise(r.row).and(intoDown)
	if r.ice.empty() {
		return left.or(up).or(right.or(down))
	}
	// The ice from which a slide goes on, in each direction.
	onLeft, onUp := intoLeft.raise(1).and(r.ice), intoUp.raise(r.row).and(r.ice)
	onRight, onDown := intoRight.lower(1).and(r.ice), intoDown.lower(r.row).and(r.ice)
	for {
		stopped = stopped.or(left.minus(onLeft).or(up.minus(onUp))).or(right.minus(onRight).or(down.minus(onDown)))
		left, up = left.and(onLeft).lower(1), up.and(onUp).lower(r.row)
		right, down = right.and(onRight).raise(1), down.and(onDown).raise(r.row)
		if left.or(up).or(right.or(down)).empty() {
			return stopped
		}
	}
}

// slideBack undoes stepAndSlide. Each cell that a slide passed could have been its start too.
func (r *room[W]) slideBack(players, blocked set[W]) (origins set[W]) {
	intoLeft, intoUp := r.entered[lurd.Left].minus(blocked), r.entered[lurd.Up].minus(blocked)
	intoRight, intoDown := r.entered[lurd.Right].minus(blocked), r.entered[lurd.Down].minus(blocked)
	// A move that ended on ice was stopped by the cell beyond.
	left := players.and(intoLeft).minus(intoLeft.raise(1).and(r.ice))
	up := players.and(intoUp).minus(intoUp.raise(r.row).and(r.ice))
	right := players.and(intoRight).minus(intoRight.lower(1).and(r.ice))
	down := players.and(intoDown).minus(intoDown.lower(r.row).and(r.ice))
	for {
		left, up, right, down = left.raise(1), up.raise(r.row), right.lower(1), down.lower(r.row)
		origins = origins.or(left.or(up)).or(right.or(down))
		left, up = left.and(intoLeft).and(r.ice), up.and(intoUp).and(r.ice)
		right, down = right.and(intoRight).and(r.ice), down.and(intoDown).and(r.ice)
		if left.or(up).or(right.or(down)).empty() {
			return origins
		}
	}
}

// slide returns where a player stops who has just entered a cell in direction d.
func (r *room[W]) slide(at cell, d lurd.Direction, blocked set[W]) cell {
	for r.ice.has(at) && r.entered[d].minus(blocked).has(r.next(at, d)) {
		at = r.next(at, d)
	}
	return at
}

// obstacles returns what keeps the player out of cells whose floor would otherwise allow it.
func (r *room[W]) obstacles(layout set[W]) set[W] {
	return layout.or(r.holes(layout)).or(r.shut(layout))
}

// findBreaks finds the walks off whole fragile floor.
func (r *room[W]) findBreaks(waves []wave[W]) {
	for i := range waves {
		layout := waves[i].crates
		leaving := r.whole(waves[i].players, layout)
		if leaving.empty() {
			continue
		}
		for blocked := r.obstacles(layout); !leaving.empty(); {
			var from cell
			from, leaving = leaving.pop()
			broken := r.toggleBroken(layout, from)
			for d := range lurd.Direction(4) {
				if next := r.next(from, d); r.entered[d].minus(blocked).has(next) {
					walk := shove{next, next, r.slide(next, d, blocked), d, breaks}
					r.found = append(r.found, successor[W]{broken, walk})
				}
			}
		}
	}
}

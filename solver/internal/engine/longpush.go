package engine

import "cratemill/internal/lurd"

// findLongPushes finds the pushes under rules with chains or sliding, where a crate may land more than a cell away.
func (r *room[W]) findLongPushes(waves []wave[W]) {
	for _, w := range waves {
		left, up, right, down := r.shifts(w.players)
		entered, free := [...]set[W]{left, up, right, down}, r.freeAhead(w.crates)
		for _, d := range lurd.Directions() {
			for pushed := entered[d].and(w.crates).and(r.open[d.Opposite()]); !pushed.empty(); {
				var first cell
				first, pushed = pushed.pop()
				if landing, ok := r.landing(first, d, free[d]); ok && r.live.has(landing) {
					r.keep(w.crates, shove{first, landing, first, d, pushes})
				}
			}
		}
	}
}

// landing returns where the front crate of a pushed row comes to rest.
func (r *room[W]) landing(first cell, d lurd.Direction, free set[W]) (cell, bool) {
	front := first
	for row := 1; row < r.rules.Chain && r.open[d].has(front) && !free.has(front); row++ {
		front = r.next(front, d)
	}
	if !free.has(front) {
		return 0, false
	}
	front = r.next(front, d)
	for r.rules.Slide && free.has(front) {
		front = r.next(front, d)
	}
	return front, true
}

// findLongPushesUndone finds each long push that could have left a player where one stands.
func (r *room[W]) findLongPushesUndone(waves []wave[W]) {
	for _, w := range waves {
		free := r.freeAhead(w.crates)
		for _, d := range lurd.Directions() {
			pushers := w.players.and(r.live).and(r.open[d]).and(free[d.Opposite()])
			if !r.rules.Slide {
				pushers = pushers.minus(free[d])
			} else if wordsIn[W]() > 1 && pushers.count() > manyPushers {
				pushers = pushers.minus(free[d].minus(r.behindStopped(w.crates, d, free[d])))
			}
			for !pushers.empty() {
				var player cell
				player, pushers = pushers.pop()
				r.undoPushes(w.crates, player, d, free[d])
			}
		}
	}
}

// manyPushers is where it is quicker to look back from the crates than ahead from each player.
const manyPushers = 64

// behindStopped returns the cells with a clear line, in direction d, to a crate that can slide no further that way.
func (r *room[W]) behindStopped(crates set[W], d lurd.Direction, free set[W]) (behind set[W]) {
	for line := crates.minus(free); !line.empty(); behind = behind.or(line) {
		line = r.step(line, d.Opposite()).minus(crates)
	}
	return behind
}

// undoPushes tries each length of row. The row is now the crates that touch the player, up to last, and then its
// front crate, which under sliding has run on until it was stopped.
func (r *room[W]) undoPushes(crates set[W], player cell, d lurd.Direction, free set[W]) {
	for last, row := player, 0; row < max(r.rules.Chain, 1); last, row = r.next(last, d), row+1 {
		gapEnd := last
		for r.rules.Slide && free.has(gapEnd) {
			gapEnd = r.next(gapEnd, d)
		}
		if !r.open[d].has(gapEnd) || free.has(gapEnd) {
			return
		}
		if front := r.next(gapEnd, d); !r.rules.Slide || !free.has(front) {
			r.keep(crates, shove{front, player, r.next(player, d.Opposite()), d.Opposite(), drags})
		}
		if gapEnd != last {
			return
		}
	}
}

func (r *room[W]) keep(crates set[W], s shove) {
	r.found = append(r.found, successor[W]{crates.toggle(s.from).toggle(s.onto), s})
}

// freeAhead returns, for each direction, the cells whose neighbour that way is floor with no crate on it.
func (r *room[W]) freeAhead(crates set[W]) [4]set[W] {
	crateRight, crateBelow, crateLeft, crateAbove := r.shifts(crates)
	return [...]set[W]{
		r.open[lurd.Left].minus(crateLeft), r.open[lurd.Up].minus(crateAbove),
		r.open[lurd.Right].minus(crateRight), r.open[lurd.Down].minus(crateBelow),
	}
}

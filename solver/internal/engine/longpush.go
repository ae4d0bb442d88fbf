package engine

import "cratemill/level"

// longPushes appends the pushes under rules with chains or sliding, where a crate may land more than a cell away.
func (r *room[W]) longPushes(list []shove, crates, players set[W]) []shove {
	left, up, right, down := r.shifts(players)
	for i, entered := range [...]set[W]{left, up, right, down} {
		d := level.Direction(i)
		free := r.freeAhead(crates, d)
		for pushed := entered.and(crates).and(r.open[d.Opposite()]); !pushed.empty(); {
			var first cell
			first, pushed = pushed.pop()
			front := first
			for row := 1; row < r.rules.Chain && r.open[d].has(front) && !free.has(front); row++ {
				front = r.next(front, d)
			}
			if !free.has(front) {
				continue
			}
			landing := r.next(front, d)
			for r.rules.Slide && free.has(landing) {
				landing = r.next(landing, d)
			}
			if r.live.has(landing) {
				list = append(list, shove{first, landing, first, d, false})
			}
		}
	}
	return list
}

// longPushesUndone appends the undoing of each long push that could have left a player where one stands.
func (r *room[W]) longPushesUndone(list []shove, crates, players set[W]) []shove {
	for _, d := range level.Directions() {
		back, free := d.Opposite(), r.freeAhead(crates, d)
		pushers := players.and(r.live).and(r.open[d]).and(r.freeAhead(crates, back))
		if !r.rules.Slide {
			pushers = pushers.minus(free)
		}
		for !pushers.empty() {
			var player cell
			player, pushers = pushers.pop()
			// The pushed row was the crates up to last, which now touch the player, and then the front crate.
			for last, row := player, 0; row < max(r.rules.Chain, 1); last, row = r.next(last, d), row+1 {
				gap := last
				for r.rules.Slide && free.has(gap) {
					gap = r.next(gap, d)
				}
				if !r.open[d].has(gap) || free.has(gap) {
					break
				}
				if front := r.next(gap, d); !r.rules.Slide || !free.has(front) {
					list = append(list, shove{front, player, r.next(player, back), back, true})
				}
				if gap != last {
					break
				}
			}
		}
	}
	return list
}

// freeAhead returns the cells whose neighbour in direction d is floor with no crate on it.
func (r *room[W]) freeAhead(crates set[W], d level.Direction) set[W] {
	return r.open[d].minus(r.step(crates, d.Opposite()))
}

package engine

import "cratemill/internal/lurd"

// widestSpread is the most words for which it is quicker to move whole sets than to visit cells.
const widestSpread = 4

// reach returns where any number of walks take some players, or backward where they take them from.
func (r *room[W]) reach(way way, players, layout set[W]) set[W] {
	switch {
	case !r.special:
		return r.flood(players, layout)
	case r.traits.WalksUndo:
		return r.flood(players, layout.or(r.holes(layout)).or(r.pits))
	case wordsIn[W]() > widestSpread:
		return r.reachByCells(way, players, layout)
	}
	if way == backward && r.fragile.empty() {
		return r.reachBack(players, layout)
	}
	for fresh := players; !fresh.empty(); players = players.or(fresh) {
		fresh = r.walks(way, fresh, layout).minus(players)
	}
	return players
}

// reachBack is reach going backward, where no floor breaks. It follows every slide back a cell at a time, beside the
// others.
func (r *room[W]) reachBack(players, layout set[W]) set[W] {
	taken := layout.or(r.holes(layout))
	blocked, stands := taken.or(r.shut(layout)), r.floor.minus(taken.or(r.pits))
	intoLeft, intoUp := r.entered[lurd.Left].minus(blocked), r.entered[lurd.Up].minus(blocked)
	intoRight, intoDown := r.entered[lurd.Right].minus(blocked), r.entered[lurd.Down].minus(blocked)
	// The ice from which a slide goes on, in each direction.
	onLeft, onUp := intoLeft.raise(1).and(r.ice), intoUp.raise(r.row).and(r.ice)
	onRight, onDown := intoRight.lower(1).and(r.ice), intoDown.lower(r.row).and(r.ice)
	var left, up, right, down set[W]
	for fresh := players; ; players = players.or(fresh) {
		left, up = left.and(onLeft).or(fresh.minus(onLeft)), up.and(onUp).or(fresh.minus(onUp))
		right, down = right.and(onRight).or(fresh.minus(onRight)), down.and(onDown).or(fresh.minus(onDown))
		left, up = left.and(intoLeft).raise(1), up.and(intoUp).raise(r.row)
		right, down = right.and(intoRight).lower(1), down.and(intoDown).lower(r.row)
		origins := left.or(up).or(right.or(down))
		if origins.empty() {
			return players
		}
		fresh = origins.and(stands).minus(players)
	}
}

// reachByCells is to reach what floodByCells is to flood.
func (r *room[W]) reachByCells(way way, players, layout set[W]) set[W] {
	blocked, whole := r.obstacles(layout), r.whole(r.fragile, layout)
	origins := r.floor.minus(layout.or(r.holes(layout)).or(r.pits).or(whole))
	enters := func(c cell, d lurd.Direction) bool { return r.entered[d].holds(c) && !blocked.holds(c) }
	slidesOn := func(c cell, d lurd.Direction) bool { return r.ice.holds(c) && enters(r.next(c, d), d) }
	stack := players.list(r.stack[:0])
	visit := func(c cell) {
		if !players.holds(c) {
			*players.word(c), stack = *players.word(c)|1<<(c%64), append(stack, c)
		}
	}
	for len(stack) > 0 {
		from := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for d := range lurd.Direction(4) {
			switch c := from; {
			case way == forward && !whole.holds(c) && enters(r.next(c, d), d):
				for c = r.next(c, d); slidesOn(c, d); {
					c = r.next(c, d)
				}
				visit(c)
			case way == backward && !slidesOn(c, d):
				for passed := true; passed && enters(c, d); passed = r.ice.holds(c) {
					c = r.next(c, d.Opposite())
					if origins.holds(c) {
						visit(c)
					}
				}
			}
		}
	}
	r.stack = stack
	return players
}

// flood returns where the players can walk among the crates, if all the floor were plain.
func (r *room[W]) flood(players, crates set[W]) set[W] {
	if wordsIn[W]() > widestSpread {
		return r.floodByCells(players, crates)
	}
	fromRight, fromBelow := r.open[lurd.Right].minus(crates), r.open[lurd.Down].minus(crates)
	fromLeft, fromAbove := r.open[lurd.Left].minus(crates), r.open[lurd.Up].minus(crates)
	for {
		// The second step builds on the first, so a pass can turn corners.
		before := players
		players = players.or(players.lower(1).and(fromRight)).or(players.raise(1).and(fromLeft))
		players = players.or(players.lower(r.row).and(fromBelow)).or(players.raise(r.row).and(fromAbove))
		if players == before {
			return players
		}
	}
}

// floodByCells visits each cell once, which in a wide room is far less work than a pass over every word for each step.
func (r *room[W]) floodByCells(players, crates set[W]) set[W] {
	unseen, stack := r.floor.minus(crates.or(players)), players.list(r.stack[:0])
	for len(stack) > 0 {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for d := range lurd.Direction(4) {
			next := r.next(c, d)
			if word := unseen.word(next); *r.open[d].word(c)>>(c%64)&(*word>>(next%64))&1 != 0 {
				*word, stack = *word&^(1<<(next%64)), append(stack, next)
			}
		}
	}
	r.stack = stack
	return r.floor.minus(crates.or(unseen))
}

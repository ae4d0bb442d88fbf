package engine

import "cratemill/level"

// flood returns where the players can walk among the crates.
func (r *room[W]) flood(players, crates set[W]) set[W] {
	const widestSpread = 4
	if wordsIn[W]() > widestSpread {
		return r.floodByCells(players, crates)
	}
	fromRight, fromBelow := r.open[level.Right].minus(crates), r.open[level.Down].minus(crates)
	fromLeft, fromAbove := r.open[level.Left].minus(crates), r.open[level.Up].minus(crates)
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
		for d := range level.Direction(4) {
			next := r.next(c, d)
			if word := unseen.word(next); *r.open[d].word(c)>>(c%64)&(*word>>(next%64))&1 != 0 {
				*word, stack = *word&^(1<<(next%64)), append(stack, next)
			}
		}
	}
	r.stack = stack
	return r.floor.minus(crates.or(unseen))
}

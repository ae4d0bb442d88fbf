package engine

// regions numbers positions with the walks folded away: a layout, and all the cells that the player can walk to.
// A search keeps its own marks, of type M, with each.
type regions[W width, M any] struct {
	table[W, region[W, M]]
}

type region[W width, M any] struct {
	marks   M
	players set[W]
	// sibling is the number of another region of the same layout, or 0.
	sibling uint32
}

// enter returns the region that holds a position, and adds it if it is new.
func (t *regions[W, M]) enter(r *room[W], crates set[W], player cell) (number uint32, e *entry[W, region[W, M]], added bool) {
	number, e, added = t.locate(crates)
	for !added && !e.value.players.has(player) {
		if e.value.sibling == 0 {
			e.value.sibling, added = t.len, true
			*t.grow() = entry[W, region[W, M]]{crates: crates}
		}
		number = e.value.sibling
		e = t.at(number)
	}
	if added {
		e.value.players = r.flood(only[W](player), crates)
	}
	return number, e, added
}

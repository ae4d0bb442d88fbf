package engine

// regions numbers positions with the walks folded away: a layout, and all the cells that the player can walk to.
type regions[W width] struct {
	table[W, region[W]]
}

type region[W width] struct {
	players set[W]
	// sibling is the number of another region of the same layout, or 0.
	sibling uint32
	// depth and ran serve [machine.runs].
	depth uint32
	ran   set[W]
}

// enter returns the region that holds a position, and adds it if it is new.
func (t *regions[W]) enter(r *room[W], crates set[W], player cell) (number uint32, e *entry[W, region[W]], added bool) {
	number, e, added = t.locate(crates)
	for !added && !e.value.players.has(player) {
		if e.value.sibling == 0 {
			e.value.sibling, added = t.len, true
			*t.grow() = entry[W, region[W]]{crates: crates}
		}
		number = e.value.sibling
		e = t.at(number)
	}
	if added {
		e.value.players = r.flood(only[W](player), crates)
	}
	return number, e, added
}

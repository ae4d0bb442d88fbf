package engine

// regionTable numbers positions with the walks folded away: a layout, and all the cells that the player can walk to.
type regionTable[W width] struct {
	table[W, region[W]]
}

type region[W width] struct {
	players set[W]
	// sibling is the number of another region of the same layout, or 0.
	sibling uint32
}

// enter returns the region of a position, and adds it if it is new. Where a walk may be one-way, the regions of a
// layout overlap, and two positions share one only if walks from them reach the same cells.
func (t *regionTable[W]) enter(
	r *room[W], layout set[W], player cell,
) (number uint32, e *entry[W, region[W]], added bool) {
	var players set[W]
	if !r.traits.WalksUndo {
		players = r.reach(forward, only[W](player), layout)
	}
	number, e, added = t.locate(layout)
	for !added && (!e.value.players.has(player) || !r.traits.WalksUndo && e.value.players != players) {
		if e.value.sibling == 0 {
			e.value.sibling, added = t.len, true
			*t.grow() = entry[W, region[W]]{crates: layout}
		}
		number = e.value.sibling
		e = t.at(number)
	}
	if added && r.traits.WalksUndo {
		players = r.reach(forward, only[W](player), layout)
	}
	if added {
		e.value.players = players
	}
	return number, e, added
}

package engine

import (
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// tiles is the special floor of a room.
//
// Walls take no bits, so a set has some to spare. A layout keeps its notes there: which cells are holes now, which
// fragile ones are whole, and the colours of the crates. The table and the search thus see one set, as in any room.
type tiles[W width] struct {
	// special says that the board has special tiles of any kind. Without it, only enter and accept are filled in.
	special bool
	// enter[d] and accept[d] hold the cells whose floor may let the player, and a crate, move in that way.
	enter, accept [4]set[W]
	// ice slides the player, and slippery a crate.
	ice, slippery set[W]
	pits, fragile set[W]
	// specialFloor holds the cells where a push can be more than a classic one.
	specialFloor set[W]
	doorways     set[W]

	breakables []breakable
	doors      []door[W]
	// breakableAt gives the place in breakables of a cell that has one.
	breakableAt []uint16
	colors      colors[W]
}

// breakable is a hole, or fragile floor, with the bits of its notes.
type breakable struct {
	at, isHole cell
	// isWhole is noted only for fragile floor.
	isWhole cell
}

// door is all the doors of one name.
type door[W width] struct {
	cells, plates set[W]
	// jammed means that a plate lies bare beyond the player's reach.
	jammed bool
}

// notesFor returns how many bits a layout of b needs beside those of its floor.
func notesFor(b *level.Board, floor []level.Cell) (notes int) {
	if b.Classic() {
		return 0
	}
	for _, c := range floor {
		switch b.Square(c).Ground {
		case tile.GroundHole:
			notes++
		case tile.GroundFragile:
			notes += 2
		}
	}
	names, crates := crateColors(b)
	return notes + crates*bitsToTell(len(names))
}

// loadTiles reads the special floor, and adds the notes to the starting layout.
func (r *room[W]) loadTiles(floor []level.Cell) {
	r.enter = [...]set[W]{r.floor, r.floor, r.floor, r.floor}
	r.accept = r.enter
	r.special = !r.board.Classic()
	if !r.special {
		return
	}
	unused := cell(0)
	newNote := func(value bool) cell {
		for r.floor.has(unused) {
			unused++
		}
		r.crates = r.crates.withIf(value, unused)
		unused++
		return unused - 1
	}
	for _, c := range floor {
		r.loadSquare(r.place(c), r.board.Square(c), newNote)
	}
	r.loadDoors()
	r.specialFloor = r.specialFloor.or(r.slippery).or(r.pits).or(r.doorways)
	r.loadColors(floor, newNote)
}

func (r *room[W]) loadSquare(at cell, s tile.Square, newNote func(bool) cell) {
	switch s.Ground {
	case tile.GroundIce:
		r.ice, r.slippery = r.ice.toggle(at), r.slippery.toggle(at)
	case tile.GroundCrateIce:
		r.slippery = r.slippery.toggle(at)
	case tile.GroundPit:
		r.pits = r.pits.toggle(at)
		for d := range r.enter {
			r.enter[d] = r.enter[d].toggle(at)
		}
	case tile.GroundHole, tile.GroundFragile:
		b := breakable{at: at, isHole: newNote(s.Ground == tile.GroundHole)}
		if s.Ground == tile.GroundFragile {
			b.isWhole, r.fragile = newNote(true), r.fragile.toggle(at)
		}
		r.breakableAt[at] = uint16(len(r.breakables))
		r.breakables, r.specialFloor = append(r.breakables, b), r.specialFloor.toggle(at)
	case tile.GroundArrow, tile.GroundGate:
		for _, d := range lurd.Directions() {
			against := r.direction(d) != s.Dir
			r.enter[d] = r.enter[d].toggleIf(against, at)
			r.accept[d] = r.accept[d].toggleIf(against || s.Ground == tile.GroundGate, at)
		}
	}
}

// loadDoors looks at the whole board, since a plate counts wherever it lies.
func (r *room[W]) loadDoors() {
	for _, name := range r.board.Doors() {
		var d door[W]
		for i := range r.board.Width() * r.board.Height() {
			c := level.Cell{X: i % r.board.Width(), Y: i / r.board.Width()}
			switch s, inside := r.board.Square(c), r.board.Inside(c); {
			case s.Label != name:
			case s.Ground == tile.GroundDoor && inside:
				d.cells = d.cells.toggle(r.place(c))
			case s.Ground == tile.GroundPlate && inside:
				d.plates = d.plates.toggle(r.place(c))
			case s.Ground == tile.GroundPlate && !s.Crate:
				d.jammed = true
			}
		}
		r.doors, r.doorways = append(r.doors, d), r.doorways.or(d.cells)
	}
}

// holes returns the cells that are holes in a layout.
func (t *tiles[W]) holes(layout set[W]) (holes set[W]) {
	for _, w := range t.breakables {
		holes = holes.withIf(layout.has(w.isHole), w.at)
	}
	return holes
}

// shut returns the doors that are shut in a layout.
func (t *tiles[W]) shut(layout set[W]) (shut set[W]) {
	for i := range t.doors {
		if d := &t.doors[i]; !d.plates.minus(layout).empty() || d.jammed {
			shut = shut.or(d.cells)
		}
	}
	return shut
}

// whole returns those of some cells that would break if the player left them.
func (t *tiles[W]) whole(cells, layout set[W]) (whole set[W]) {
	for cells = cells.and(t.fragile); !cells.empty(); {
		var c cell
		c, cells = cells.pop()
		whole = whole.withIf(layout.has(t.breakable(c).isWhole), c)
	}
	return whole
}

func (t *tiles[W]) breakable(c cell) breakable { return t.breakables[t.breakableAt[c]] }

// toggleBroken breaks a fragile cell that is whole, or mends one that is a hole.
func (t *tiles[W]) toggleBroken(layout set[W], c cell) set[W] {
	w := t.breakable(c)
	return layout.toggle(w.isWhole).toggle(w.isHole)
}

package engine

import (
	"cratemill/internal/lurd"
	"cratemill/level"
)

// room is a board on bitboards. Its directions are those of the ring: see [packing.direction].
type room[W width] struct {
	packing
	board  *level.Board
	rules  level.Rules
	traits level.Traits
	tiles[W]

	// crates is the starting layout. With special tiles, a layout has notes too: see [tiles].
	floor, goals, crates set[W]
	player               cell
	// uncoverable means that some goal has no crate that could ever cover it.
	uncoverable bool
	// boardCell maps a cell back to its number on the board, y*width + x.
	boardCell []uint16

	// offset is the step to the next cell in each direction, and row the rotation that moves a set by one row.
	offset [4]cell
	row    rotation
	// open[d] holds the cells whose neighbour in direction d is floor.
	open [4]set[W]
	// entered[d] and accepted[d] hold the cells into which the floor lets the player, and a crate, move that way.
	entered, accepted [4]set[W]
	// barred holds the cells on which nothing stands in the course of any solution.
	barred set[W]
	// pushes[d] holds the cells from which the floor lets a crate be pushed, and routes[d] those where that needs no
	// barred cell.
	pushes, routes [4]set[W]
	// slidesOn[d] holds the cells from which the floor makes a crate slide on.
	slidesOn [4]set[W]
	// live holds the cells where a crate may come to rest. See [room.confine].
	live set[W]
	// pushable[d] holds the cells from which a lone crate can be pushed to a live one, and pullable[d] the live
	// cells onto which one can be pulled.
	pushable, pullable [4]set[W]

	scratch[W]
}

// scratch is the memory that [room.successors], [room.flood] and [room.appendWalk] use again and again.
type scratch[W width] struct {
	rings   []set[W]
	stack   []cell
	bunches []bunch[W]
	found   []successor[W]
}

// load sets the room up for a board, with every cell live.
func (r *room[W]) load(b *level.Board, floor []level.Cell, p packing, rules level.Rules) {
	if r.boardCell == nil {
		r.boardCell, r.breakableAt = make([]uint16, 64*p.words), make([]uint16, 64*p.words)
	}
	*r = room[W]{boardCell: r.boardCell, tiles: tiles[W]{breakableAt: r.breakableAt}, scratch: r.scratch}
	r.packing, r.board, r.rules, r.traits, r.player = p, b, rules, rules.Traits(b), p.place(b.Start().Player)
	r.row = rotationOf(p.stride)
	for _, d := range lurd.Directions() {
		r.offset[d] = p.place(level.Cell{}.Next(p.direction(d)))
	}
	for _, c := range floor {
		at := p.place(c)
		r.floor, r.boardCell[at] = r.floor.toggle(at), uint16(c.Y*b.Width()+c.X)
		for _, d := range lurd.Directions() {
			r.open[d] = r.open[d].withIf(b.Inside(c.Next(p.direction(d))), at)
		}
	}
	for _, c := range b.Goals() {
		r.goals = r.goals.withIf(b.Inside(c), p.place(c))
		r.uncoverable = r.uncoverable || !b.Inside(c) && !b.Square(c).Covered()
	}
	r.crates = r.setOf(b.Start().Crates())
	r.uncoverable = r.uncoverable || r.crates.count() < r.goals.count()
	r.loadTiles(floor)
	r.loadMoves()
	r.confine(r.floor)
}

// setOf returns those of some cells that are in the player's area.
func (r *room[W]) setOf(cells []level.Cell) (inside set[W]) {
	for _, c := range cells {
		inside = inside.withIf(r.board.Inside(c), r.place(c))
	}
	return inside
}

// loadMoves works out what the floor alone allows.
func (r *room[W]) loadMoves() {
	r.barred = r.pits
	if r.traits.CratesNeeded {
		r.barred = r.barred.or(r.holes(r.crates))
	}
	for _, d := range lurd.Directions() {
		back := d.Opposite()
		r.entered[d], r.accepted[d] = r.enter[d].and(r.open[back]), r.accept[d].and(r.open[back])
		leadsOn := r.step(r.accepted[d], back)
		r.pushes[d], r.slidesOn[d] = r.entered[d].and(leadsOn), r.slippery.and(leadsOn)
		r.routes[d] = r.pushes[d].minus(r.barred).minus(r.step(r.barred, d))
	}
}

// confine keeps crates to the given cells from now on.
func (r *room[W]) confine(live set[W]) {
	r.live = live
	for _, d := range lurd.Directions() {
		r.pushable[d], r.pullable[d] = r.pushes[d].and(r.step(live, d.Opposite())), r.routes[d.Opposite()].and(live)
	}
}

// next returns the neighbour of c, which must be floor.
func (r *room[W]) next(c cell, d lurd.Direction) cell {
	var ring set[W]
	return (c + r.offset[d&3]) % cell(64*len(ring.rest)+64)
}

// shifts moves a set one cell each way, walls or no walls: the caller masks out what went through one. The hottest
// loops spell this out, since it is too long for the compiler to inline.
func (r *room[W]) shifts(a set[W]) (left, up, right, down set[W]) {
	return a.lower(1), a.lower(r.row), a.raise(1), a.raise(r.row)
}

// step moves a set one cell, and drops what meets a wall.
func (r *room[W]) step(a set[W], d lurd.Direction) set[W] {
	a = a.and(r.open[d&3])
	switch d {
	case lurd.Left:
		return a.lower(1)
	case lurd.Up:
		return a.lower(r.row)
	case lurd.Right:
		return a.raise(1)
	}
	return a.raise(r.row)
}

// spread returns the floor one step from a.
func (r *room[W]) spread(a set[W]) set[W] {
	left, up, right, down := a.lower(1), a.lower(r.row), a.raise(1), a.raise(r.row)
	left, right = left.and(r.open[lurd.Right]), right.and(r.open[lurd.Left])
	up, down = up.and(r.open[lurd.Down]), down.and(r.open[lurd.Up])
	return left.or(right).or(up.or(down))
}

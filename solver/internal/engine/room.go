package engine

import "cratemill/level"

// room is a board on bitboards. Its directions are those of the ring: see [packing.direction].
type room[W width] struct {
	packing
	board *level.Board
	rules level.Rules

	floor, goals, crates set[W]
	player               cell
	// stranded means that a crate or a goal lies unfinished beyond the player's reach.
	stranded bool
	// boardCell maps a cell back to its number on the board, y*width + x.
	boardCell []uint16

	// offset is the step to the next cell in each direction, and row the turn that moves a set by one row.
	offset [4]cell
	row    turn
	// open[d] holds the cells whose neighbour in direction d is floor.
	open [4]set[W]
	// live holds the cells where a crate may come to rest. See [room.confine].
	live set[W]
	// pushable[d] holds the cells from which a lone crate can be pushed to a live one, and pullable[d] the live
	// cells onto which one can be pulled.
	pushable, pullable [4]set[W]

	// Scratch space for [room.successors] and [room.flood].
	stack   []cell
	bunches []bunch[W]
	found   []successor[W]
}

// load sets the room up for a board, with every cell live.
func (r *room[W]) load(b *level.Board, floor []level.Cell, p packing, rules level.Rules) {
	if r.boardCell == nil {
		r.boardCell = make([]uint16, 64*p.words)
	}
	*r = room[W]{boardCell: r.boardCell, bunches: r.bunches, found: r.found, stack: r.stack}
	r.packing, r.board, r.rules, r.player = p, b, rules, p.place(b.Start().Player)
	r.row = turnOf(p.stride)
	for _, d := range level.Directions() {
		r.offset[d] = p.place(level.Cell{}.Next(p.direction(d)))
	}
	for _, c := range floor {
		at, tile := p.place(c), b.Tile(c)
		r.floor, r.boardCell[at] = r.floor.toggle(at), uint16(c.Y*b.Width()+c.X)
		if tile.HasGoal() {
			r.goals = r.goals.toggle(at)
		}
		if tile.HasCrate() {
			r.crates = r.crates.toggle(at)
		}
		for _, d := range level.Directions() {
			if b.Inside(c.Next(p.direction(d))) {
				r.open[d] = r.open[d].toggle(at)
			}
		}
	}
	for _, c := range b.Start().Crates() {
		r.stranded = r.stranded || !b.Inside(c) && !b.Tile(c).HasGoal()
	}
	r.stranded = r.stranded || r.goals.count() != r.crates.count()
	r.confine(r.floor)
}

// position turns a layout and a player's cell back into a position on the board.
func (r *room[W]) position(crates set[W], player cell) level.Position {
	onBoard := func(c cell) level.Cell {
		return level.Cell{X: int(r.boardCell[c]) % r.board.Width(), Y: int(r.boardCell[c]) / r.board.Width()}
	}
	p := r.board.Start()
	for left, taken := r.crates.minus(crates), crates.minus(r.crates); !left.empty(); {
		var from, to cell
		from, left = left.pop()
		to, taken = taken.pop()
		p = p.MoveCrate(onBoard(from), onBoard(to))
	}
	p.Player = onBoard(player)
	return p
}

// confine keeps crates to the given cells from now on.
func (r *room[W]) confine(live set[W]) {
	r.live = live
	for _, d := range level.Directions() {
		between := r.open[d].and(r.open[d.Opposite()])
		r.pushable[d], r.pullable[d] = between.and(r.step(live, d.Opposite())), between.and(live)
	}
}

// next returns the neighbour of c, which must be floor.
func (r *room[W]) next(c cell, d level.Direction) cell {
	var ring set[W]
	return (c + r.offset[d&3]) % cell(64*len(ring.rest)+64)
}

// shifts moves a set one cell each way, walls or no walls: the caller masks out what went through one. The hottest
// loops spell this out, since it is too long for the compiler to inline.
func (r *room[W]) shifts(a set[W]) (left, up, right, down set[W]) {
	return a.lower(1), a.lower(r.row), a.raise(1), a.raise(r.row)
}

// step moves a set one cell, and drops what meets a wall.
func (r *room[W]) step(a set[W], d level.Direction) set[W] {
	var moved [4]set[W]
	moved[level.Left], moved[level.Up], moved[level.Right], moved[level.Down] = r.shifts(a.and(r.open[d]))
	return moved[d]
}

// spread returns the floor one step from a.
func (r *room[W]) spread(a set[W]) set[W] {
	left, up, right, down := a.lower(1), a.lower(r.row), a.raise(1), a.raise(r.row)
	left, right = left.and(r.open[level.Right]), right.and(r.open[level.Left])
	up, down = up.and(r.open[level.Down]), down.and(r.open[level.Up])
	return left.or(right).or(up.or(down))
}

// roam returns the cells that a crate can get to from the given ones, or backward can come from, if the player and
// the other crates are wherever suits it. A chain or a slide is so many single steps, so this holds under all rules.
func (r *room[W]) roam(from set[W], way way) set[W] {
	for {
		reached := from
		for _, d := range level.Directions() {
			between := r.open[d].and(r.open[d.Opposite()])
			if way == forward || r.rules.Pull {
				reached = reached.or(r.step(reached.and(between), d))
			}
			if way == backward || r.rules.Pull {
				reached = reached.or(r.step(reached, d).and(between))
			}
		}
		if reached == from {
			return from
		}
		from = reached
	}
}

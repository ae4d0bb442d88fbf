package room

import (
	"slices"

	"cratemill/level"
)

// Solved returns a board of the draft with a crate on each goal, and the other pieces wherever they fit.
func (b *Builder) Solved(d Draft) (*level.Board, error) {
	b.squares = d.squares(b.squares)
	spares, placed := d.spares, false
	for cell, tile := range d.tiles {
		switch square := &b.squares[cell]; {
		case d.isGoal(tile):
			square.Crate, square.Color = true, square.Label
		case tile != level.Floor:
		case !placed:
			square.Player, placed = true, true
		case len(spares) > 0:
			square.Crate, square.Color, spares = true, spares[0], spares[1:]
		}
	}
	return b.board(d.width)
}

// board makes a level of the builder's squares.
func (b *Builder) board(width int) (*level.Board, error) {
	b.rows = slices.AppendSeq(b.rows[:0], slices.Chunk(b.squares, width))
	return newBoard(b.Rules, b.rows)
}

func newBoard(rules level.Rules, rows [][]level.Square) (*level.Board, error) {
	grid, err := level.NewGrid(rows, nil)
	if err != nil {
		return nil, err
	}
	return rules.NewBoard(grid)
}

// Finish makes a level of a draft, given a board of it and a winning play on that. It walls up what plays no part,
// places the player, and crops. See [Builder.trimmed] for tightness.
func (b *Builder) Finish(d Draft, on *level.Board, play level.Play, tightness int) (*level.Board, error) {
	player := d.number(on.Start().Player)
	if b.Rules.Traits(on).WalksUndo {
		// The walk to the first push is of no account, since the player will be placed anew.
		first := slices.IndexFunc([]level.Move(play.Moves), level.Move.MovesCrate)
		play = level.Play{Moves: play.Moves[first:], Positions: play.Positions[first:]}
		player = d.number(play.Positions[0].Player)
	}
	if !b.keepsWalls() && tightness != Untrimmed {
		d = b.trimmed(d, d.usedCells(b.Rules, on, play), tightness)
	}
	return b.Populate(d, on, b.placePlayer(d, on, player))
}

// Populate crops a draft, and puts the player on it and the crates of one of its boards.
func (b *Builder) Populate(d Draft, on *level.Board, player level.Cell) (*level.Board, error) {
	var corner level.Cell
	if b.keepsWalls() {
		d = d.within(b.Given.walls)
	} else {
		d, corner = d.outlined()
	}
	b.squares = d.squares(b.squares)
	at := func(c level.Cell) *level.Square { return &b.squares[d.number(c)-d.number(corner)] }
	for _, crate := range on.Start().Crates() {
		at(crate).Crate, at(crate).Color = true, on.Square(crate).Color
	}
	at(player).Player = true
	return b.board(d.width)
}

// placePlayer picks a cell from which plain floor and goals lead to the given one. Where it can, it avoids that cell,
// which would give the opening away, and dead ends and goals.
func (b *Builder) placePlayer(d Draft, on *level.Board, start int) level.Cell {
	obstacles := d.find(d.isSpecial)
	if slices.Contains(obstacles, start) {
		return d.cell(start)
	}
	for _, crate := range on.Start().Crates() {
		obstacles = append(obstacles, d.number(crate))
	}
	rank := func(cell int) (rank int) {
		for _, good := range [...]bool{isPlain(d.tiles[cell]), cell != start, d.exits(cell) > 1} {
			rank *= 2
			if good {
				rank++
			}
		}
		return rank
	}
	region := d.flood(nil, start, obstacles...)
	b.Random.Shuffle(len(region), func(i, j int) { region[i], region[j] = region[j], region[i] })
	return d.cell(slices.MaxFunc(region, func(a, b int) int { return rank(a) - rank(b) }))
}

// AllInReach reports whether the player of a position can walk up to every crate.
func (d Draft) AllInReach(p level.Position) bool {
	var crates []int
	for _, crate := range p.Crates() {
		crates = append(crates, d.number(crate))
	}
	region, steps := d.flood(nil, d.number(p.Player), crates...), d.steps()
	return !slices.ContainsFunc(crates, func(crate int) bool {
		return !slices.ContainsFunc(steps[:], func(step int) bool { return slices.Contains(region, crate+step) })
	})
}

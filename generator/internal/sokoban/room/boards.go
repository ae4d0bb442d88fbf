package room

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Solved returns a board of the draft with a crate on each goal, and the other pieces wherever they fit.
func (b *Builder) Solved(d Draft) (*level.Board, error) {
	b.squares = d.squares(b.squares)
	spares, placed := d.spares, false
	for cell, t := range d.tiles {
		switch square := &b.squares[cell]; {
		case d.isGoal(t):
			square.Crate, square.Color = true, square.Label
		case t != tile.Floor:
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

func newBoard(rules level.Rules, rows [][]tile.Square) (*level.Board, error) {
	grid, err := level.NewGrid(rows, nil)
	if err != nil {
		return nil, err
	}
	return rules.NewBoard(grid)
}

// Finish makes a level of a draft, given a board of it and a winning play on that. It walls up what plays no part,
// places the player, and crops. See [Builder.trimmed] for tightness. It returns moves that win the level too.
func (b *Builder) Finish(d Draft, on *level.Board, play level.Play, tightness int) (*level.Board, string, error) {
	placed := b.Given != nil && b.Given.DrawnPlayer != nil
	if b.Rules.Traits(on).WalksUndo && !placed {
		// The walk to the first push is of no account, since the player will be placed anew.
		first := slices.IndexFunc([]lurd.Move(play.Moves), lurd.Move.MovesCrate)
		play = level.Play{Moves: play.Moves[first:], Positions: play.Positions[first:]}
	}
	if tightness != Untrimmed {
		d = b.trimmed(d, d.usedCells(b.Rules, on, play), tightness)
	}
	player, walk := play.Positions[0].Player, ""
	if !placed {
		player, walk = b.placePlayer(d, on, d.number(player))
	}
	board, err := b.Populate(d, on, player)
	return board, walk + play.Moves, err
}

// Populate crops a draft, and puts the player on it and the crates of one of its boards.
func (b *Builder) Populate(d Draft, on *level.Board, player level.Cell) (*level.Board, error) {
	var corner level.Cell
	if b.keepsWalls() {
		d = d.within(b.Given.drawn)
	} else {
		d, corner = d.outlined()
	}
	return b.withPieces(d, corner, on, player)
}

// withPieces makes a level of a draft whose top left is at a corner of the board that has the crates.
func (b *Builder) withPieces(d Draft, corner level.Cell, on *level.Board, player level.Cell) (*level.Board, error) {
	b.squares = d.squares(b.squares)
	at := func(c level.Cell) *tile.Square { return &b.squares[d.number(c)-d.number(corner)] }
	for _, crate := range on.Start().Crates() {
		at(crate).Crate, at(crate).Color = true, on.Square(crate).Color
	}
	at(player).Player = true
	return b.board(d.width)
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

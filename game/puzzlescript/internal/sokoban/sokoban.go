// Package sokoban recognises the PuzzleScript games that the tuned Sokoban engine can play: plain Sokoban under any
// names, and the rules that an export writes.
package sokoban

import (
	"errors"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Reader says what the cells of a game's levels are in Sokoban.
type Reader interface {
	// read returns a square for each cell, unless the level is one that plays otherwise.
	read(program.Board) ([]tile.Square, level.Rules, bool)
}

// Recognise returns nil if the rules of a game are not Sokoban's.
func Recognise(file *syntax.File, p *program.Program) Reader {
	if tiles := recogniseExport(file, p); tiles != nil {
		return tiles
	}
	if pushes := recognisePlain(p); pushes != nil {
		return pushes
	}
	return nil
}

// Board returns a level as Sokoban, if the same keys win both.
func Board(r Reader, b program.Board) (*level.Board, level.Rules, bool) {
	squares, rules, ok := r.read(b)
	if !ok {
		return nil, level.Rules{}, false
	}
	rows := make([][]tile.Square, b.Height)
	for cell, square := range squares {
		rows[cell%b.Height] = append(rows[cell%b.Height], square)
	}
	board, err := newBoard(rows, rules)
	if errors.Is(err, level.ErrSpareCrates) {
		rules.SpareCrates = true
		board, err = newBoard(rows, rules)
	}
	if errors.Is(err, level.ErrOpenEdge) {
		board, err = newBoard(walledIn(rows), rules) // the edge stops everything, as a wall does
	}
	// PuzzleScript looks for a win only after a key.
	if err != nil || board.Won(board.Start()) {
		return nil, level.Rules{}, false
	}
	return board, rules, true
}

func newBoard(rows [][]tile.Square, rules level.Rules) (*level.Board, error) {
	grid, err := level.NewGrid(rows, nil)
	if err != nil {
		return nil, err
	}
	return rules.NewBoard(grid)
}

func walledIn(rows [][]tile.Square) [][]tile.Square {
	wall := []tile.Square{{Ground: tile.GroundWall}}
	edge := slices.Repeat(wall, len(rows[0])+2)
	walled := [][]tile.Square{edge}
	for _, row := range rows {
		walled = append(walled, slices.Concat(wall, row, wall))
	}
	return append(walled, edge)
}

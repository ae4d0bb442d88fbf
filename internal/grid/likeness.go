package grid

import (
	"iter"
	"slices"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// This file tells boards from other data, with a legend and without one.

const (
	// MostKinds is more symbols than a game has tiles, and fewer than a table of other data has values.
	MostKinds = 20
	// LeastWalls is as few as can enclose a player, a crate and a goal.
	LeastWalls = 8
	// LeastCells is the size of the smallest level with walls.
	LeastCells = 15
)

// Census is what a legend finds in some rows.
type Census struct{ Cells, Unknown, WalledRows, Players, Crates, Goals int }

// Census counts the tiles of the rows.
func (rows Layer) Census(legend Legend) (c Census) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, row := range rows {
		width, walls := 0, 0
		add := func(symbol string) {
			s, known := legend.Square(symbol)
			width++
			count(&c.Unknown, !known)
			count(&walls, s.Ground == tile.GroundWall)
			count(&c.Players, s.Player)
			count(&c.Crates, s.Crate)
			count(&c.Goals, s.Ground == tile.GroundGoal)
		}
		for _, symbol := range row.Cells[:min(len(row.Cells), LongestBoard)] {
			add(symbol)
		}
		for symbol := range strings.SplitSeq(row.Text[:min(len(row.Text), LongestBoard)], "") {
			if symbol != emojiMark {
				add(symbol)
			}
		}
		c.Cells += width
		count(&c.WalledRows, walls >= 2 && width > 2)
	}
	return c
}

// Tally counts each symbol, and all of them.
func Tally(cells [][]string) (counts map[string]int, total int) {
	counts = map[string]int{}
	for _, row := range cells {
		for _, symbol := range row {
			counts[symbol]++
		}
		total += len(row)
	}
	return counts, total
}

// IsTiling reports whether rows are a few symbols, much repeated, as any board or layer is.
func (rows Layer) IsTiling() bool {
	cells := rows.Cells()
	counts, total := Tally(cells)
	even := !slices.ContainsFunc(cells, func(row []string) bool { return len(row) != len(cells[0]) })
	repeated := len(counts) >= 2 && len(counts) <= MostKinds && 2*total >= len(counts)*len(counts)
	return even && len(cells) >= 2 && len(cells[0]) >= 3 && repeated || rows.IsWalledIn()
}

// IsWalledIn reports whether one symbol encloses some others, as a wall does a player, a crate and a goal.
func (rows Layer) IsWalledIn() bool { return rows.roomSize() > 0 }

// roomSize returns the most cells that one symbol encloses, where three kinds are among them and one is unique.
func (rows Layer) roomSize() (most int) {
	cells := rows.Cells()
	counts, total := Tally(cells)
	if len(cells) < 3 || len(counts) > MostKinds || total < 3*len(counts) {
		return 0
	}
	for wall, count := range counts {
		if count < LeastWalls || strings.TrimSpace(wall) == "" {
			continue
		}
		inside := Enclosed([][][]string{cells}, wall)
		size, hasUnique := 0, false
		for _, count := range inside {
			size, hasUnique = size+count, hasUnique || count == 1
		}
		if hasUnique && len(inside) >= 3 && len(inside) <= MostKinds/2 {
			most = max(most, size)
		}
	}
	return most
}

// LikelyWidth returns the width at which a board that is one flat row has walls around the most cells, or 0.
func (rows Layer) LikelyWidth() (best int) {
	if len(rows) != 1 || rows[0].Width() > level.MaxSide*level.MaxSide {
		return 0
	}
	flat, most := Layer{{Cells: rows[0].Symbols()}}, 0
	if counts, _ := Tally([][]string{flat[0].Cells}); len(counts) > MostKinds {
		return 0
	}
	for width := 3; width <= level.MaxSide; width++ {
		size := flat.CutTo(width).roomSize()
		if size > most && (size >= LeastCells || 8*size >= flat[0].Width()) { // a few cells may be enclosed by chance
			best, most = width, size
		}
	}
	return best
}

// Enclosed counts the symbols, in a stack of layers, that can't be reached from beyond the ends of the lowest one's
// rows without crossing one of the walls. No layer may be larger than a level.
func Enclosed(stack [][][]string, walls ...string) map[string]int {
	var done [level.MaxSide][level.MaxSide]bool // walls, and what lies outside them
	for c, symbol := range symbolsIn(stack) {
		done[c.Y][c.X] = done[c.Y][c.X] || slices.Contains(walls, symbol)
	}
	var flood func(level.Cell)
	flood = func(c level.Cell) {
		if hasCell(stack[0], c) && !done[c.Y][c.X] {
			done[c.Y][c.X] = true
			for _, d := range lurd.Directions() {
				flood(c.Next(d))
			}
		}
	}
	for _, c := range EdgeOf(stack[0]) {
		flood(c)
	}
	inside := map[string]int{}
	for c, symbol := range symbolsIn(stack) {
		if !done[c.Y][c.X] {
			inside[symbol]++
		}
	}
	return inside
}

// EdgeOf returns the cells that have no neighbour on some side. Rows may differ in length.
func EdgeOf(cells [][]string) (edge []level.Cell) {
	directions := lurd.Directions()
	for c := range symbolsIn([][][]string{cells}) {
		if slices.ContainsFunc(directions[:], func(d lurd.Direction) bool { return !hasCell(cells, c.Next(d)) }) {
			edge = append(edge, c)
		}
	}
	return edge
}

func hasCell(cells [][]string, c level.Cell) bool {
	return 0 <= c.Y && c.Y < len(cells) && 0 <= c.X && c.X < len(cells[c.Y])
}

func symbolsIn(stack [][][]string) iter.Seq2[level.Cell, string] {
	return func(yield func(level.Cell, string) bool) {
		for _, cells := range stack {
			for y, row := range cells {
				for x, symbol := range row {
					if !yield(level.Cell{X: x, Y: y}, symbol) {
						return
					}
				}
			}
		}
	}
}

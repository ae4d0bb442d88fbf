package format

import (
	"iter"
	"slices"
	"strings"

	"cratemill/level"
)

// mostKinds is more symbols than a game has tiles, and fewer than a table of other data has values.
const mostKinds = 20

// leastWalls is as few as can enclose a player, a crate and a goal.
const leastWalls = 8

// cells returns the symbols of each row, or nil if there are too many for a board.
func (rows layer) cells() [][]string {
	if len(rows) > level.MaxSide || slices.ContainsFunc(rows, func(row symbolRow) bool { return row.width() > level.MaxSide }) {
		return nil
	}
	cells := make([][]string, len(rows))
	for y, row := range rows {
		cells[y] = row.symbols()
	}
	return cells
}

func tally(cells [][]string) (counts map[string]int, total int) {
	counts = map[string]int{}
	for _, row := range cells {
		for _, symbol := range row {
			counts[symbol]++
		}
		total += len(row)
	}
	return counts, total
}

// isTiling reports whether rows are a few symbols, much repeated, as any board or layer is.
func (rows layer) isTiling() bool {
	cells := rows.cells()
	counts, total := tally(cells)
	even := !slices.ContainsFunc(cells, func(row []string) bool { return len(row) != len(cells[0]) })
	repeated := len(counts) >= 2 && len(counts) <= mostKinds && 2*total >= len(counts)*len(counts)
	return even && len(cells) >= 2 && len(cells[0]) >= 3 && repeated || rows.isWalledIn()
}

// isWalledIn reports whether one symbol encloses some others, as a wall does a player, a crate and a goal.
func (rows layer) isWalledIn() bool {
	cells := rows.cells()
	counts, total := tally(cells)
	if len(cells) < 3 || len(counts) > mostKinds || total < 3*len(counts) {
		return false
	}
	for wall, count := range counts {
		if count < leastWalls || strings.TrimSpace(wall) == "" {
			continue
		}
		inside := enclosed([][][]string{cells}, wall)
		for _, count := range inside {
			if count == 1 && len(inside) >= 3 && len(inside) <= mostKinds/2 {
				return true
			}
		}
	}
	return false
}

// enclosed counts the symbols, in a stack of layers, that can't be reached from beyond the ends of the lowest one's rows
// without crossing a wall.
func enclosed(stack [][][]string, wall string) map[string]int {
	var done [level.MaxSide][level.MaxSide]bool // walls, and what lies outside them
	for c, symbol := range symbolsIn(stack) {
		done[c.Y][c.X] = done[c.Y][c.X] || symbol == wall
	}
	var flood func(level.Cell)
	flood = func(c level.Cell) {
		if hasCell(stack[0], c) && !done[c.Y][c.X] {
			done[c.Y][c.X] = true
			for _, d := range level.Directions() {
				flood(c.Next(d))
			}
		}
	}
	for _, c := range edgeOf(stack[0]) {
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

// edgeOf returns the cells that have no neighbour on some side. Rows may differ in length.
func edgeOf(cells [][]string) (edge []level.Cell) {
	directions := level.Directions()
	for c := range symbolsIn([][][]string{cells}) {
		if slices.ContainsFunc(directions[:], func(d level.Direction) bool { return !hasCell(cells, c.Next(d)) }) {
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

// likelyWidth returns the width at which a board that is one flat row has walls around the most cells, or 0.
func (rows layer) likelyWidth() (best int) {
	most := 0
	for width := 3; width <= level.MaxSide; width++ {
		cut := rows.cutTo(width)
		if len(cut) < 3 || !cut.isWalledIn() {
			continue
		}
		cells := cut.cells()
		counts, _ := tally(cells)
		for wall := range counts {
			size := 0
			for _, count := range enclosed([][][]string{cells}, wall) {
				size += count
			}
			// A few cells may be enclosed by chance.
			if size > most && (size >= leastCells || 8*size >= rows[0].width()) {
				best, most = width, size
			}
		}
	}
	return best
}

// census is what a legend finds in some rows.
type census struct{ cells, unknown, walledRows, players, crates, goals int }

func (rows layer) census(legend Legend) (c census) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, row := range rows {
		row.text, row.cells = row.text[:min(len(row.text), longestBoard)], row.cells[:min(len(row.cells), longestBoard)]
		walls := 0
		for _, symbol := range row.symbols() {
			s, known := legend.square(symbol)
			c.cells++
			count(&c.unknown, !known)
			count(&walls, s.Ground == level.GroundWall)
			count(&c.players, s.Player)
			count(&c.crates, s.Crate)
			count(&c.goals, s.Ground == level.GroundGoal)
		}
		count(&c.walledRows, walls >= 2 && row.width() > 2)
	}
	return c
}

package generator

import (
	"slices"
	"strings"

	"cratemill/level"
)

// draft is a room and its goals, before there are crates or a player. Cells are numbered y*width + x, and all that
// isn't the room's floor is wall, the border included.
type draft struct {
	width int
	tiles []level.Tile // Wall, Floor or Goal
}

func solidDraft(width, height int) draft {
	return draft{width, slices.Repeat([]level.Tile{level.Wall}, width*height)}
}

// floorOf returns the player's area of a board, and the goals in it.
func floorOf(b *level.Board) draft {
	d := solidDraft(b.Width(), b.Height())
	for cell := range d.tiles {
		switch c := d.cell(cell); {
		case b.Inside(c) && b.Tile(c).HasGoal():
			d.tiles[cell] = level.Goal
		case b.Inside(c):
			d.tiles[cell] = level.Floor
		}
	}
	return d
}

func (d draft) cell(number int) level.Cell {
	return level.Cell{X: number % d.width, Y: number / d.width}
}

func (d draft) height() int { return len(d.tiles) / d.width }

func (d draft) clone() draft { return draft{d.width, slices.Clone(d.tiles)} }

func (d draft) number(c level.Cell) int { return c.Y*d.width + c.X }

func (d draft) isFloor(cell int) bool { return d.tiles[cell] != level.Wall }

func (d draft) onBorder(cell int) bool {
	x, y := cell%d.width, cell/d.width
	return x == 0 || y == 0 || x == d.width-1 || y == d.height()-1
}

// neighbours returns the four cells around one that isn't on the border.
func (d draft) neighbours(cell int) [4]int {
	return [4]int{cell - 1, cell - d.width, cell + 1, cell + d.width}
}

// exits counts the floor around a cell that isn't on the border.
func (d draft) exits(cell int) int {
	around := d.neighbours(cell)
	return countFunc(around[:], d.isFloor)
}

func countFunc(cells []int, matches func(cell int) bool) int {
	count := 0
	for _, cell := range cells {
		if matches(cell) {
			count++
		}
	}
	return count
}

// deadEnds counts the cells, other than goals, that have one way out.
func (d draft) deadEnds() int {
	count := 0
	for cell, tile := range d.tiles {
		if tile == level.Floor && d.exits(cell) < 2 {
			count++
		}
	}
	return count
}

// square returns the 2 by 2 cells that have one, not on the border, as their top left, and whether all are floor.
func (d draft) square(cell int) (cells [4]int, open bool) {
	cells = [4]int{cell, cell + 1, cell + d.width, cell + d.width + 1}
	return cells, d.isFloor(cell) && countFunc(cells[1:], d.isFloor) == 3
}

// openness counts the open squares beyond what a room of its size needs. Halls make for levels that look alike, are
// slow to search, and let the crates pass each other.
func (d draft) openness() int {
	const smallestRoom, floorASquare = 4, 4
	squares := 0
	for cell := range len(d.tiles) - d.width - 1 {
		if _, open := d.square(cell); open {
			squares++
		}
	}
	return max(squares-max(smallestRoom, d.area()/floorASquare+1), 0)
}

// find returns the cells that hold a tile.
func (d draft) find(tile level.Tile) []int {
	cells := make([]int, 0, len(d.tiles))
	for cell, t := range d.tiles {
		if t == tile {
			cells = append(cells, cell)
		}
	}
	return cells
}

// space counts the cells within the border.
func (d draft) space() int { return (d.width - 2) * (d.height() - 2) }

// area counts the floor, goals included.
func (d draft) area() int {
	area := 0
	for cell := range d.tiles {
		if d.isFloor(cell) {
			area++
		}
	}
	return area
}

// flood returns the floor that can be walked from a cell, around some obstacles.
func (d draft) flood(from int, obstacles ...int) []int {
	seen := make([]bool, len(d.tiles))
	for _, cell := range obstacles {
		seen[cell] = true
	}
	seen[from] = true
	reached := append(make([]int, 0, len(d.tiles)), from)
	for i := 0; i < len(reached); i++ {
		for _, next := range d.neighbours(reached[i]) {
			if d.isFloor(next) && !seen[next] {
				seen[next], reached = true, append(reached, next)
			}
		}
	}
	return reached
}

// connected reports whether there is floor, all in one piece.
func (d draft) connected() bool {
	first := slices.Index(d.tiles, level.Floor)
	return first >= 0 && len(d.flood(first)) == d.area()
}

// populated returns the tiles with crates and a player put on them.
func (d draft) populated(crates []int, player int) draft {
	d = d.clone()
	put := func(cell int, onFloor, onGoal level.Tile) {
		if d.tiles[cell] == level.Goal {
			onFloor = onGoal
		}
		d.tiles[cell] = onFloor
	}
	for _, crate := range crates {
		put(crate, level.Crate, level.CrateOnGoal)
	}
	put(player, level.Player, level.PlayerOnGoal)
	return d
}

// solved returns the board with every crate on its goal.
func (d draft) solved() (*level.Board, error) {
	return d.populated(d.find(level.Goal), slices.Index(d.tiles, level.Floor)).board()
}

// board reads a populated draft as a level.
func (d draft) board() (*level.Board, error) { return level.Parse(d.rows()) }

func (d draft) rows() []string {
	text, rows := string(d.tiles), make([]string, d.height())
	for y := range rows {
		rows[y] = text[y*d.width : (y+1)*d.width]
	}
	return rows
}

// shape returns a text that two drafts share if they have the same walls.
func (d draft) shape() string {
	return strings.ReplaceAll(strings.Join(d.rows(), "\n"), string(level.Goal), string(level.Floor))
}

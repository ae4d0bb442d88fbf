// Package room builds and changes the rooms that the generator climbs in. It knows how a room should look, and
// nothing of how it plays.
package room

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"cratemill/internal/look"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Draft is a room and its goals, before there are crates or a player. Cells are numbered y*width + x, and all that
// isn't the room's floor is wall, the border included.
type Draft struct {
	width int
	// tiles are Wall, Floor, Goal, or else firstSpecial plus a place in specials.
	tiles    []tile.Tile
	specials []tile.Square
	// spares has the colour of each crate that no goal needs.
	spares []string
}

const firstSpecial = 128

func solid(width, height int) Draft {
	return Draft{width: width, tiles: slices.Repeat([]tile.Tile{tile.Wall}, width*height)}
}

// Of returns the player's area of a board, without its pieces.
func Of(b *level.Board) Draft {
	d := solid(b.Width(), b.Height())
	var goals []string
	for cell := range d.tiles {
		if c := d.cell(cell); b.Inside(c) {
			square := b.Square(c)
			d.tiles[cell] = d.tileFor(square.Bare())
			if square.Crate {
				d.spares = append(d.spares, square.Color)
			}
			if square.Ground == tile.GroundGoal {
				goals = append(goals, square.Label)
			}
		}
	}
	spare := max(len(d.spares)-len(goals), 0)
	for _, color := range goals {
		if at := slices.Index(d.spares, color); at >= 0 {
			d.spares = slices.Delete(d.spares, at, at+1)
		}
	}
	// Crates of a colour that no goal has are left to cover the plain goals.
	d.spares = d.spares[:spare]
	return d
}

// tileFor returns the tile that stands for a kind of floor in this draft.
func (d *Draft) tileFor(floor tile.Square) tile.Tile {
	if floor.Classic() {
		return floor.Tile()
	}
	if !slices.Contains(d.specials, floor) {
		d.specials = append(slices.Clip(d.specials), floor)
	}
	return tile.Tile(firstSpecial + slices.Index(d.specials, floor))
}

func (d *Draft) square(cell int) tile.Square {
	if t := d.tiles[cell]; t >= firstSpecial {
		return d.specials[t-firstSpecial]
	}
	return d.tiles[cell].Square()
}

func (d Draft) cell(number int) level.Cell {
	return level.Cell{X: number % d.width, Y: number / d.width}
}

func (d Draft) number(c level.Cell) int { return c.Y*d.width + c.X }

func (d Draft) height() int { return len(d.tiles) / d.width }

func (d Draft) clone() Draft {
	d.tiles = slices.Clone(d.tiles)
	return d
}

// resized returns solid wall of another size, for the same tiles and crates.
func (d Draft) resized(width, height int) Draft {
	d.width, d.tiles = width, solid(width, height).tiles
	return d
}

func (d *Draft) isFloor(cell int) bool { return d.tiles[cell] != tile.Wall }

func (d *Draft) isGoal(t tile.Tile) bool {
	return t == tile.Goal || t >= firstSpecial && d.specials[t-firstSpecial].Ground == tile.GroundGoal
}

// isSpecial reports whether a tile is special floor, which a coloured goal is not.
func (d Draft) isSpecial(t tile.Tile) bool { return t >= firstSpecial && !d.isGoal(t) }

func isPlain(t tile.Tile) bool { return t == tile.Floor }

func (d *Draft) onBorder(cell int) bool {
	x := cell % d.width
	return x == 0 || x == d.width-1 || cell < d.width || cell >= len(d.tiles)-d.width
}

// steps returns what to add to a cell's number to go left, up, right and down.
func (d *Draft) steps() [4]int { return [4]int{-1, -d.width, 1, d.width} }

// exits counts the floor around a cell that isn't on the border.
func (d *Draft) exits(cell int) int {
	return oneIf(d.isFloor(cell-1)) + oneIf(d.isFloor(cell+1)) +
		oneIf(d.isFloor(cell-d.width)) + oneIf(d.isFloor(cell+d.width))
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (d Draft) outline() look.Outline { return look.OutlineOf(d.tiles, d.width) }

// Area counts the floor, goals included.
func (d Draft) Area() int { return d.outline().Floor }

// Goals counts the goals.
func (d Draft) Goals() int { return len(d.find(d.isGoal)) }

// Crates counts the crates that the draft is meant for.
func (d Draft) Crates() int { return d.Goals() + len(d.spares) }

// find returns the cells whose tile matches.
func (d Draft) find(matches func(tile.Tile) bool) []int {
	cells := make([]int, 0, 8)
	for cell, t := range d.tiles {
		if matches(t) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// pick draws a cell whose tile matches. There must be one.
func (d Draft) pick(random *rand.Rand, matches func(tile.Tile) bool) int {
	for {
		if cell := random.IntN(len(d.tiles)); matches(d.tiles[cell]) {
			return cell
		}
	}
}

// flood appends the floor that can be walked from a cell, around some obstacles, to an empty list.
func (d *Draft) flood(reached []int, from int, obstacles ...int) []int {
	unseen := append(make([]tile.Tile, 0, usualCells), d.tiles...)
	for _, cell := range obstacles {
		unseen[cell] = tile.Wall
	}
	unseen[from], reached = tile.Wall, append(reached, from)
	for i := 0; i < len(reached); i++ {
		for _, step := range d.steps() {
			if next := reached[i] + step; unseen[next] != tile.Wall {
				unseen[next], reached = tile.Wall, append(reached, next)
			}
		}
	}
	return reached
}

// usualCells is enough for most drafts, so that a list of their cells can stay on the stack.
const usualCells = 128

// connected reports whether there is plain floor, and all the floor, of so many cells, is in one piece.
func (d *Draft) connected(area int) bool {
	first := slices.Index(d.tiles, tile.Floor)
	return first >= 0 && len(d.flood(make([]int, 0, usualCells), first)) == area
}

// squares fills a buffer with the draft's floor.
func (d Draft) squares(buffer []tile.Square) []tile.Square {
	buffer = slices.Grow(buffer[:0], len(d.tiles))[:len(d.tiles)]
	clear(buffer)
	for cell, t := range d.tiles {
		if t == tile.Wall {
			buffer[cell].Ground = tile.GroundWall
		} else if t != tile.Floor {
			buffer[cell] = d.square(cell)
		}
	}
	return buffer
}

// Key returns a text that tells apart the drafts of one size.
func (d Draft) Key() string { return string(d.tiles) }

// Walls returns a text that two drafts share if they have the same walls.
func (d Draft) Walls() string {
	d, _ = d.outlined()
	for cell := range d.tiles {
		if d.isFloor(cell) {
			d.tiles[cell] = tile.Floor
		}
	}
	return fmt.Sprint(d.width, d.Key())
}

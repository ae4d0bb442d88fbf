package level

import (
	"slices"

	"cratemill/game"
	"cratemill/internal/tile"
)

// Position is all that play changes: where the player and the crates stand, and what has become of the holes and the
// fragile floor. It is a value: compare it with ==, or use it as a map key. To see one square by square, with its
// colours, use [Board.At].
type Position struct {
	Player Cell
	layout layout
}

// pack appends the position as the [game.Puzzle] of a board has it: the player's column and row, and then the layout.
func (p Position) pack(dst game.State) game.State {
	return append(append(dst, byte(p.Player.X), byte(p.Player.Y)), p.layout...)
}

// unpack is the inverse of pack.
func unpack(s game.State) Position { return Position{Cell{int(s[0]), int(s[1])}, layout(s[2:])} }

// HasCrate reports whether a crate stands on c.
func (p Position) HasCrate(c Cell) bool {
	_, found := p.layout.search(c)
	return found && c.Y < MaxSide
}

// Crates returns the cells of the crates, in reading order.
func (p Position) Crates() []Cell {
	cells := make([]Cell, p.layout.crates())
	for i := range cells {
		cells[i] = p.layout.cell(i)
	}
	return cells
}

// MoveCrate returns p with the crate on from moved to the cell to, which is on the board and holds none. The crate
// keeps its colour, and the floor takes no notice.
func (p Position) MoveCrate(from, to Cell) Position {
	var buffer [32 * entrySize]byte
	entries, color := append(buffer[:0], p.layout...), uint8(0)
	onto, _ := p.layout.search(to)
	if i, found := p.layout.search(from); found {
		entries, color = slices.Delete(entries, entrySize*i, entrySize*(i+1)), p.layout.value(i)
		if i < onto {
			onto--
		}
	}
	p.layout = layout(slices.Insert(entries, entrySize*onto, byte(to.Y), byte(to.X), color))
	return p
}

// layout maps cells to bytes, in reading order, as entries of a row, a column and a value. Being a string makes it
// comparable. First come the crates, with their colours. Then comes each cell whose floor has changed, with its
// ground, filed [MaxSide] rows further down.
type layout string

const entrySize = 3

func appendEntry(entries []byte, c Cell, value uint8) []byte {
	return append(entries, byte(c.Y), byte(c.X), value)
}

func changeOf(c Cell) Cell { return Cell{c.X, c.Y + MaxSide} }

func (l layout) len() int { return len(l) / entrySize }

func (l layout) cell(i int) Cell { return Cell{X: int(l[entrySize*i+1]), Y: int(l[entrySize*i])} }

func (l layout) value(i int) uint8 { return l[entrySize*i+2] }

func (l layout) crates() int {
	count, _ := l.search(changeOf(Cell{}))
	return count
}

// crate returns the colour of the crate on c, if there is one.
func (l layout) crate(c Cell) (color uint8, found bool) {
	if i, found := l.search(c); found && c.Y < MaxSide {
		return l.value(i), true
	}
	return 0, false
}

// ground returns what has become of the floor that c was built with.
func (l layout) ground(c Cell, built tile.Ground) tile.Ground {
	if i, found := l.search(changeOf(c)); found {
		return tile.Ground(l.value(i))
	}
	return built
}

func (l layout) withGround(c Cell, ground tile.Ground) layout {
	return l.with(changeOf(c), uint8(ground))
}

// search returns the place that c has, or would have, among the entries.
func (l layout) search(c Cell) (place int, found bool) {
	const scanned = 8 // among so few, halving doesn't pay
	high := l.len()
	for high-place > scanned {
		if middle := (place + high) / 2; l.cell(middle).before(c) {
			place = middle + 1
		} else {
			high = middle
		}
	}
	for rest := l[entrySize*place:]; len(rest) >= entrySize; rest = rest[entrySize:] {
		if at := (Cell{X: int(rest[1]), Y: int(rest[0])}); !at.before(c) {
			return place, at == c
		}
		place++
	}
	return place, false
}

func (c Cell) before(other Cell) bool { return c.Y < other.Y || c.Y == other.Y && c.X < other.X }

func (l layout) without(c Cell) layout {
	i, found := l.search(c)
	if !found {
		return l
	}
	return l[:entrySize*i] + l[entrySize*(i+1):]
}

// with adds an entry, or replaces the one that c has.
func (l layout) with(c Cell, value uint8) layout {
	i, found := l.search(c)
	before, after := l[:entrySize*i], l[entrySize*i:]
	if found {
		after = after[entrySize:]
	}
	return before + layout([]byte{byte(c.Y), byte(c.X), value}) + after
}

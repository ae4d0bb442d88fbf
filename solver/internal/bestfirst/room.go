package bestfirst

import (
	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// cell numbers the floor in reading order, from 1. Everything else is the one cell wall.
type cell uint16

const wall cell = 0

// crateSide is a crate's cell, and the side of it on which the player stands. Where a crate bars a corridor, that side
// decides where it can go.
type crateSide uint16

// gone stands for a crate that has left the room.
const gone crateSide = 0

func sideOf(c cell, side lurd.Direction) crateSide { return crateSide(c)<<2 | crateSide(side) }

func (s crateSide) cell() cell { return cell(s >> 2) }

func (s crateSide) side() lurd.Direction { return lurd.Direction(s & 3) }

// way is the direction of time: forward by pushes from the start, or backward by pulls from the win.
type way uint8

const (
	forward way = iota
	backward
)

func (w way) other() way { return w ^ 1 }

// room is what never changes in a level, and the meter that all work on it is charged to.
type room struct {
	next [][4]cell
	// places has the board's name for each cell.
	places []level.Cell
	// targets are where the crates must end: the goals going forward, and their starts going backward.
	targets  [2][]cell
	isTarget [2][]bool
	player   cell

	meter *budget.Meter
	// work is the number of cells that were looked at, and not yet charged.
	work int
}

// newRoom takes some of a board's cells, in reading order, for the floor.
func newRoom(b *level.Board, floor []level.Cell, meter *budget.Meter) *room {
	r := &room{places: append([]level.Cell{wall: {}}, floor...), meter: meter}
	cells := map[level.Cell]cell{}
	for i, place := range floor {
		cells[place] = cell(i + 1)
	}
	r.player, r.next = cells[b.Start().Player], make([][4]cell, len(r.places))
	r.isTarget = [2][]bool{make([]bool, r.size()), make([]bool, r.size())}
	for c := cell(1); int(c) < r.size(); c++ {
		for d := range lurd.Direction(4) {
			r.next[c][d] = cells[r.places[c].Next(d)]
		}
		tile := b.Tile(r.places[c])
		for w, is := range [...]bool{forward: tile.HasGoal(), backward: tile.HasCrate()} {
			r.isTarget[w][c] = is
			if is {
				r.targets[w] = append(r.targets[w], c)
			}
		}
	}
	return r
}

// size is the length of a table with an entry for each cell.
func (r *room) size() int { return len(r.next) }

// words is the length of a set with a bit for each cell.
func (r *room) words() int { return (r.size() + 63) / 64 }

// step returns where one push or pull takes a crate, and the cell that must be free for it.
func (r *room) step(w way, from crateSide) (to crateSide, needs cell) {
	side := from.side()
	if w == forward {
		ahead := r.next[from.cell()][side.Opposite()]
		return sideOf(ahead, side), ahead
	}
	behind := r.next[from.cell()][side]
	return sideOf(behind, side), r.next[behind][side]
}

// playerAt returns the cell on that side of a crate.
func (r *room) playerAt(s crateSide) cell { return r.next[s.cell()][s.side()] }

// Work is charged as well as memory, so that a budget takes about as long in any room.
const (
	// cellsAPosition is how many cells may be looked at for the price of one position.
	cellsAPosition = 256
	cellsAByte     = cellsAPosition / budget.BytesAPosition
)

// charge spends the work done so far, and so many bytes of memory.
func (r *room) charge(bytes int) error {
	positions := r.work/cellsAPosition + bytes/budget.BytesAPosition
	r.work %= cellsAPosition
	return r.meter.Spend(positions)
}

package bestfirst

import (
	"encoding/binary"
	"slices"

	"cratemill/internal/lurd"
)

// position is a layout of crates to work on. Searches store theirs as lists of crateSide, and load them into one of
// these.
type position struct {
	*room
	// free is 1 for floor without a crate. It is a number so that floods can add it, and need not branch.
	free []uint8
	// layout has a bit for each crate, and two bytes more for key.
	layout []byte

	// After walk, reach has the cells that the player can walk to, and beyond is 1 for the other free cells.
	reach  []cell
	beyond []uint8

	cuts  cuts
	stops []stop
	// taken has, for each cell, the sides on which haul has had the player.
	taken []sideSet

	// The rest is scratch space.
	unvisited       []uint8
	queue, touching []cell
}

// newPosition returns an empty room.
func newPosition(r *room) *position {
	p := &position{
		room: r, free: make([]uint8, r.size()), layout: make([]byte, 8*r.words()+2),
		reach: make([]cell, r.size()+1), beyond: make([]uint8, r.size()),
		cuts: newCuts(r.size()), taken: make([]sideSet, r.size()),
		unvisited: make([]uint8, r.size()), queue: make([]cell, r.size()+1),
	}
	p.load(nil)
	return p
}

// load replaces the crates.
func (p *position) load(crates []crateSide) {
	p.free[1] = 1
	for filled := 1; filled < len(p.free)-1; filled *= 2 {
		copy(p.free[1+filled:], p.free[1:1+filled])
	}
	clear(p.layout)
	for _, crate := range crates {
		if crate.cell() != wall {
			p.put(crate.cell())
		}
	}
}

func (p *position) put(cells ...cell) {
	for _, c := range cells {
		p.free[c] = 0
		p.layout[c/8] |= 1 << (c % 8)
	}
}

func (p *position) lift(c cell) {
	p.free[c] = 1
	p.layout[c/8] &^= 1 << (c % 8)
}

func (p *position) hasCrate(c cell) bool { return p.free[c] == 0 && c != wall }

// walk finds the cells that a player can reach.
func (p *position) walk(player cell) {
	copy(p.beyond, p.free)
	p.reach = p.flood(player, p.beyond, p.reach)
}

func (p *position) reaches(c cell) bool { return p.free[c] > p.beyond[c] }

// flood returns the region of a cell, in the memory of queue, and takes it out of open.
func (r *room) flood(from cell, open []uint8, queue []cell) []cell {
	queue = queue[:cap(queue)]
	queue[0], open[from] = from, 0
	n := 1
	for i := 0; i < n; i++ {
		for _, c := range &r.next[queue[i]] {
			queue[n] = c
			n += int(open[c])
			open[c] = 0
		}
	}
	r.work += n
	return queue[:n]
}

// regions appends a cell from each region of the open ones.
func (p *position) regions(open []uint8, cells []cell) []cell {
	copy(p.unvisited, open)
	for c, open := range p.unvisited {
		if open != 0 {
			cells = append(cells, p.flood(cell(c), p.unvisited, p.queue)[0])
		}
	}
	return cells
}

// key identifies the position after walk, wherever in its region the player stands. It is valid until the next change.
func (p *position) key() []byte { return p.keyAt(slices.Min(p.reach)) }

// keyAt is like key, for a player on one cell.
func (p *position) keyAt(player cell) []byte {
	binary.LittleEndian.PutUint16(p.layout[len(p.layout)-2:], uint16(player))
	return p.layout
}

// sidesOf returns the side on which the player is, for crates that haven't been touched yet.
func (p *position) sidesOf(crates []cell, player cell) []crateSide {
	p.load(nil)
	sides := make([]crateSide, len(crates))
	for i, c := range crates {
		p.put(c)
		p.walk(player)
		side := slices.IndexFunc(p.next[c][:], p.reaches)
		sides[i] = sideOf(c, lurd.Direction(max(side, 0)))
		p.lift(c)
	}
	return sides
}

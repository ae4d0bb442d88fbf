package engine

import (
	"image"

	"cratemill/game/puzzlescript/internal/program"
)

// condition is a win condition.
type condition struct {
	quantifier program.Quantifier
	// witnesses are the cells that meet a "some", or break a "no" or an "all".
	witnesses test
	// spare are the cells that hold what the subject must be on, but no subject.
	subject, spare test
}

func (m *Machine) conditionsHold() bool {
	for i := range m.wins {
		win := &m.wins[i]
		if (win.witnesses.next(0).cells != 0) != (win.quantifier == program.Some) {
			return false
		}
	}
	return len(m.wins) > 0
}

// Players appends the cells that hold a player, column by column.
func (m *Machine) Players(dst []image.Point, state []byte) []image.Point {
	m.load(state)
	return m.appendPoints(dst, &m.player)
}

func (m *Machine) appendPoints(points []image.Point, t *test) []image.Point {
	m.cells = t.appendCells(m.cells[:0], t.next(0))
	for _, cell := range m.cells {
		points = append(points, image.Pt(int(cell)/m.height, int(cell)%m.height))
	}
	return points
}

// Estimate is a rough distance from a win: for each condition that fails, how far its objects are from meeting it.
func (m *Machine) Estimate(state []byte) (estimate int) {
	// A thing that is out of place takes more than its distance to set right.
	const perFault = 3
	m.load(state)
	var buffers [2][32]image.Point
	for i := range m.wins {
		win := &m.wins[i]
		witnesses := m.appendPoints(buffers[0][:0], &win.witnesses)
		switch {
		case win.quantifier == program.No:
			estimate += 2 * perFault * len(witnesses)
			if len(witnesses) > 0 {
				estimate += m.distance(witnesses, m.appendPoints(buffers[1][:0], &m.player))
			}
		case win.quantifier == program.All:
			spare := m.appendPoints(buffers[1][:0], &win.spare)
			for j := range witnesses {
				estimate += perFault + m.distance(witnesses[j:j+1], spare)
			}
		case len(witnesses) == 0:
			subjects := m.appendPoints(buffers[0][:0], &win.subject)
			estimate += perFault + m.distance(subjects, m.appendPoints(buffers[1][:0], &win.spare))
		}
	}
	return estimate
}

// distance returns the least number of steps between two sets of cells, or more than any if one of them is empty.
func (m *Machine) distance(from, to []image.Point) int {
	least := m.width + m.height
	for _, a := range from {
		for _, b := range to {
			least = min(least, max(a.X-b.X, b.X-a.X)+max(a.Y-b.Y, b.Y-a.Y))
		}
	}
	return least
}

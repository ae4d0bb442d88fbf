package board

import (
	"image"
	"slices"

	"cratemill/game"
)

// Example is one of a game's own levels.
type Example struct {
	Board
	// Frames are the positions of its solution, if one is known.
	Frames []game.Frame
}

// Habits are what all of a game's examples keep to, and what new levels must keep to as well.
type Habits struct {
	// Walls is set if a level may have walls inside its border, and OneSize if all levels are as large.
	Walls, OneSize bool
	// Counts has the numbers that there may be of each kind, under its symbol.
	Counts []Count
	// ties are pairs of kinds that are always as many.
	ties  [][2]Symbol
	bonds []bond
}

// Count is the numbers that a level may have of one kind.
type Count struct {
	Least, Most int
	// Optional allows none at all, too.
	Optional bool
}

const (
	// enough is how many examples must agree on a size or a number before that is more than chance.
	enough = 3
	// roomFor is how many pieces of a kind a level may have, however few the examples do.
	roomFor = 3
)

// Learn finds the habits of some examples, of which there must be one at least.
func Learn(examples []Example) Habits {
	first := examples[0]
	differs := func(e Example) bool { return e.Width != first.Width || e.Height != first.Height }
	h := Habits{
		Walls:   first.Wall != None && (len(examples) < enough || slices.ContainsFunc(examples, Example.hasInnerWall)),
		OneSize: len(examples) >= enough && !slices.ContainsFunc(examples, differs),
		Counts:  make([]Count, len(first.letters)),
	}
	numbers := make([][]int, len(first.letters)) // of each kind, in each example
	for _, e := range examples {
		for kind, count := range e.Counts() {
			numbers[kind] = append(numbers[kind], count)
		}
	}
	kinds := slices.DeleteFunc(first.Kinds(), func(kind Symbol) bool { return slices.Max(numbers[kind]) == 0 })
	for i, kind := range kinds {
		for _, other := range kinds[:i] {
			varies := slices.Min(numbers[kind]) != slices.Max(numbers[kind])
			meets := func(e Example) bool { return e.meet(kind, other) }
			if slices.Equal(numbers[kind], numbers[other]) && (varies || slices.ContainsFunc(examples, meets)) {
				h.ties = append(h.ties, [2]Symbol{kind, other})
			}
		}
	}
	for _, kind := range kinds {
		h.Counts[kind] = countOf(numbers[kind], len(h.tiedTo(kind)) > 0)
	}
	h.bonds = findBonds(examples, kinds)
	return h
}

func (e Example) hasInnerWall() bool {
	return slices.ContainsFunc(e.Cells, func(c Cell) bool { return c.Symbol == e.Wall && c.Drawn == 0 })
}

// meet reports whether two kinds share a cell when the example is won.
func (e Example) meet(kind, other Symbol) bool {
	for i := range e.Cells {
		if last := len(e.Frames) - 1; last > 0 && e.shows(last, i, kind) && e.shows(last, i, other) {
			return true
		}
	}
	return false
}

func (e Example) shows(frame, cell int, kind Symbol) bool {
	p := e.Point(cell)
	return len(without(e.Objects(kind), e.Frames[frame][p.Y][p.X])) == 0
}

// countOf keeps a number on which enough examples agree, and that of a pair.
func countOf(numbers []int, tied bool) Count {
	some := slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return n == 0 })
	most := slices.Max(some)
	c := Count{Least: 1, Most: max(most+1, roomFor), Optional: len(some) < len(numbers)}
	if slices.Min(some) == most && (len(some) >= enough || most == 2 && !tied) {
		c.Least, c.Most = most, most
	}
	return c
}

func (h *Habits) tiedTo(kind Symbol) (others []Symbol) {
	for _, tie := range h.ties {
		if i := slices.Index(tie[:], kind); i >= 0 {
			others = append(others, tie[1-i])
		}
	}
	return others
}

// Breaches counts the ways in which a board goes against the habits.
func (h *Habits) Breaches(b Board) (breaches int) {
	counts := b.Counts()
	for kind, c := range h.Counts {
		if counts[kind] > 0 || !c.Optional {
			breaches += 2 * max(c.Least-counts[kind], counts[kind]-c.Most, 0) // outweighs a bond
		}
	}
	for _, tie := range h.ties {
		breaches += 2 * max(counts[tie[0]]-counts[tie[1]], counts[tie[1]]-counts[tie[0]])
	}
	for _, bond := range h.bonds {
		for i := range b.Cells {
			if b.has(i, bond.kind) && !b.IsFixed(i) && !bond.holds(b, i) {
				breaches++
			}
		}
	}
	return breaches
}

// bond says that every item of a kind has a certain neighbour, at one of some steps from it.
type bond struct {
	kind, neighbour Symbol
	steps           []image.Point
}

func (n bond) holds(b Board, cell int) bool { return n.partner(b, cell) >= 0 }

// partner returns the cell of the neighbour, or -1.
func (n bond) partner(b Board, cell int) int {
	for _, step := range n.steps {
		if next, ok := b.Next(cell, step); ok && b.has(next, n.neighbour) {
			return next
		}
	}
	return -1
}

// findBonds tries each neighbour on each side, and then on any.
func findBonds(examples []Example, kinds []Symbol) (bonds []bond) {
	neighbours := kinds
	if wall := examples[0].Wall; wall != None {
		neighbours = append(slices.Clone(kinds), wall)
	}
	for _, kind := range kinds {
		for _, neighbour := range neighbours {
			before := len(bonds)
			for i := range steps {
				if n := (bond{kind, neighbour, steps[i : i+1]}); n.isHabit(examples) {
					bonds = append(bonds, n)
				}
			}
			if n := (bond{kind, neighbour, steps[:]}); len(bonds) == before && n.isHabit(examples) {
				bonds = append(bonds, n)
			}
		}
	}
	return bonds
}

// isHabit reports whether a bond always holds, and not by chance: either items that were placed at random would hardly
// keep to it, or the two move as one.
func (n bond) isHabit(examples []Example) bool {
	const certain, hardly = int64(1) << 40, 1000
	chance := certain
	for _, e := range examples {
		var open, fitting, items int64
		for i, cell := range e.Cells {
			holds := n.holds(e.Board, i)
			switch {
			case e.IsSolid(cell.Symbol):
				continue
			case e.has(i, n.kind) && !holds:
				return false
			case e.has(i, n.kind):
				items++
			}
			open++
			if holds {
				fitting++
			}
		}
		for range items {
			chance = chance * fitting / open
		}
	}
	return chance < certain/hardly || len(n.steps) == 1 && slices.ContainsFunc(examples, n.movesAsOne)
}

// movesAsOne reports whether a bond holds all through a solution in which its kind moves. A push doesn't count.
func (n bond) movesAsOne(e Example) (moves bool) {
	if e.Role(n.kind) != e.Role(n.neighbour) {
		return false
	}
	for frame := range e.Frames {
		for i := range e.Cells {
			if !e.shows(frame, i, n.kind) {
				continue
			}
			if next, ok := e.Next(i, n.steps[0]); !ok || !e.shows(frame, next, n.neighbour) {
				return false
			}
			moves = moves || !e.shows(0, i, n.kind)
		}
	}
	return moves
}

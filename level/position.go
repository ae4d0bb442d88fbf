package level

// Position is where the player and the crates stand. It is a value: compare it with ==, or use it as a map key.
type Position struct {
	Player Cell
	crates cellSet
}

// HasCrate reports whether a crate stands on c.
func (p Position) HasCrate(c Cell) bool {
	_, found := p.crates.search(c)
	return found
}

// Crates returns the cells of the crates, in reading order.
func (p Position) Crates() []Cell {
	cells := make([]Cell, p.crates.len())
	for i := range cells {
		cells[i] = p.crates.at(i)
	}
	return cells
}

// MoveCrate returns p with the crate on from moved to the cell to, which is on the board and holds none.
func (p Position) MoveCrate(from, to Cell) Position {
	p.crates = p.crates.without(from).with(to)
	return p
}

// cellSet holds cells in reading order, as a row byte and a column byte each. Being a string makes it comparable.
type cellSet string

// newCellSet takes cells that are already in reading order.
func newCellSet(cells []Cell) cellSet {
	packed := make([]byte, 0, 2*len(cells))
	for _, c := range cells {
		packed = append(packed, byte(c.Y), byte(c.X))
	}
	return cellSet(packed)
}

func (s cellSet) len() int { return len(s) / 2 }

func (s cellSet) at(i int) Cell { return Cell{X: int(s[2*i+1]), Y: int(s[2*i])} }

// search returns the place that c has, or would have, in the set.
func (s cellSet) search(c Cell) (place int, found bool) {
	low, high := 0, s.len()
	for low < high {
		middle := (low + high) / 2
		if at := s.at(middle); at.Y < c.Y || at.Y == c.Y && at.X < c.X {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < s.len() && s.at(low) == c
}

func (s cellSet) without(c Cell) cellSet {
	i, found := s.search(c)
	if !found {
		return s
	}
	return s[:2*i] + s[2*i+2:]
}

func (s cellSet) with(c Cell) cellSet {
	i, _ := s.search(c)
	return s[:2*i] + cellSet([]byte{byte(c.Y), byte(c.X)}) + s[2*i:]
}

package level

import (
	"fmt"

	"cratemill/internal/lurd"

	json "github.com/go-json-experiment/json/v1"
)

// Cell is a place on a board, counted from 0 at the top left. In JSON it is [x, y].
type Cell struct{ X, Y int }

// Next returns the neighbour of c in direction d.
func (c Cell) Next(d Direction) Cell {
	return Cell{c.X + offsets[d].X, c.Y + offsets[d].Y}
}

// String returns the cell as "x,y".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// MarshalJSON writes the cell as [x, y].
func (c Cell) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d]", c.X, c.Y), nil
}

// UnmarshalJSON reads a cell written as [x, y].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var xy []int
	if err := json.Unmarshal(data, &xy); err != nil || len(xy) != 2 {
		return fmt.Errorf("a cell is [x, y], not %.40q", data)
	}
	c.X, c.Y = xy[0], xy[1]
	return nil
}

// Direction is one of the four ways to step.
type Direction = lurd.Direction

// The directions, in the order in which every search tries them.
const (
	Left  = lurd.Left
	Up    = lurd.Up
	Right = lurd.Right
	Down  = lurd.Down
)

var offsets = [...]Cell{Left: {-1, 0}, Up: {0, -1}, Right: {1, 0}, Down: {0, 1}}

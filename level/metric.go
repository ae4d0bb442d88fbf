package level

import (
	"fmt"

	"cratemill/internal/lurd"
)

// Metric is what par counts. As text it is "moves" or "pushes".
type Metric uint8

const (
	// Moves counts every step of the player.
	Moves Metric = iota
	// Pushes counts the steps that move a crate, pulls included.
	Pushes
)

// Cost returns what one move adds to the count: 0 or 1.
func (m Metric) Cost(move lurd.Move) int {
	if m == Pushes && !move.MovesCrate() {
		return 0
	}
	return 1
}

// Count returns the length of a solution in this metric.
func (m Metric) Count(solution string) int {
	count := 0
	for i := range len(solution) {
		count += m.Cost(lurd.Move(solution[i]))
	}
	return count
}

func (m Metric) String() string {
	if m == Pushes {
		return "pushes"
	}
	return "moves"
}

// MarshalText writes the metric's name.
func (m Metric) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads "moves" or "pushes".
func (m *Metric) UnmarshalText(text []byte) error {
	switch string(text) {
	case "moves":
		*m = Moves
	case "pushes":
		*m = Pushes
	default:
		return fmt.Errorf("the metric is moves or pushes, not %q", text)
	}
	return nil
}

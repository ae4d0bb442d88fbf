package slot

import (
	"fmt"
	"slices"
)

// Style is a kind of Sokoban level.
type Style string

const (
	// Knot is a tight room in which the crates are nudged past each other.
	Knot Style = "knot"
	// Journey has rooms, doors and corridors, and crates that start far from the goals.
	Journey Style = "journey"
	// Pattern has the crates start in a figure that goes with the goals', often in a symmetric room.
	Pattern Style = "pattern"
	// Mixed blends the other three. No single level has this style.
	Mixed Style = "mixed"
)

// Styles lists the styles.
func Styles() []Style { return []Style{Knot, Journey, Pattern, Mixed} }

func (s Style) check() error {
	if s != "" && !slices.Contains(Styles(), s) {
		return fmt.Errorf("the style is knot, journey, pattern or mixed, not %q", s)
	}
	return nil
}

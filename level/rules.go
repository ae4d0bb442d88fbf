package level

import (
	"fmt"
	"strings"
)

// Rules say which steps are legal and what par counts. The zero value is classic Sokoban, counted in moves.
type Rules struct {
	Metric Metric
	// Chain is how many crates in a row one push may move. 0 means 1.
	Chain int
	// Pull lets a step onto a free cell drag the crate behind the player into the cell just left.
	Pull bool
	// Slide sends a pushed crate on until a wall or a crate stops it. In a chain only the front crate slides.
	Slide bool
	// SpareCrates lets any level have more crates than goals.
	SpareCrates bool

	// custom is the name of a Go program's own rule, if a stored file gives one. It is kept so that the file is
	// written back whole, and [Rules.Check] refuses it.
	custom string
}

// Classic reports whether the rules are those of classic Sokoban, whatever the metric. To know what a search may
// assume, which also depends on the board, use [Rules.Traits].
func (r Rules) Classic() bool { return r.Equal(Rules{Metric: r.Metric}) }

// Equal reports whether r and other are the same rules.
func (r Rules) Equal(other Rules) bool { return r.inEffect() == other.inEffect() }

// inEffect returns the one comparable form of all the rules that play as r does.
func (r Rules) inEffect() Rules {
	r.Chain = max(r.Chain, 1)
	return r
}

// Check returns an error if the rules can't be played.
func (r Rules) Check() error {
	if r.custom != "" {
		return fmt.Errorf("the rules include the custom rule %q, which only the Go program that defines it can play",
			r.custom)
	}
	if r.Chain < 0 {
		return fmt.Errorf("a chain is at least 1 crate, not %d", r.Chain)
	}
	if r.Metric > Pushes {
		return fmt.Errorf("unknown metric %d", r.Metric)
	}
	return nil
}

// String describes the rules, as in "moves" or "pushes, chain 2, pull".
func (r Rules) String() string {
	parts := []string{r.Metric.String()}
	if r.custom != "" {
		parts = append(parts, fmt.Sprintf("custom rule %q", r.custom))
	}
	if r.Chain > 1 {
		parts = append(parts, fmt.Sprintf("chain %d", r.Chain))
	}
	if r.Pull {
		parts = append(parts, "pull")
	}
	if r.Slide {
		parts = append(parts, "slide")
	}
	if r.SpareCrates {
		parts = append(parts, "spare crates")
	}
	return strings.Join(parts, ", ")
}

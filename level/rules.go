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
	// Custom, if set, decides the legal steps in place of Chain, Pull and Slide.
	Custom Stepper
	// SpareCrates lets any level have more crates than goals.
	SpareCrates bool
}

// Stepper is a game's own rule for what the player may do next.
//
// A rule that wraps [Rules.Steps] gets no steps on floor that walls cut off from the player's start. If it can carry
// the player there, as a teleport does, it must make the steps on that floor itself.
type Stepper interface {
	// Name identifies the rule in files and messages.
	Name() string
	// Steps appends the legal steps from a position, always in the same order, and each under a different move.
	// It is called from several goroutines at once.
	Steps(steps []Step, b *Board, from Position) []Step
}

// Classic reports whether the rules are those of classic Sokoban, whatever the metric. To know what a search may
// assume, which also depends on the board, use [Rules.Traits].
func (r Rules) Classic() bool { return r.Equal(Rules{Metric: r.Metric}) }

// Equal reports whether r and other are the same rules. Custom rules are told apart by name.
func (r Rules) Equal(other Rules) bool { return r.inEffect() == other.inEffect() }

// inEffect returns the one comparable form of all the rules that play as r does.
func (r Rules) inEffect() Rules {
	r.Chain = max(r.Chain, 1)
	if r.Custom != nil {
		r.Chain, r.Pull, r.Slide, r.Custom = 1, false, false, absentRule(r.Custom.Name())
	}
	return r
}

// Check returns an error if the rules can't be played.
func (r Rules) Check() error {
	if name, absent := r.Custom.(absentRule); absent {
		return fmt.Errorf("the rules include the custom rule %q, which only the Go program that defines it can play", string(name))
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
	if r = r.inEffect(); r.Custom != nil {
		parts = append(parts, fmt.Sprintf("custom rule %q", r.Custom.Name()))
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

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
}

// Stepper is a game's own rule for what the player may do next.
type Stepper interface {
	// Name identifies the rule in files and messages.
	Name() string
	// Steps appends the legal steps from a position, always in the same order, and each under a different move.
	// It is called from several goroutines at once.
	Steps(steps []Step, b *Board, from Position) []Step
}

// Step is a legal move and the position that it leads to.
type Step struct {
	Move Move
	To   Position
}

// Steps appends the legal steps from a position: left, up, right, down, and each walk before its pull.
func (r Rules) Steps(steps []Step, b *Board, from Position) []Step {
	if r.Custom != nil {
		return r.Custom.Steps(steps, b, from)
	}
	for _, d := range Directions() {
		to := from
		to.Player = from.Player.Next(d)
		switch {
		case !b.Inside(to.Player):
		case from.HasCrate(to.Player):
			if landing, ok := r.landing(b, from, d); ok {
				// Crates are alike, so shifting a row of them is moving the first to the far end.
				steps = append(steps, Step{d.Push(), to.MoveCrate(to.Player, landing)})
			}
		default:
			steps = append(steps, Step{d.Walk(), to})
			if behind := from.Player.Next(d.Opposite()); r.Pull && from.HasCrate(behind) {
				steps = append(steps, Step{d.Pull(), to.MoveCrate(behind, from.Player)})
			}
		}
	}
	return steps
}

// landing returns where the front crate comes to rest when the player pushes in direction d.
func (r Rules) landing(b *Board, p Position, d Direction) (Cell, bool) {
	cell, row := p.Player.Next(d), 0
	for ; p.HasCrate(cell); cell = cell.Next(d) {
		row++
	}
	if row > max(r.Chain, 1) || !b.Inside(cell) {
		return Cell{}, false
	}
	for r.Slide && b.Inside(cell.Next(d)) && !p.HasCrate(cell.Next(d)) {
		cell = cell.Next(d)
	}
	return cell, true
}

// Classic reports whether the steps are those of classic Sokoban, whatever the metric.
func (r Rules) Classic() bool { return r.Custom == nil && r.Chain <= 1 && !r.Pull && !r.Slide }

// Equal reports whether r and other are the same rules. Custom rules are told apart by name.
func (r Rules) Equal(other Rules) bool { return r.String() == other.String() }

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
	if r.Custom != nil {
		return fmt.Sprintf("%s, custom rule %q", r.Metric, r.Custom.Name())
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
	return strings.Join(parts, ", ")
}

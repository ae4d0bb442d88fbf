// Package motif names the ideas of play that a Sokoban level may need. The solver finds out which it does.
package motif

import (
	"fmt"
	"slices"
	"strings"
)

// Motif names an idea of play, or a rule of a game's own. A level has one only if every solution needs it.
type Motif string

// The motifs.
const (
	PushAway  Motif = "push-away"
	Circling  Motif = "circling"
	OffGoal   Motif = "off-goal"
	GoalOrder Motif = "goal-order"
	OpenWay   Motif = "open-way"
	Parking   Motif = "parking"
)

type entry struct {
	name               Motif
	label, description string
}

var table = []entry{
	{PushAway, "push away first",
		"A crate has to be pushed away from the goals before it can be brought to one."},
	{Circling, "circle an island",
		"The player has to walk round an island of wall to push a crate from another side."},
	{OffGoal, "take a crate off a goal",
		"A crate that is on a goal has to be pushed off it."},
	{GoalOrder, "fill the goals in order",
		"The goals can be filled in only one order."},
	{OpenWay, "open a way through",
		"A crate has to move that the player can't get to until another is out of the way."},
	{Parking, "park a crate",
		"A crate has to be pushed part of the way, and left there while another is moved."},
}

// All returns the motifs, simplest first. A level lists its own in this order.
func All() []Motif {
	names := make([]Motif, len(table))
	for i, e := range table {
		names[i] = e.name
	}
	return names
}

// Parse returns the motif with the given name.
func Parse(name string) (Motif, error) {
	if slices.Contains(All(), Motif(name)) {
		return Motif(name), nil
	}
	var names []string
	for _, e := range table {
		names = append(names, string(e.name))
	}
	return "", fmt.Errorf("a motif is one of %s, not %q", strings.Join(names, ", "), name)
}

// Describe returns a few plain words for a motif, such as "park a crate", and a sentence on what it asks of the player.
// A motif that this release doesn't know gives its name alone.
func Describe(m Motif) (label, description string) {
	if i := slices.IndexFunc(table, func(e entry) bool { return e.name == m }); i >= 0 {
		return table[i].label, table[i].description
	}
	return string(m), ""
}

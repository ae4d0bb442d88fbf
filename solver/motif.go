package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure"
)

// Motif names an idea of play. A level has a motif only if every solution needs it, however long.
type Motif = record.Motif

// The motifs.
const (
	PushAway  Motif = "push-away"
	Circling  Motif = "circling"
	OffGoal   Motif = "off-goal"
	GoalOrder Motif = "goal-order"
	OpenWay   Motif = "open-way"
	Parking   Motif = "parking"
)

type motifEntry struct {
	name               Motif
	needed             measure.Need
	label, description string
}

var motifTable = []motifEntry{
	{PushAway, measure.PushAway, "push away first",
		"A crate has to be pushed away from the goals before it can be brought to one."},
	{Circling, measure.Circling, "circle an island",
		"The player has to walk round an island of wall to push a crate from another side."},
	{OffGoal, measure.OffGoal, "take a crate off a goal",
		"A crate that is on a goal has to be pushed off it."},
	{GoalOrder, measure.GoalOrder, "fill the goals in order",
		"The goals can be filled in only one order."},
	{OpenWay, measure.OpenWay, "open a way through",
		"A crate has to move that the player can't get to until another is out of the way."},
	{Parking, measure.Parking, "park a crate",
		"A crate has to be pushed part of the way, and left there while another is moved."},
}

// Motifs returns the motifs, simplest first. A level lists its own in this order.
func Motifs() []Motif {
	names := make([]Motif, len(motifTable))
	for i, entry := range motifTable {
		names[i] = entry.name
	}
	return names
}

// ParseMotif returns the motif with the given name.
func ParseMotif(name string) (Motif, error) {
	if slices.Contains(Motifs(), Motif(name)) {
		return Motif(name), nil
	}
	var names []string
	for _, entry := range motifTable {
		names = append(names, string(entry.name))
	}
	return "", fmt.Errorf("a motif is one of %s, not %q", strings.Join(names, ", "), name)
}

// Describe returns a few plain words for a motif, such as "park a crate", and a sentence on what it asks of the player.
// A motif that this release doesn't know gives its name alone.
func Describe(m Motif) (label, description string) {
	if i := slices.IndexFunc(motifTable, func(entry motifEntry) bool { return entry.name == m }); i >= 0 {
		return motifTable[i].label, motifTable[i].description
	}
	return string(m), ""
}

// motifsOf returns the motifs of a solvable level, or nil if they are over budget.
func motifsOf(ctx context.Context, space *measure.Space, positions int) ([]Motif, error) {
	motifs := []Motif{}
	for _, entry := range motifTable {
		needed, err := entry.needed(ctx, space, positions)
		switch {
		case errors.Is(err, budget.ErrSpent):
			return nil, nil
		case err != nil:
			return nil, err
		case needed:
			motifs = append(motifs, entry.name)
		}
	}
	return motifs, nil
}

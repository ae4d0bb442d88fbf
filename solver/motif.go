package solver

import (
	"context"
	"errors"

	"cratemill/internal/motif"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure"
)

// motifTests tell whether a level needs each motif.
var motifTests = map[motif.Motif]measure.Need{
	motif.PushAway:  measure.PushAway,
	motif.Circling:  measure.Circling,
	motif.OffGoal:   measure.OffGoal,
	motif.GoalOrder: measure.GoalOrder,
	motif.OpenWay:   measure.OpenWay,
	motif.Parking:   measure.Parking,
}

// motifsOf returns the motifs of a solvable level, or nil if they are over budget.
func motifsOf(ctx context.Context, space *measure.Space, positions int) ([]motif.Motif, error) {
	motifs := []motif.Motif{}
	for _, m := range motif.All() {
		needed, err := motifTests[m](ctx, space, positions)
		switch {
		case errors.Is(err, budget.ErrSpent):
			return nil, nil
		case err != nil:
			return nil, err
		case needed:
			motifs = append(motifs, m)
		}
	}
	return motifs, nil
}

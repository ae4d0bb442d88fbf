package generator

import (
	"context"
	"errors"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// Variations refines a board: it moves some walls and goals, and looks for starts a little deeper than the board
// allows now. It returns up to count proven levels, of any tier, whose walls differ from b's and from each other's.
func Variations(
	ctx context.Context, b *level.Board, opts solver.Options, seed uint64, count int,
) ([]Outcome, error) {
	if b == nil {
		return nil, errors.New("there is no level to vary")
	}
	original := &Original{Rows: b.Rows(), Legend: b.Legend()}
	g, err := New(ctx, Settings{Rules: opts.Rules, Budget: opts.Budget, Vary: original})
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	boards, walls := map[string]bool{b.Canonical(): true}, map[string]bool{room.Of(b).Walls(): true}
	for slot := 0; slot < 3*count && len(outcomes) < count; slot++ {
		outcome, err := g.Slot(ctx, seed, slot)
		if err != nil {
			return nil, err
		}
		if outcome.Board == nil {
			continue
		}
		board, shape := outcome.Board.Canonical(), room.Of(outcome.Board).Walls()
		if !boards[board] && !walls[shape] {
			boards[board], walls[shape] = true, true
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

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
	boards, walls := map[string]bool{b.Canonical(): true}, map[string]bool{room.Of(b).Walls(): true}
	isNew := func(o Outcome) bool {
		board, shape := o.Board.Canonical(), room.Of(o.Board).Walls()
		if boards[board] || walls[shape] {
			return false
		}
		boards[board], walls[shape] = true, true
		return true
	}
	return firstNew(ctx, Settings{Rules: opts.Rules, Budget: opts.Budget, Vary: original}, seed, count, isNew)
}

// Fillings returns up to count different ways to fill in the Sketch of some settings, each a proven level. If there is
// none, the error says why.
func Fillings(ctx context.Context, s Settings, seed uint64, count int) ([]Outcome, error) {
	if s.Sketch == nil {
		return nil, errors.New("there is no sketch to fill in")
	}
	seen := map[string]bool{}
	isNew := func(o Outcome) bool {
		mark := o.Puzzle.Fingerprint()
		repeats := seen[mark]
		seen[mark] = true
		return !repeats
	}
	fillings, err := firstNew(ctx, s, seed, count, isNew)
	if err == nil && len(fillings) == 0 && count > 0 {
		return nil, errors.New("no way was found to fill in the sketch: leave more of its cells undecided")
	}
	return fillings, err
}

// firstNew returns the first levels of a run that isNew takes. It tries three slots for each that is wanted.
func firstNew(ctx context.Context, s Settings, seed uint64, count int, isNew func(Outcome) bool) ([]Outcome, error) {
	g, err := New(ctx, s)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for slot := 0; slot < 3*count && len(outcomes) < count; slot++ {
		outcome, err := g.Slot(ctx, seed, slot)
		if err != nil {
			return nil, err
		}
		if outcome.Puzzle != nil && isNew(outcome) {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

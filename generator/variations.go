package generator

import (
	"context"
	"errors"
	"fmt"
	"math"

	"cratemill/level"
	"cratemill/solver"
)

// Variations refines a board: it moves some walls and goals, and looks for starts a little deeper than the board
// allows now. It returns up to count proven levels, of any tier, whose walls differ from b's and from each other's.
func Variations(ctx context.Context, b *level.Board, opts solver.Options, seed uint64, count int) ([]Outcome, error) {
	g, err := newForVariations(ctx, b, opts)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	boards, shapes := map[string]bool{b.Canonical(): true}, map[string]bool{floorOf(b).outlined().shape(): true}
	for slot := 0; slot < 3*count && len(outcomes) < count; slot++ {
		outcome, err := g.Slot(ctx, seed, slot)
		if err != nil {
			return nil, err
		}
		if outcome.Board == nil {
			continue
		}
		if board, shape := outcome.Board.Canonical(), floorOf(outcome.Board).outlined().shape(); !boards[board] && !shapes[shape] {
			boards[board], shapes[shape], outcomes = true, true, append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func newForVariations(ctx context.Context, b *level.Board, opts solver.Options) (*Generator, error) {
	if b == nil {
		return nil, errors.New("there is no level to vary")
	}
	d := floorOf(b)
	goals := len(d.find(level.Goal))
	if goals == 0 || goals > mostCrates || goals == d.area() {
		return nil, fmt.Errorf("a level to vary needs from 1 to %d goals within the player's reach, and some other floor", mostCrates)
	}
	g := &Generator{
		settings: Settings{Rules: opts.Rules, Crates: goals, Budget: opts.Budget},
		site:     site{base: d, crates: goals},
	}
	found, err := (&climber{Generator: g, aim: math.MaxInt16}).survey(ctx, d, 1)
	if err != nil {
		return nil, err
	}
	changes := found.starts[0].Changes
	g.plan = tierPlan{leastChanges: changes, mostChanges: changes + 2, patience: tierPlans[solver.Easy].patience}
	return g, nil
}

package engine

import (
	"context"
	"errors"
	"math"

	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// The functions here take a budget in positions.

// ErrTooLarge says that a board's floor and its special tiles don't fit the widest set. It takes thousands of them.
var ErrTooLarge = errors.New("the board has too many special tiles for its size")

// Proof is the outcome of [Solve].
type Proof struct {
	// Solved comes with a shortest Solution. Without it, there is none.
	Solved   bool
	Solution string
	// AtLeast is set when the budget is spent: no solution is shorter.
	AtLeast int
	// Positions is how much of the budget was spent.
	Positions int
}

// Solve finds a shortest solution in the rules' metric, or fails with [budget.ErrSpent].
func Solve(ctx context.Context, b *level.Board, rules level.Rules, positions int) (proof Proof, err error) {
	spent, err := run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) (err error) {
		proof, err = m.solve(meter)
		return err
	})
	proof.Positions = spent
	return proof, err
}

// Target is a position to reach from a board's start, in at most so many moves or pushes. With AnyPlayer, only the
// crates need be as they are there.
type Target struct {
	To        level.Position
	AnyPlayer bool
	Within    int
}

// SolveTo is like [Solve] for a target in place of the goals, on a board with no special tiles.
func SolveTo(ctx context.Context, b *level.Board, rules level.Rules, t Target, positions int) (proof Proof, err error) {
	spent, err := run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) (err error) {
		proof, err = m.solveTo(meter, t)
		return err
	})
	proof.Positions = spent
	return proof, err
}

// CountToWin counts the positions that are no more moves from the start than the nearest win, or all of them if there
// is no win. It fails with [budget.ErrSpent] if there are more than limit.
func CountToWin(ctx context.Context, b *level.Board, rules level.Rules, limit int) (count int, won bool, err error) {
	// The limit is on what is counted, so the charge for a wide room must not end the count sooner.
	floor := floorOf(b)
	p, _ := pack(floor, notesFor(b, floor))
	words := max(p.words, 1)
	positions := min(limit, budget.Most/words+1) * words
	_, err = run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) (err error) {
		count, won, err = m.census(meter, limit, true)
		return err
	})
	return count, won, err
}

// CountAll counts every position that can be reached. With [budget.ErrSpent], there are more than it returns.
func CountAll(ctx context.Context, b *level.Board, rules level.Rules, positions int) (count int, err error) {
	_, err = run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) (err error) {
		count, _, err = m.census(meter, math.MaxInt, false)
		return err
	})
	return count, err
}

// Explore builds the graph of pushes and lends it to use, unless that takes more than the budget. The search holds its
// share of the memory until use returns, so use must not start another.
func Explore(
	ctx context.Context, b *level.Board, rules level.Rules, positions int, use func(*graph.Graph) error,
) error {
	_, err := run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) error {
		g, err := m.explore(meter)
		if err != nil {
			return err
		}
		return use(g)
	})
	if errors.Is(err, budget.ErrSpent) {
		return nil
	}
	return err
}

// Starts searches backward from every position that wins, as deep as the query says or as far as the budget goes.
func Starts(
	ctx context.Context, b *level.Board, rules level.Rules, positions int, q Query,
) (starts []Start, spent int, err error) {
	spent, err = run(ctx, b, rules, positions, func(m anyMachine, meter *budget.Meter) (err error) {
		starts, err = m.starts(meter, q)
		return err
	})
	return starts, spent, err
}

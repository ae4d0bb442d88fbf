package solver

import (
	"context"

	"cratemill/level"
	"cratemill/solver/internal/bestfirst"
)

// isPlainSokoban reports whether the searches of package bestfirst serve a level.
func isPlainSokoban(b *level.Board, rules level.Rules) bool { return rules.Classic() && b.Classic() }

// bracket narrows the par of a level from both sides, once the exact search has given up.
type bracket struct {
	board *level.Board
	opts  Options
	// solution is the best so far, if won.
	solution  string
	won, lost bool
	atLeast   int
	// states is what the exact search stored, and left is the budget that the searches after it share.
	states, left int
}

func newBracket(b *level.Board, opts Options, exact Result) *bracket {
	return &bracket{board: b, opts: opts, atLeast: max(exact.AtLeast, 1), states: exact.States, left: opts.budget()}
}

// provePushes runs A* on half the budget, where par counts pushes.
func (k *bracket) provePushes(ctx context.Context) error {
	if k.opts.Rules.Metric != level.Pushes || !isPlainSokoban(k.board, k.opts.Rules) {
		return nil
	}
	return k.learn(bestfirst.FewestPushes(ctx, k.board, k.left/2))
}

// settle looks for any solution, and shortens it.
func (k *bracket) settle(ctx context.Context) error {
	if err := k.findAny(ctx); err != nil || !k.won || !isPlainSokoban(k.board, k.opts.Rules) {
		return err
	}
	if err := k.replan(ctx); err != nil {
		return err
	}
	s := shortener{board: k.board, rules: k.opts.Rules, left: k.opts.budget() / shorteningShare}
	var err error
	k.solution, err = s.shorten(ctx, k.solution, k.atLeast)
	return err
}

// firstReplan is the most positions for the first try at a better plan, which takes about a second.
const firstReplan = 300_000

// replan looks for a better plan than the solution's, where par counts moves. It tries with ever more positions, for
// as long as that helps. It may spend twice the budget in all, and what the search for a solution has left.
func (k *bracket) replan(ctx context.Context) error {
	left := max(k.left, 0) + 2*k.opts.budget()
	for effort := firstReplan; left > 0 && k.opts.Rules.Metric == level.Moves; effort *= 3 {
		found, err := bestfirst.Shorter(ctx, k.board, k.solution, min(effort, left))
		if err != nil || !found.Solved {
			return err
		}
		k.solution, left = found.Solution, left-effort
	}
	return nil
}

// findAny takes the known solution if it wins, and otherwise searches.
func (k *bracket) findAny(ctx context.Context) error {
	k.solution, k.won = replayToWin(k.board, k.opts.Rules, k.opts.Known)
	switch {
	case !isPlainSokoban(k.board, k.opts.Rules):
		return nil
	case k.won:
		return k.learn(bestfirst.Inspect(ctx, k.board))
	}
	return k.learn(bestfirst.Find(ctx, k.board, k.left))
}

// learn takes in what a search found. Its bound on pushes is one on moves too.
func (k *bracket) learn(found bestfirst.Outcome, err error) error {
	if found.Solved {
		k.solution, k.won = found.Solution, true
	}
	k.lost, k.atLeast = found.Lost, max(k.atLeast, found.AtLeast)
	k.left -= found.Positions
	return err
}

// result has a par only where the bounds meet.
func (k *bracket) result() Result {
	switch best := k.opts.Rules.Metric.Count(k.solution); {
	case k.won && (best == k.atLeast || best == 0):
		return Result{Status: Solved, Par: best, Solution: k.solution, States: k.states}
	case k.won:
		return Result{Status: Solvable, Solution: k.solution, States: k.states, Best: best, AtLeast: k.atLeast}
	case k.lost:
		return Result{Status: Unsolvable, States: k.states}
	}
	return Result{Status: OverBudget, States: k.states}
}

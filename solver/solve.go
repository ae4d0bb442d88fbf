package solver

import (
	"context"
	"fmt"

	"cratemill/level"
)

// Solve finds the par of b and a solution, which it replays to a win before returning it. A nil board is [Invalid].
// It fails only on bad options, when ctx ends, or when the budget is more than the machine's memory can hold and the
// search does use it.
//
// Large searches that run at the same time wait for each other as need be, to stay within that memory.
func Solve(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	return solveWith(ctx, b, opts, func(k *bracket) error { return k.settle(ctx) })
}

// solveWith tries the searches that prove a par, and under Bounds calls settle if they all give up.
func solveWith(ctx context.Context, b *level.Board, opts Options, settle func(*bracket) error) (Result, error) {
	result, err := solveExactly(ctx, b, opts)
	if err == nil && result.Status == OverBudget {
		k := newBracket(b, opts, result)
		if err = k.provePushes(ctx); err == nil && opts.Bounds && !k.won && !k.lost {
			err = settle(k)
		}
		result = k.result()
	}
	if err == nil {
		err = checkSolution(b, opts.Rules, result)
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// checkSolution holds a result against the rules themselves, so that a fault in a search can't pass for a proof.
func checkSolution(b *level.Board, rules level.Rules, result Result) error {
	if result.Status != Solved && result.Status != Solvable {
		return nil
	}
	play, err := rules.Replay(b, result.Solution)
	wins := err == nil && play.Moves == result.Solution && b.Won(play.End())
	if !wins || rules.Metric.Count(play.Moves) != max(result.Par, result.Best) || result.AtLeast > result.Best {
		return fmt.Errorf("internal error: the answer %+v doesn't replay to a win on\n%s", result, b)
	}
	return nil
}

// replayToWin returns the moves up to the first win, as a solution spells them. It reports false if there is no win.
func replayToWin(b *level.Board, rules level.Rules, moves string) (string, bool) {
	play, _ := rules.Replay(b, moves) // what follows a win may be illegal
	for i, p := range play.Positions {
		if b.Won(p) {
			return play.Moves[:i], true
		}
	}
	return "", false
}

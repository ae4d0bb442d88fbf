package solver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cratemill/game"
	"cratemill/level"
)

// Solve finds the par of p and a solution, which it replays to a win before returning it. A nil puzzle is [Invalid].
// It fails only on bad options, when ctx ends, or when the budget is more than the machine's memory can hold and the
// search does use it.
//
// Large searches that run at the same time wait for each other as need be, to stay within that memory.
func Solve(ctx context.Context, p game.Puzzle, opts Options) (Result, error) {
	b, opts, err := opts.resolve(p)
	switch {
	case errors.Is(err, errInvalid):
		return Result{Status: Invalid}, nil
	case err != nil:
		return Result{}, err
	case b == nil:
		return solveGeneral(ctx, p, p.Begin(), opts)
	}
	result, err := solveWith(ctx, b, opts, func(k *bracket) error { return k.settle(ctx) })
	if _, bare := p.(*level.Board); err == nil && !bare {
		err = checkKeys(p, result)
	}
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

var errInvalid = errors.New("not a level")

// resolve is the one place that chooses between the engines. If p is Sokoban it returns its board, and the options with
// the rules in effect. For any other game the board is nil. It fails with errInvalid if p is no level under the rules.
func (o Options) resolve(p game.Puzzle) (*level.Board, Options, error) {
	if err := o.check(); err != nil {
		return nil, o, err
	}
	if p == nil || p == (*level.Board)(nil) {
		return nil, o, errInvalid
	}
	p, err := o.Rules.Apply(p)
	if err != nil {
		return nil, o, err
	}
	b, rules, isSokoban := level.Sokoban(p)
	if !isSokoban {
		return nil, o, nil
	}
	o.Rules = rules
	if !o.plays(b) {
		return nil, o, errInvalid
	}
	return b, o, nil
}

// checkKeys replays a result through the game's own step, so that a fault in a search can't pass for a proof.
func checkKeys(p game.Puzzle, result Result) error {
	if result.Status != Solved && result.Status != Solvable {
		return nil
	}
	play, err := game.Replay(p, result.Solution)
	if err != nil || !play.Won || !strings.EqualFold(play.Moves, result.Solution) {
		return fmt.Errorf("internal error: the answer %+v doesn't replay to a win on\n%s",
			result, strings.Join(p.Drawing().Rows, "\n"))
	}
	return nil
}

// solveWith tries the searches that prove a par, and under Bounds calls settle if they all give up.
func solveWith(ctx context.Context, b *level.Board, opts Options, settle func(*bracket) error) (Result, error) {
	result, err := solveExactly(ctx, b, opts)
	if err == nil && result.Status == OverBudget {
		k := newBracket(b, opts, result)
		err = k.provePushes(ctx)
		if err == nil && opts.Bounds && !k.won && !k.lost {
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

// checkSolution is checkKeys for a board, where the case of each letter and the count of pushes must be right too.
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

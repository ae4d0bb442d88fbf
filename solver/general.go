package solver

import (
	"bytes"
	"context"
	"math"
	"slices"

	"cratemill/game"
	"cratemill/solver/internal/general"
)

// resumed is a puzzle that begins in the middle of a play.
type resumed struct {
	game.Puzzle
	start game.Turn
}

func (r resumed) Begin() game.Turn { return r.start }

// solveGeneral is [Solve] for a game that isn't Sokoban, from the position that a turn has led to.
func solveGeneral(ctx context.Context, p game.Puzzle, start game.Turn, opts Options) (Result, error) {
	if start.Won {
		return Result{Status: Solved, States: 1}, nil
	}
	if start.TooLong {
		return Result{Status: OverBudget, TooLong: true}, nil
	}
	if start.Endless {
		return Result{Status: Unsolvable, Endless: 1}, nil
	}
	start.To = slices.Clone(start.To)
	exact, err := general.Shortest(ctx, p, start.To, opts.budget(), math.MaxInt)
	found := exact
	if err == nil && opts.Bounds && !exact.Solved && !exact.Lost {
		found, err = findAny(ctx, resumed{p, start}, opts)
	}
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Status: OverBudget, Solution: found.Solution,
		States: exact.Positions, Endless: exact.Endless, TooLong: exact.TooLong,
	}
	switch length := len(found.Solution); {
	case found.Lost:
		result.Status = Unsolvable
	case exact.Solved, found.Solved && length == exact.AtLeast:
		result.Status, result.Par = Solved, length
	case found.Solved:
		result.Status, result.Best, result.AtLeast = Solvable, length, max(exact.AtLeast, 1)
	}
	if err := checkKeys(resumed{p, start}, result); err != nil {
		return Result{}, err
	}
	return result, nil
}

// findAny takes the known solution if it wins, and otherwise searches for one. Either way it then shortens it.
func findAny(ctx context.Context, p resumed, opts Options) (found general.Outcome, err error) {
	known, _ := game.Replay(p, opts.Known) // one that doesn't win is ignored
	found.Solved, found.Solution = known.Won, known.Moves
	if !known.Won {
		found, err = general.Find(ctx, p.Puzzle, p.start.To, opts.budget())
	}
	if err == nil && found.Solved {
		found.Solution, err = general.Shorten(ctx, p.Puzzle, p.start.To, found.Solution, opts.budget())
	}
	return found, err
}

// hintGeneral is [Hint] for a game that isn't Sokoban.
func hintGeneral(ctx context.Context, p game.Puzzle, moves string, opts Options) (Advice, error) {
	play, err := game.Replay(p, moves)
	if err != nil {
		return Advice{}, err
	}
	if play.Won {
		return Advice{Status: Solved}, nil
	}
	if start := p.Begin(); start.Endless {
		result, err := solveGeneral(ctx, p, start, opts)
		return adviceOf(result), err
	}
	plan, _ := game.Replay(p, opts.Known) // one that doesn't win is ignored
	// A key that changes nothing is no move to take back.
	return advise(slices.CompactFunc(play.States, slices.Equal), func(at game.State) (Advice, error) {
		opts.Known = ""
		for i := range len(plan.Moves) {
			if plan.Won && bytes.Equal(plan.States[i], at) {
				opts.Known = plan.Moves[i:]
			}
		}
		result, err := solveGeneral(ctx, p, game.Turn{To: at}, opts)
		return adviceOf(result), err
	})
}

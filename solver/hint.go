package solver

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver/internal/bestfirst"

	json "github.com/go-json-experiment/json/v1"
)

// Advice is the answer to "what should I do now?".
type Advice struct {
	// Status is that of the position: Solved if it can be won, and Unsolvable if it is lost. Under [Options.Bounds]
	// it may be Solvable.
	Status Status `json:"status"`
	// Steps is the least moves or pushes left. In JSON it is null unless the status is Solved.
	Steps int `json:"steps"`
	// Move is the first letter of a best solution, or else of Solution. It is empty if the position is won.
	Move string `json:"move,omitempty"`
	// Solution wins from a Solvable position in Best moves or pushes, and none does in fewer than AtLeast.
	Best     int    `json:"best,omitempty"`
	AtLeast  int    `json:"atLeast,omitempty"`
	Solution string `json:"solution,omitempty"`
	// Undo is the fewest moves to take back from a lost position to one that can be won.
	Undo int `json:"undo,omitempty"`
	// UndoAtLeast stands in for Undo when the budget ran out: fewer won't do, and this many may not.
	// If a lost position has neither, the level was lost from its start.
	UndoAtLeast int `json:"undoAtLeast,omitempty"`
	// Stuck names the crates at fault in a lost position, where a [DeadlockCheck] can tell.
	Stuck []StuckCrate `json:"stuck,omitempty"`
	// TooLong is as in a [Result].
	TooLong bool `json:"-"`
}

// MarshalJSON writes the advice, with null steps where no win is known.
func (a Advice) MarshalJSON() ([]byte, error) {
	type fields Advice
	return json.Marshal(struct {
		Status Status `json:"status"`
		Steps  *int   `json:"steps"`
		fields
	}{a.Status, stepsIfSolved(a.Status, a.Steps), fields(a)})
}

// Hint gives the best next move after the given moves have been played on p. Following it, move after move, wins in
// exactly the steps first promised. A position that can be won costs one search, and a lost one a few more, each with
// the budget to itself. A nil puzzle is [Invalid], and an illegal move is a [*game.MoveError].
//
// Under [Options.Bounds], hints keep to one solution from the start for as long as the play does: [Options.Known],
// or else, in Sokoban, one that a search finds. Elsewhere each hint is a new search, and may change the plan, so pass
// the moves and [Advice.Solution] together as the next Known.
func Hint(ctx context.Context, p game.Puzzle, moves string, opts Options) (Advice, error) {
	b, opts, err := opts.resolve(p)
	switch {
	case errors.Is(err, errInvalid):
		return Advice{Status: Invalid}, nil
	case err != nil:
		return Advice{}, err
	case b == nil:
		return hintGeneral(ctx, p, moves, opts)
	}
	if _, bare := p.(*level.Board); !bare {
		moves, err = movesOnBoard(p, b, opts.Rules, moves)
		if err != nil {
			return Advice{}, err
		}
	}
	play, err := opts.Rules.Replay(b, moves)
	if err != nil {
		return Advice{}, err
	}
	a := &adviser{board: b, opts: opts}
	advice, err := advise(play.Positions, func(at level.Position) (Advice, error) { return a.at(ctx, at) })
	if len(advice.Stuck) > 0 {
		// Where a game's level has open edges, its board has a ring of walls that the player doesn't see.
		ring := (b.Height() - len(p.Frame(p.Begin().To))) / 2
		for i := range advice.Stuck {
			advice.Stuck[i].Cell.X -= ring
			advice.Stuck[i].Cell.Y -= ring
		}
	}
	return advice, err
}

// movesOnBoard plays moves in a game that is Sokoban, and returns those that are moves on its board. The game may let
// a key do nothing, where the board would refuse it.
func movesOnBoard(p game.Puzzle, b *level.Board, rules level.Rules, moves string) (string, error) {
	play, err := game.Replay(p, moves)
	var made strings.Builder
	for _, letter := range play.Moves {
		if step, err := rules.Replay(b, string(letter)); err == nil {
			b = b.At(step.End())
			made.WriteRune(letter)
		}
	}
	return made.String(), err
}

// advise gives the advice on the last of some positions. If that is lost, it finds how far back the play went wrong.
// Whatever follows a lost position is lost too, so it bisects. A search that runs out of budget proves nothing lost.
func advise[P any](positions []P, at func(P) (Advice, error)) (Advice, error) {
	last := len(positions) - 1
	advice, err := at(positions[last])
	if err != nil || advice.Status != Unsolvable {
		return advice, err
	}
	notLost, status, lost := -1, Unsolvable, last
	for lost-notLost > 1 {
		middle := (notLost + lost) / 2
		earlier, err := at(positions[middle])
		if err != nil {
			return Advice{}, err
		}
		if earlier.Status == Unsolvable {
			lost = middle
		} else {
			notLost, status = middle, earlier.Status
		}
	}
	switch status {
	case Solved, Solvable:
		advice.Undo = last - notLost
	case OverBudget:
		advice.UndoAtLeast = last - notLost
	}
	return advice, nil
}

// adviceOf takes the result for a position that isn't won yet.
func adviceOf(result Result) Advice {
	advice := Advice{Status: result.Status, Steps: result.Par, Best: result.Best, AtLeast: result.AtLeast}
	advice.TooLong = result.TooLong
	if result.Solution != "" {
		advice.Move = result.Solution[:1]
	}
	if result.Status == Solvable {
		advice.Solution = result.Solution
	}
	return advice
}

// adviser advises on the positions of one Sokoban level.
type adviser struct {
	board *level.Board
	opts  Options
	// Under Bounds, start is what is known of the level itself once it has been asked, and plan plays its solution.
	start *bracket
	plan  level.Play
}

// at advises on one position, without looking back.
//
// Where walking is free, equally good pushes could draw the player to and fro for ever. They don't: the engine picks
// the same push wherever in a region the player stands, the plain search picks the nearest, and both go to it by a
// shortest walk.
func (a *adviser) at(ctx context.Context, p level.Position) (Advice, error) {
	if a.board.Won(p) {
		return Advice{Status: Solved}, nil
	}
	result, err := a.solve(ctx, p)
	if err != nil {
		return Advice{}, err
	}
	advice := adviceOf(result)
	if result.Status == Unsolvable {
		advice.Stuck = a.stuck(p)
	}
	return advice, nil
}

// solve tries the tests for deadlock first, since they cost little and hold whatever the budget.
func (a *adviser) solve(ctx context.Context, p level.Position) (Result, error) {
	if len(a.stuck(p)) > 0 {
		return Result{Status: Unsolvable}, nil
	}
	here := a.board.At(p)
	if isPlainSokoban(here, a.opts.Rules) {
		if found, err := bestfirst.Inspect(ctx, here); err != nil || found.Lost {
			return Result{Status: Unsolvable}, err
		}
	}
	return solveWith(ctx, here, a.opts, func(k *bracket) error { return a.settle(ctx, p, k) })
}

// settle keeps to the plan if p lies on it, and otherwise searches from p.
func (a *adviser) settle(ctx context.Context, p level.Position, k *bracket) error {
	if a.start == nil {
		if err := a.findPlan(ctx); err != nil {
			return err
		}
	}
	k.opts.Known = ""
	for i, passed := range slices.Backward(a.plan.Positions) {
		if passed == p && a.start.won {
			k.opts.Known = a.plan.Moves[i:]
			return k.findAny(ctx)
		}
	}
	k.lost = a.start.lost
	if k.lost || p == a.board.Start() {
		return nil // findPlan has made this search
	}
	return k.settle(ctx)
}

func (a *adviser) findPlan(ctx context.Context) (err error) {
	k := newBracket(a.board, a.opts, Result{})
	k.solution, k.won = replayToWin(a.board, a.opts.Rules, a.opts.Known)
	if !k.won {
		if err := k.settle(ctx); err != nil {
			return err
		}
	}
	a.start = k
	a.plan, err = a.opts.Rules.Replay(a.board, k.solution)
	return err
}

func (a *adviser) stuck(p level.Position) []StuckCrate {
	return NewDeadlockCheck(a.board, a.opts.Rules).Stuck(p)
}

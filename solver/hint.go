package solver

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"cratemill/level"
	"cratemill/solver/internal/plain"
)

// Advice is the answer to "what should I do now?".
type Advice struct {
	// Status is that of the position: Solved if it can be won, and Unsolvable if it is lost.
	Status Status `json:"status"`
	// Steps is the least moves or pushes left. In JSON it is null unless the status is Solved.
	Steps int `json:"steps"`
	// Move is the first letter of a best solution. It is empty if the position is won, or isn't Solved.
	Move string `json:"move,omitempty"`
	// Undo is the fewest moves to take back from a lost position to one that can be won.
	Undo int `json:"undo,omitempty"`
	// UndoAtLeast stands in for Undo when the budget ran out: fewer won't do, and this many may not.
	// If a lost position has neither, the level was lost from its start.
	UndoAtLeast int `json:"undoAtLeast,omitempty"`
	// Stuck names the crates at fault in a lost position, where a [DeadlockCheck] can tell.
	Stuck []StuckCrate `json:"stuck,omitempty"`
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

// Hint gives the best next move after the given moves have been played on b. Following it, move after move, wins in
// exactly the steps first promised. A position that can be won costs one search, and a lost one a few more, each with
// the budget to itself. A nil board is [Invalid], and an illegal move is a [*level.MoveError].
func Hint(ctx context.Context, b *level.Board, moves string, opts Options) (Advice, error) {
	if err := opts.check(); err != nil {
		return Advice{}, err
	}
	if b == nil {
		return Advice{Status: Invalid}, nil
	}
	play, err := opts.Rules.Replay(b, moves)
	if err != nil {
		return Advice{}, err
	}
	adviser := adviser{b, opts, NewDeadlockCheck(b, opts.Rules)}
	advice, err := adviser.at(ctx, play.End())
	if err == nil && advice.Status == Unsolvable {
		advice.Undo, advice.UndoAtLeast, err = adviser.undo(ctx, play.Positions)
	}
	return advice, err
}

type adviser struct {
	board     *level.Board
	opts      Options
	deadlocks *DeadlockCheck
}

// at advises on one position, without looking back.
func (a adviser) at(ctx context.Context, p level.Position) (Advice, error) {
	if a.board.Won(p) {
		return Advice{Status: Solved}, nil
	}
	if stuck := a.deadlocks.Stuck(p); len(stuck) > 0 {
		return Advice{Status: Unsolvable, Stuck: stuck}, nil
	}
	// Custom rules need no such care: the plain search always heads for the nearest of the best pushes.
	if a.opts.Rules.Metric == level.Pushes && a.opts.Rules.Custom == nil {
		return a.towardFixedPush(ctx, a.board.At(p))
	}
	result, err := Solve(ctx, a.board.At(p), a.opts)
	if result.Status != Solved {
		return Advice{Status: result.Status}, err
	}
	return Advice{Status: Solved, Steps: result.Par, Move: result.Solution[:1]}, nil
}

// towardFixedPush advises where walking is free. Equally good pushes could then draw the player to and fro for ever,
// so it solves from the first cell of the player's region. That picks the same push wherever in the region the
// player stands, and each hint is a step nearer to it.
func (a adviser) towardFixedPush(ctx context.Context, b *level.Board) (Advice, error) {
	region, err := plain.Search{
		Start:  b.Start(),
		Steps:  func(steps []level.Step, from level.Position) []level.Step { return walksOn(&b.Grid, steps, from) },
		IsGoal: func(level.Position) bool { return false },
		Budget: b.Width() * b.Height(),
	}.Run(ctx)
	if err != nil {
		return Advice{}, err
	}
	anchor := slices.MinFunc(region.Nodes, func(m, n plain.Node) int { return inReadingOrder(m.To.Player, n.To.Player) }).To
	result, err := Solve(ctx, b.At(anchor), a.opts)
	if result.Status != Solved {
		return Advice{Status: result.Status}, err
	}
	firstPush := strings.IndexFunc(result.Solution, func(letter rune) bool { return level.Move(letter).MovesCrate() })
	pushFrom := anchor
	for _, walk := range []level.Move(result.Solution[:firstPush]) {
		pushFrom.Player = pushFrom.Player.Next(walk.Direction())
	}
	route := region.Path(int32(slices.IndexFunc(region.Nodes, func(n plain.Node) bool { return n.To == pushFrom })))
	return Advice{Status: Solved, Steps: result.Par, Move: (route + result.Solution[firstPush:])[:1]}, nil
}

// undo finds how far back the last of some positions, which is lost, went wrong. Whatever follows a lost position is
// lost too, so it bisects. Only a proof moves the bound of the lost: running out of budget never does.
func (a adviser) undo(ctx context.Context, positions []level.Position) (exactly, atLeast int, err error) {
	last := len(positions) - 1
	notLost, status, lost := -1, Unsolvable, last
	for lost-notLost > 1 {
		middle := (notLost + lost) / 2
		advice, err := a.at(ctx, positions[middle])
		if err != nil {
			return 0, 0, err
		}
		if advice.Status == Unsolvable {
			lost = middle
		} else {
			notLost, status = middle, advice.Status
		}
	}
	switch status {
	case Solved:
		exactly = last - notLost
	case OverBudget:
		atLeast = last - notLost
	}
	return exactly, atLeast, nil
}

package playtest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// maxUndecided is how many searches may run out of budget before the rest are not tried.
const maxUndecided = 3

// Loss is a move that turned a position that could be won into one that can't. On classic floor it is always a push.
type Loss struct {
	// Moves lead to it from the start, and end with it. Other testers may have made it with other crates elsewhere.
	Moves string `json:"moves"`
	// Lines are all the ways to it that testers took.
	Lines []string `json:"lines"`
	// From is where the player stood.
	From level.Cell `json:"from"`
	// Testers made it, who have these Names, in so many Attempts.
	Names    []string `json:"names"`
	Testers  int      `json:"testers"`
	Attempts int      `json:"attempts"`
}

// Losses are the ways in which a level was lost, the commonest first.
type Losses struct {
	Found []Loss `json:"found"`
	// Incomplete says that some positions were beyond the budget.
	Incomplete bool `json:"incomplete"`
}

type push struct {
	from level.Cell
	move byte
}

// FindLosses asks the solver where each attempt went wrong, also in the lines that were undone. The plays are of b.
func FindLosses(ctx context.Context, b *level.Board, plays []record.Playtest, opts solver.Options) (Losses, error) {
	j := judge{board: b, opts: opts, winnable: map[level.Position]bool{}}
	var losses Losses
	index := map[push]int{}
	for _, play := range plays {
		lastAttempt := map[push]int{} // in which this tester made it
		for i, attempt := range play.Attempts {
			for line := range lines(attempt) {
				loss, err := j.lossIn(ctx, string(line))
				if err != nil {
					return Losses{}, err
				}
				if loss == nil {
					continue
				}
				key := push{loss.From, loss.Moves[len(loss.Moves)-1]}
				if _, known := index[key]; !known {
					index[key] = len(losses.Found)
					losses.Found = append(losses.Found, *loss)
				}
				last, madeBefore := lastAttempt[key]
				losses.Found[index[key]].count(loss.Moves, play.Name, !madeBefore, !madeBefore || last != i)
				lastAttempt[key] = i
			}
		}
	}
	slices.SortStableFunc(losses.Found, func(a, b Loss) int {
		return cmp.Or(b.Testers-a.Testers, b.Attempts-a.Attempts)
	})
	losses.Incomplete = j.undecided > 0
	return losses, nil
}

func (l *Loss) count(line, name string, isNewTester, isNewAttempt bool) {
	if !slices.Contains(l.Lines, line) {
		l.Lines = append(l.Lines, line)
	}
	if isNewTester {
		l.Testers++
		l.Names = append(l.Names, name)
	}
	if isNewAttempt {
		l.Attempts++
	}
}

// judge remembers what the solver has said, since a tester's lines mostly repeat each other.
type judge struct {
	board     *level.Board
	opts      solver.Options
	winnable  map[level.Position]bool
	lost      []Loss
	undecided int
}

// lossIn returns the move that lost a line, or nil if it isn't known to be lost by a move.
func (j *judge) lossIn(ctx context.Context, line string) (*Loss, error) {
	if at := slices.IndexFunc(j.lost, func(l Loss) bool { return strings.HasPrefix(line, l.Moves) }); at >= 0 {
		return &j.lost[at], nil
	}
	play, err := j.opts.Rules.Replay(j.board, line)
	if err != nil || line == "" || j.winnable[play.End()] || j.undecided >= maxUndecided {
		return nil, err
	}
	advice, err := solver.Hint(ctx, j.board, line, j.opts)
	switch {
	case err != nil:
		return nil, err
	case advice.Move != "" || advice.Status == solver.Solved:
		j.noteWinnable(play.Positions)
	case advice.Undo > 0:
		last := len(play.Moves) - advice.Undo
		j.noteWinnable(play.Positions[:last+1])
		j.lost = append(j.lost, Loss{Moves: play.Moves[:last+1], From: play.Positions[last].Player})
		return &j.lost[len(j.lost)-1], nil
	case advice.Status != solver.Unsolvable || advice.UndoAtLeast > 0:
		j.undecided++
	}
	return nil, nil
}

func (j *judge) noteWinnable(positions []level.Position) {
	for _, p := range positions {
		j.winnable[p] = true
	}
}

package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"cratemill/internal/record"
	"cratemill/solver"
)

// proveToSave solves a board under the file's own rules. It never takes the page's word for a par. If the board is to
// replace that of a level, the level's solution may still win on it.
func (s *server) proveToSave(ctx context.Context, d drawing, solution, id string) (provenBoard, error) {
	p, err := read(s.file, func(now snapshot) (puzzle, error) {
		if l, err := now.Find(id); err == nil && solution == "" {
			solution = l.Solution
		}
		return puzzle{d, now.Rules, solution}, nil
	})
	if err != nil {
		return provenBoard{}, err
	}
	board, err := p.board()
	if err != nil {
		return provenBoard{}, err
	}
	proven, err := s.prove(ctx, board, p)
	if known := proofOf(board, proven.analysis); err == nil && known.Solution == "" {
		needed := "a par"
		if s.bounds {
			needed = "a solution"
		}
		cause := cmp.Or(known.Error, "this one is "+string(known.Unproven))
		err = badRequest(fmt.Errorf("only a board with %s can be saved: %s", needed, cause))
	}
	return proven, err
}

// winBudget keeps the searches short that tidy a person's win. The full budget has failed on that level already.
const winBudget = 200_000

// proveWin replays a person's win on a level, and returns what it proves, with the stamp of the level that it holds for.
func (s *server) proveWin(ctx context.Context, id, moves, seen string) (proven provenBoard, stamp string, err error) {
	if !s.bounds {
		return proven, "", badRequest(errors.New("a win is kept only under review --bounds"))
	}
	atLeast := 0
	q, err := read(s.file, func(now snapshot) (question, error) {
		l, err := now.Find(id)
		if err != nil {
			return question{}, err
		}
		if stamp, atLeast = stampOf(now.Collection, l), l.AtLeast; seen != "" && seen != stamp {
			return question{}, refusal{http.StatusConflict, errStaleStamp}
		}
		return question{puzzle{drawingOf(now.Collection, l), now.Rules, moves}, moves}, nil
	})
	if err != nil {
		return proven, "", err
	}
	end, start, err := q.boards()
	if err != nil {
		return proven, "", err
	}
	if !end.Won(end.Start()) {
		return proven, "", badRequest(errors.New("those moves don't win the level"))
	}
	proven = provenBoard{board: start, opts: s.optionsFor(q.puzzle)}
	brief := proven.opts
	brief.Budget = min(brief.Budget, winBudget)
	proven.analysis, err = inTurn(ctx, s, func() (solver.Analysis, error) { return solver.Analyze(ctx, start, brief) })
	if a := &proven.analysis; a.Status == solver.Solvable && atLeast < a.Best {
		a.AtLeast = max(a.AtLeast, atLeast)
	}
	return proven, stamp, err
}

// isWorseThan reports whether the analysis has only a bound for a board whose par, or a shorter win, is on record.
func (p provenBoard) isWorseThan(stored drawing, l *record.Level) bool {
	if p.analysis.Status != solver.Solvable || !(drawing{p.board.Rows(), p.board.Legend()}).fits(stored) {
		return false
	}
	play, err := p.opts.Rules.Replay(p.board, l.Solution)
	return err == nil && p.board.Won(play.End()) && p.opts.Rules.Metric.Count(play.Moves) <= p.analysis.Best
}

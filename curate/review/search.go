package review

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// maxTraceBudget is lower than the usual budget, since a trace keeps whole positions.
const maxTraceBudget = 1_000_000

func (s *server) options(p puzzle) solver.Options {
	return solver.Options{Rules: p.rules, Budget: s.budget}
}

// optionsWithBounds settle for any solution, if the server does. A known win then spares the search for one.
func (s *server) optionsWithBounds(p puzzle, win string) solver.Options {
	opts := s.options(p)
	opts.Bounds, opts.Known = s.bounds, win
	return opts
}

// inTurn runs a search when the server has room for it.
func inTurn[Answer any](ctx context.Context, s *server, search func() (Answer, error)) (Answer, error) {
	if err := s.searches.Acquire(ctx, 1); err != nil {
		return *new(Answer), err
	}
	defer s.searches.Release(1)
	return search()
}

// playQuestion is about a level after some moves.
type playQuestion struct {
	question
	Moves string `json:"moves"`
}

func (s *server) hint(r *http.Request, q playQuestion) (any, error) {
	p, err := s.load(q.question)
	if err != nil {
		return nil, err
	}
	if _, err := p.replay(q.Moves); err != nil {
		return nil, err
	}
	ctx, opts := r.Context(), s.optionsWithBounds(p, q.Solution)
	opts.Bounds = opts.Bounds || q.Solution != "" // a known win can guide where par is out of reach
	return inTurn(ctx, s, func() (solver.Advice, error) { return solver.Hint(ctx, p.Puzzle, q.Moves, opts) })
}

type traceQuestion struct {
	playQuestion
	Algorithm solver.Algorithm `json:"algorithm"`
	Prune     bool             `json:"prune"`
	Budget    int              `json:"budget"`
	// To asks for a walk.
	To *level.Cell `json:"to"`
}

func (s *server) traceBudget() int { return min(s.budget, maxTraceBudget) }

func (s *server) trace(r *http.Request, q traceQuestion) (any, error) {
	p, err := s.load(q.question)
	if err != nil {
		return nil, err
	}
	ctx, opts := r.Context(), solver.TraceOptions{Options: s.options(p), Algorithm: q.Algorithm, Prune: q.Prune}
	opts.Budget = min(cmp.Or(q.Budget, s.budget), s.traceBudget())
	trace, err := inTurn(ctx, s, func() (solver.SearchTrace, error) {
		if q.Moves == "" && q.To == nil {
			return solver.Trace(ctx, p.Puzzle, opts)
		}
		return traceSokoban(ctx, p, q, opts)
	})
	if err != nil {
		return nil, badRequest(err)
	}
	return trace, nil
}

// traceSokoban traces a walk, or a search from the middle of a play.
func traceSokoban(
	ctx context.Context, p puzzle, q traceQuestion, opts solver.TraceOptions,
) (solver.SearchTrace, error) {
	board := record.BoardOf(p.Puzzle)
	if board == nil {
		return solver.SearchTrace{}, errors.New("only in Sokoban can a trace be of a walk, or begin after some moves")
	}
	play, err := p.rules.Replay(board, q.Moves)
	if err != nil {
		return solver.SearchTrace{}, err
	}
	board = board.At(play.End())
	if q.To != nil {
		return solver.Walk(ctx, &board.Grid, *q.To, opts)
	}
	return solver.Trace(ctx, board, opts)
}

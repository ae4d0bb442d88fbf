package review

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"cratemill/generator"
	"cratemill/level"
	"cratemill/solver"
)

const (
	// maxMoves bounds the play that a question may hold.
	maxMoves = 50_000
	// maxTraceBudget is lower than the usual budget, since a trace keeps whole positions.
	maxTraceBudget = 1_000_000
	variationCount = 4
)

// puzzle is a board, which need not be in the file, and the rules to play it by.
type puzzle struct {
	drawing
	Rules level.Rules `json:"rules"`
	// Solution is a known win from the start. It counts only if the server settles for bounds, and only if it replays.
	Solution string `json:"solution"`
}

func (p puzzle) board() (*level.Board, error) {
	board, err := p.Rules.Parse(p.Rows, p.Legend)
	if err := cmp.Or(p.Rules.Check(), err); err != nil {
		return nil, badRequest(err)
	}
	return board, nil
}

// question is about a puzzle after some moves.
type question struct {
	puzzle
	Moves string `json:"moves"`
}

// boards returns the board as the moves leave it, and as it was at their start.
func (q question) boards() (now, start *level.Board, err error) {
	if len(q.Moves) > maxMoves {
		return nil, nil, badRequest(fmt.Errorf("a play is at most %d moves", maxMoves))
	}
	if start, err = q.board(); err != nil {
		return nil, nil, err
	}
	play, err := q.Rules.Replay(start, q.Moves)
	if err != nil {
		return nil, nil, badRequest(err)
	}
	return start.At(play.End()), start, nil
}

func (s *server) options(rules level.Rules) solver.Options {
	return solver.Options{Rules: rules, Budget: s.budget}
}

// optionsFor returns the terms of a search for a par, which may settle for bounds.
func (s *server) optionsFor(p puzzle) solver.Options {
	opts := s.options(p.Rules)
	if s.bounds {
		opts.Bounds, opts.Known = true, p.Solution
	}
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

func (s *server) hint(r *http.Request, q question) (any, error) {
	_, start, err := q.boards()
	if err != nil {
		return nil, err
	}
	ctx := r.Context()
	return inTurn(ctx, s, func() (solver.Advice, error) { return solver.Hint(ctx, start, q.Moves, s.optionsFor(q.puzzle)) })
}

type traceQuestion struct {
	question
	Algorithm solver.Algorithm `json:"algorithm"`
	Prune     bool             `json:"prune"`
	Budget    int              `json:"budget"`
	// To asks for a walk.
	To *level.Cell `json:"to"`
}

func (s *server) traceBudget() int { return min(s.budget, maxTraceBudget) }

func (s *server) trace(r *http.Request, q traceQuestion) (any, error) {
	now, _, err := q.boards()
	if err != nil {
		return nil, err
	}
	ctx, opts := r.Context(), solver.TraceOptions{Algorithm: q.Algorithm, Prune: q.Prune}
	opts.Rules, opts.Budget = q.Rules, min(cmp.Or(q.Budget, s.budget), s.traceBudget())
	trace, err := inTurn(ctx, s, func() (solver.SearchTrace, error) {
		if q.To != nil {
			return solver.Walk(ctx, &now.Grid, *q.To, opts)
		}
		return solver.Trace(ctx, now, opts)
	})
	if err != nil {
		return nil, badRequest(err)
	}
	return trace, nil
}

type variationsQuestion struct {
	puzzle
	Seed uint64 `json:"seed"`
}

type variationsAnswer struct {
	Variations []proof `json:"variations"`
}

func (s *server) variations(r *http.Request, q variationsQuestion) (any, error) {
	board, err := q.board()
	if err != nil {
		return nil, err
	}
	ctx := r.Context()
	outcomes, err := inTurn(ctx, s, func() ([]generator.Outcome, error) {
		return generator.Variations(ctx, board, s.options(q.Rules), q.Seed, variationCount)
	})
	if err != nil {
		return nil, badRequest(err)
	}
	found := make([]proof, len(outcomes))
	for i, outcome := range outcomes {
		found[i] = proofOf(outcome.Board, outcome.Analysis)
	}
	return variationsAnswer{found}, nil
}

package review

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"cratemill/level"
	"cratemill/solver"
)

// drawing is rows, which need not be a level, and the meaning of their special symbols.
type drawing struct {
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
}

// proof is what is known of a board: its par, or why it has none. Its fields have the names that the file gives them.
type proof struct {
	drawing
	Par      *int            `json:"par"`
	Solution string          `json:"solution,omitempty"`
	Unproven solver.Status   `json:"unproven,omitempty"`
	Best     int             `json:"best,omitempty"`
	AtLeast  int             `json:"atLeast,omitempty"`
	Measures solver.Measures `json:"measures"`
	// Error says why the rows are no level, and Fault is set if one cell is to blame.
	Error string      `json:"error,omitempty"`
	Fault *level.Cell `json:"fault,omitempty"`
}

var errAlreadySolved = errors.New("every crate starts on a goal, so there is nothing to solve")

func proofOf(b *level.Board, a solver.Analysis) proof {
	known := proof{drawing: drawing{b.Rows(), b.Legend()}, Solution: a.Solution}
	switch {
	case a.Status == solver.Solvable:
		known.Unproven, known.Best, known.AtLeast = solver.OverBudget, a.Best, a.AtLeast
	case a.Status != solver.Solved:
		known.Unproven = a.Status
	case a.Solution == "":
		return noLevel(known.drawing, errAlreadySolved)
	default:
		known.Par, known.Measures = &a.Par, a.Measures
	}
	return known
}

func noLevel(d drawing, cause error) proof {
	answer := proof{drawing: d, Unproven: solver.Invalid, Error: cause.Error()}
	if bad, ok := errors.AsType[*level.Error](cause); ok && bad.Column > 0 {
		answer.Fault = &level.Cell{X: bad.Column - 1, Y: bad.Row - 1}
	}
	return answer
}

// provenBoard is a board with its analysis, and the options under which that was made.
type provenBoard struct {
	board    *level.Board
	analysis solver.Analysis
	opts     solver.Options
}

func (p provenBoard) question() string {
	return fmt.Sprintf("%q %q %s %q", p.board.Rows(), p.board.Legend(), p.opts.Rules, p.opts.Known)
}

// prove analyzes a board. It keeps the last answer, since the editor saves the very board that it has just asked about.
func (s *server) prove(ctx context.Context, board *level.Board, p puzzle) (provenBoard, error) {
	proven := provenBoard{board: board, opts: s.optionsFor(p)}
	if last := s.lastProven.Load(); last != nil && last.question() == proven.question() {
		return *last, nil
	}
	var err error
	proven.analysis, err = inTurn(ctx, s, func() (solver.Analysis, error) { return solver.Analyze(ctx, board, proven.opts) })
	if err == nil {
		s.lastProven.Store(&proven)
	}
	return proven, err
}

type analyzeAnswer struct {
	proof
	// Holder is the id of the level that has this board, or once had it.
	Holder string `json:"holder,omitempty"`
}

// analyze answers for any rows: to the editor, why they are no level is as much an answer as a par.
func (s *server) analyze(r *http.Request, p puzzle) (any, error) {
	if err := p.Rules.Check(); err != nil {
		return nil, badRequest(err)
	}
	board, err := p.Rules.Parse(p.Rows, p.Legend)
	if err != nil {
		return noLevel(p.drawing, err), nil
	}
	proven, err := s.prove(r.Context(), board, p)
	if err != nil {
		return nil, err
	}
	holder, _ := read(s.file, func(now snapshot) (string, error) { // the proof holds even if the file is broken
		if l := now.Holder(board); l != nil {
			return l.ID, nil
		}
		return "", nil
	})
	return analyzeAnswer{proofOf(board, proven.analysis), holder}, nil
}

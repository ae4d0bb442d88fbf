package review

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"cratemill/game"
	"cratemill/internal/prove"
	"cratemill/solver"
)

// winBudget keeps the searches short that tidy a person's win. The full budget has failed on that level already.
const winBudget = 200_000

var errAlreadyWon = errors.New("the level is won before any move, so there is nothing to solve")

func showProof(p game.Puzzle, proof prove.Proof) shownLevel {
	shown := shownLevel{Level: *prove.NewLevel(p, proof)}
	if proof.Status == solver.Solved && proof.Solution == "" {
		shown.invalidate(errAlreadyWon)
	}
	return shown
}

// lastSearch is kept because the editor saves the very level that it has just asked about.
type lastSearch struct {
	question string
	proof    prove.Proof
}

// prove finds a puzzle's par. Where that is out of reach, a known win proves at least that it can be won.
func (s *server) prove(ctx context.Context, p puzzle, win string) (prove.Proof, error) {
	asked := fmt.Sprintf("%q %s", p.Drawing(), p.rulebook)
	last := s.lastSearch.Load()
	if last == nil || last.question != asked {
		analysis, err := s.analyzeInTurn(ctx, p, s.optionsWithBounds(p, win))
		if err != nil {
			return prove.Proof{}, err
		}
		last = &lastSearch{asked, prove.Proof{Analysis: analysis, Budget: s.budget}}
		s.lastSearch.Store(last)
	}
	return s.addWin(ctx, p, last.proof, win)
}

// addWin improves a proof that has no par by some moves, if they win, and sooner than any that it has.
func (s *server) addWin(ctx context.Context, p puzzle, proof prove.Proof, moves string) (prove.Proof, error) {
	length, wins := p.winLength(moves)
	isNews := proof.Status == solver.OverBudget || proof.Status == solver.Solvable && length < proof.Best
	if !wins || !isNews {
		return proof, nil
	}
	brief := solver.Options{Rules: p.rules, Budget: min(s.budget, winBudget), Bounds: true, Known: moves}
	analysis, err := s.analyzeInTurn(ctx, p, brief)
	if analysis.Status == solver.Solvable && proof.AtLeast < analysis.Best {
		analysis.AtLeast = max(analysis.AtLeast, proof.AtLeast)
	}
	return prove.Proof{Analysis: analysis, Budget: s.budget}, err
}

func (s *server) analyzeInTurn(ctx context.Context, p puzzle, opts solver.Options) (solver.Analysis, error) {
	return inTurn(ctx, s, func() (solver.Analysis, error) { return solver.Analyze(ctx, p.Puzzle, opts) })
}

// analyze answers for any rows: to the editor, why they are no level is as much an answer as a par.
func (s *server) analyze(r *http.Request, q question) (any, error) {
	book, err := s.rulebookFor(q)
	if err != nil {
		return nil, err
	}
	p, invalid := book.load(q.drawing)
	if invalid != nil {
		var shown shownLevel
		shown.Rows, shown.Legend = q.Rows, q.Legend
		shown.invalidate(invalid)
		return shown, nil
	}
	proof, err := s.prove(r.Context(), p, q.Solution)
	if err != nil {
		return nil, err
	}
	shown := showProof(p.Puzzle, proof)
	shown.Holder, _ = read(s.file, func(now snapshot) (string, error) { // the proof holds even if the file is broken
		if l := now.Holder(p.Puzzle); l != nil {
			return l.ID, nil
		}
		return "", nil
	})
	return shown, nil
}

package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/solver"
)

// proven is a puzzle that is known to have a solution.
type proven struct {
	puzzle
	proof prove.Proof
}

// proveToSave solves a drawing under the file's own rules. It never takes the page's word for a par. If the drawing is
// to replace that of a level, the level's solution may still win on it.
func (s *server) proveToSave(ctx context.Context, d drawing, win, id string) (*proven, error) {
	book, err := read(s.file, func(now snapshot) (rulebook, error) {
		if l, err := now.Find(id); err == nil {
			win = cmp.Or(win, l.Solution)
		}
		return rulebookOf(now.Collection), nil
	})
	if err != nil {
		return nil, err
	}
	p, err := book.load(d)
	if err != nil {
		return nil, badRequest(err)
	}
	proof, err := s.prove(ctx, p, win)
	if err != nil {
		return nil, err
	}
	if shown := showProof(p.Puzzle, proof); shown.Solution == "" {
		cause := cmp.Or(shown.Error, "this one is "+shown.Unproven)
		return nil, badRequest(fmt.Errorf("only a level with a solution can be saved: %s", cause))
	}
	return &proven{p, proof}, nil
}

// proveWin replays a person's win on a stored level. It returns what that proves, and the stamp of the level as it was.
func (s *server) proveWin(ctx context.Context, id, moves, seen string) (won *proven, stamp string, err error) {
	known := prove.Proof{}
	known.Status = solver.OverBudget
	p, err := read(s.file, func(now snapshot) (puzzle, error) {
		l, err := now.Find(id)
		if err != nil {
			return puzzle{}, err
		}
		stamp, known.AtLeast = stampOf(now.Collection, l), l.AtLeast
		if seen != "" && seen != stamp {
			return puzzle{}, conflict(errStaleStamp)
		}
		p, err := rulebookOf(now.Collection).load(drawingOf(now.Collection, l))
		if err != nil {
			return puzzle{}, badRequest(err)
		}
		return p, nil
	})
	if err != nil {
		return nil, "", err
	}
	play, err := p.replay(moves)
	if err != nil {
		return nil, "", err
	}
	if !play.Won {
		return nil, "", badRequest(errors.New("those moves don't win the level"))
	}
	proof, err := s.addWin(ctx, p, known, play.Moves)
	return &proven{p, proof}, stamp, err
}

// addsNothingTo reports whether the proof is only a bound, for rows whose par or a win as short is on record.
func (p *proven) addsNothingTo(stored drawing, l *record.Level) bool {
	if p.proof.Status != solver.Solvable {
		return false
	}
	if present, err := p.load(stored); err != nil || !drawing(present.Drawing()).describes(drawing(p.Drawing())) {
		return false
	}
	length, wins := p.winLength(l.Solution)
	return wins && length <= p.proof.Best || l.Par != nil && *l.Par <= p.proof.Best
}

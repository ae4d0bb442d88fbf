package review

import (
	"context"
	"net/http"

	"cratemill/generator"
	"cratemill/internal/prove"
	"cratemill/internal/run"
)

// offerCount is how many levels the generator offers the editor at a time.
const offerCount = 4

type offerQuestion struct {
	question
	Seed uint64 `json:"seed"`
}

type offerAnswer struct {
	Variations []shownLevel `json:"variations"`
}

func (s *server) variations(r *http.Request, q offerQuestion) (any, error) {
	p, err := s.load(q.question)
	if err != nil {
		return nil, err
	}
	return s.generate(r.Context(), func() ([]generator.Outcome, error) {
		return generator.Variations(r.Context(), p.Puzzle, s.options(p), q.Seed, offerCount)
	})
}

// fillings offers levels that keep all that a sketch has drawn, and decide its open cells.
func (s *server) fillings(r *http.Request, q offerQuestion) (any, error) {
	book, err := s.rulebookFor(q.question)
	if err != nil {
		return nil, err
	}
	settings := generator.Settings{Game: book.own, Rules: book.rules, Budget: s.budget}
	settings.Sketch = &generator.Original{Rows: q.Rows, Legend: q.Legend}
	if book.own != nil { // the generator learns what a level of the game is like from the collection
		settings.Examples, err = read(s.file, func(now snapshot) ([][]string, error) {
			return run.Examples(now.Collection), nil
		})
		if err != nil {
			return nil, err
		}
	}
	return s.generate(r.Context(), func() ([]generator.Outcome, error) {
		return generator.Fillings(r.Context(), settings, q.Seed, offerCount)
	})
}

func (s *server) generate(ctx context.Context, search func() ([]generator.Outcome, error)) (any, error) {
	outcomes, err := inTurn(ctx, s, search)
	if err != nil {
		return nil, badRequest(err)
	}
	var answer offerAnswer
	for _, outcome := range outcomes {
		shown := showProof(outcome.Puzzle, prove.Proof{Analysis: outcome.Analysis})
		answer.Variations = append(answer.Variations, shown)
	}
	return answer, nil
}

package review

import (
	"net/http"

	"cratemill/generator"
	"cratemill/internal/prove"
	"cratemill/internal/run"
)

// fillings offers levels that keep all that a sketch has drawn, and decide its open cells.
func (s *server) fillings(r *http.Request, q variationsQuestion) (any, error) {
	book, err := s.rulebookFor(q.question)
	if err != nil {
		return nil, err
	}
	settings := generator.Settings{Rules: book.rules, Game: book.own, Budget: s.budget}
	if book.own != nil {
		settings.Examples, err = read(s.file, func(now snapshot) ([][]string, error) {
			return run.Examples(now.Collection), nil
		})
		if err != nil {
			return nil, err
		}
	}
	settings.Sketch = &generator.Original{Rows: q.Rows, Legend: q.Legend}
	ctx := r.Context()
	outcomes, err := inTurn(ctx, s, func() ([]generator.Outcome, error) {
		return generator.Fillings(ctx, settings, q.Seed, variationCount)
	})
	if err != nil {
		return nil, badRequest(err)
	}
	var answer variationsAnswer
	for _, outcome := range outcomes {
		answer.Variations = append(answer.Variations, showProof(outcome.Puzzle, prove.Proof{Analysis: outcome.Analysis}))
	}
	return answer, nil
}

package review

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"cratemill/internal/export"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/solver"
)

type exportRequest struct {
	Format  string `json:"format"`
	Title   string `json:"title"`
	Pending bool   `json:"pending"`
	// ID picks one level, for a format that takes no more.
	ID string `json:"id"`
}

type exportAnswer struct {
	Name  string `json:"name"`
	Data  []byte `json:"data"`
	Count int    `json:"count"`
	// Warnings tell of all that the file lacks.
	Warnings []string `json:"warnings"`
}

// export proves every par again, which may be slow. So it works on a copy of its own, and holds up no other request.
func (s *server) export(r *http.Request, wanted exportRequest) (any, error) {
	format, known := export.Named(wanted.Format)
	if !known {
		return nil, badRequest(fmt.Errorf("there is no format %.20q", wanted.Format))
	}
	c, err := store.Load(s.file.path)
	if err != nil {
		return nil, err
	}
	options := export.Options{Format: format, Title: wanted.Title}
	options.Proof.Bounds = s.bounds
	if s.budget != solver.DefaultBudget { // by default, a level is allowed the budget that proved it
		options.Proof.Budget = s.budget
	}
	options.Statuses = statusesOf(wanted.Pending)
	if wanted.ID != "" {
		if _, err := c.Find(wanted.ID); err != nil {
			return nil, err
		}
		options.Statuses = nil
		options.Position = 1 + slices.IndexFunc(c.Levels, func(l *record.Level) bool { return l.ID == wanted.ID })
	}
	if err := s.searches.Acquire(r.Context(), 1); err != nil {
		return nil, err
	}
	defer s.searches.Release(1)
	result, err := export.Make(r.Context(), c, options)
	if none, ok := errors.AsType[*export.NoneError](err); ok {
		err = fmt.Errorf("the game has %w", none)
	}
	if err != nil {
		return nil, badRequest(err)
	}
	answer := exportAnswer{Count: result.Count, Warnings: result.Warnings}
	for _, left := range result.LeftOut {
		answer.Warnings = append(answer.Warnings, fmt.Sprintf("level %s is left out: %s", left.Level.ID, left.Why))
	}
	if result.Count == 0 {
		return answer, nil
	}
	file, err := result.Download()
	answer.Name, answer.Data = file.Name, file.Data
	return answer, err
}

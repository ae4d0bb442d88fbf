package review

import (
	"net/http"

	"cratemill/curate"
	"cratemill/level"
	"cratemill/solver"
)

// entry is a level as the page sees it.
type entry struct {
	proof
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Author  string        `json:"author,omitempty"`
	Note    string        `json:"note"`
	Status  curate.Status `json:"status"`
	Changed bool          `json:"changed"`
	Reasons []string      `json:"reasons,omitempty"`
}

func entryOf(l *curate.Level) entry {
	rows := append([]string{}, l.Rows...) // never null, though a hand edit may leave none
	known := proof{Rows: rows, Par: l.Par, Solution: l.Solution, Unproven: l.Unproven, Measures: l.Measures}
	if _, err := l.Board(); err != nil {
		known = noLevel(rows, err)
	}
	return entry{proof: known, ID: l.ID, Title: l.Title, Author: l.Author, Note: l.Note, Status: l.Status, Changed: l.Changed}
}

// levelAnswer has the rules too, so that the page notices a recompute.
type levelAnswer struct {
	Level entry       `json:"level"`
	Rules level.Rules `json:"rules"`
}

type queueAnswer struct {
	File        string      `json:"file"`
	Version     string      `json:"version"`
	Rules       level.Rules `json:"rules"`
	TraceBudget int         `json:"traceBudget"`
	Levels      []entry     `json:"levels"`
}

// queue answers null if the page knows this version already.
func (s *server) queue(r *http.Request) (any, error) {
	return read(s.file, func(now snapshot) (any, error) { return s.queueOf(now, r) })
}

func (s *server) queueOf(now snapshot, r *http.Request) (any, error) {
	if now.version == r.URL.Query().Get("known") {
		return nil, nil
	}
	levels := make([]entry, 0, len(now.Levels))
	for _, ranked := range now.Queue() {
		e := entryOf(ranked.Level)
		e.Reasons = ranked.Reasons
		// A thumbnail needs no more than this, and there may be many thousands.
		e.Solution, e.Measures = "", solver.Measures{Difficulty: e.Measures.Difficulty, Tier: e.Measures.Tier}
		levels = append(levels, e)
	}
	return queueAnswer{s.file.path, now.version, now.Rules, s.traceBudget(), levels}, nil
}

func (s *server) level(r *http.Request) (any, error) {
	return read(s.file, func(now snapshot) (any, error) {
		l, err := now.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return levelAnswer{entryOf(l), now.Rules}, nil
	})
}

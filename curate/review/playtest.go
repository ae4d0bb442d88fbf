package review

import (
	"net/http"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// maxLossBudget is lower than the usual budget, since a report takes a search for every line that a tester tried.
const maxLossBudget = 2_000_000

func (s *server) playtestRoutes(mux *http.ServeMux) {
	mux.Handle("POST /api/playtests", withBody(s.addPlaytests))
	mux.Handle("GET /api/playtests", endpoint(s.packReport))
	mux.Handle("GET /api/levels/{id}/playtests", endpoint(s.levelReport))
	mux.Handle("GET /api/levels/{id}/losses", endpoint(s.losses))
}

type delivery struct {
	Text string `json:"text"`
}

func (s *server) addPlaytests(r *http.Request, results delivery) (any, error) {
	var intakes []playtest.Intake
	err := s.file.update(r.Context(), func(c *collection.Collection) (err error) {
		intakes, err = playtest.Add(c, []byte(results.Text))
		if err != nil {
			return badRequest(err)
		}
		return nil
	})
	return intakes, err
}

type levelReport struct {
	Figures playtest.Figures `json:"figures"`
	Plays   []reportedPlay   `json:"plays"`
}

type reportedPlay struct {
	Name string `json:"name"`
	// IsEarlier marks the play of another board, or of other rules, than the level has now.
	IsEarlier bool `json:"earlier"`
	playtest.Summary
	record.Play
}

func (s *server) levelReport(r *http.Request) (any, error) {
	return read(s.file, func(now snapshot) (levelReport, error) {
		l, err := now.Find(r.PathValue("id"))
		if err != nil {
			return levelReport{}, err
		}
		c := now.Collection
		return levelReport{playtest.FiguresOf(c, l), playsOf(c, l, namesIn(c))}, nil
	})
}

// playsOf returns the plays of the present board, and then the earlier ones.
func playsOf(c *collection.Collection, l *record.Level, names map[string]string) []reportedPlay {
	puzzle, _ := c.Load(l) // every play is earlier than a board that is no level
	var present, earlier []reportedPlay
	for _, entry := range l.Playtests {
		for _, play := range entry.Plays() {
			isEarlier := !playtest.IsOf(play, puzzle, c.Rules)
			reported := reportedPlay{names[entry.Tester], isEarlier, playtest.Summarize(play), play}
			if isEarlier {
				earlier = append(earlier, reported)
			} else {
				present = append(present, reported)
			}
		}
	}
	return append(present, earlier...)
}

func (s *server) losses(r *http.Request) (any, error) {
	var plays []record.Playtest
	var rules level.Rules
	board, err := read(s.file, func(now snapshot) (*level.Board, error) {
		l, err := now.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		rules = now.Rules
		for _, reported := range playsOf(now.Collection, l, namesIn(now.Collection)) {
			if !reported.IsEarlier {
				plays = append(plays, record.Playtest{Name: reported.Name, Play: reported.Play})
			}
		}
		puzzle, err := now.Load(l)
		return record.BoardOf(puzzle), err
	})
	if err != nil {
		return nil, err
	}
	ctx, opts := r.Context(), solver.Options{Rules: rules, Budget: min(s.budget, maxLossBudget)}
	return inTurn(ctx, s, func() (playtest.Losses, error) { return playtest.FindLosses(ctx, board, plays, opts) })
}

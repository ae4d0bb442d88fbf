package review

import (
	"net/http"

	"cratemill/curate"
	"cratemill/internal/playtest"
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
	var intakes []curate.PlaytestIntake
	err := s.file.update(r.Context(), func(c *curate.Collection) (err error) {
		if intakes, err = c.AddPlaytests([]byte(results.Text)); err != nil {
			return badRequest(err)
		}
		return nil
	})
	return intakes, err
}

type levelReport struct {
	Figures curate.PlaytestFigures `json:"figures"`
	Plays   []reportedPlay         `json:"plays"`
}

type reportedPlay struct {
	Name string `json:"name"`
	// IsEarlier marks the play of another board, or of other rules, than the level has now.
	IsEarlier bool `json:"earlier"`
	playtest.Summary
	playtest.Play
}

func (s *server) levelReport(r *http.Request) (any, error) {
	return read(s.file, func(now snapshot) (levelReport, error) {
		l, err := now.Find(r.PathValue("id"))
		if err != nil {
			return levelReport{}, err
		}
		return levelReport{now.PlaytestFigures(l), playsOf(l, now.Rules, namesIn(now.Collection))}, nil
	})
}

// playsOf returns the plays of the present board, and then the earlier ones.
func playsOf(l *curate.Level, rules level.Rules, names map[string]string) []reportedPlay {
	board, _ := l.Board() // every play is earlier than a board that is no level
	present, earlier := []reportedPlay{}, []reportedPlay{}
	for _, entry := range l.Playtests {
		for _, play := range entry.Plays() {
			if reported := (reportedPlay{names[entry.Tester], !play.IsOf(board, rules), play.Summary(), play}); reported.IsEarlier {
				earlier = append(earlier, reported)
			} else {
				present = append(present, reported)
			}
		}
	}
	return append(present, earlier...)
}

func (s *server) losses(r *http.Request) (any, error) {
	var plays []playtest.Play
	var rules level.Rules
	board, err := read(s.file, func(now snapshot) (*level.Board, error) {
		l, err := now.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		rules = now.Rules
		for _, reported := range playsOf(l, rules, nil) {
			if !reported.IsEarlier {
				plays = append(plays, reported.Play)
			}
		}
		return l.Board()
	})
	if err != nil {
		return nil, err
	}
	ctx, opts := r.Context(), solver.Options{Rules: rules, Budget: min(s.budget, maxLossBudget)}
	return inTurn(ctx, s, func() (playtest.Losses, error) { return playtest.FindLosses(ctx, board, plays, opts) })
}

package review

import (
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/collection"
	"cratemill/internal/prove"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/solver"
)

// In the game of testdata/lamps.txt, the action key lights a lamp next to the player.
var (
	hall = []string{"########", "#P...D.#", "#T.....#", "########"}
	yard = []string{strings.Repeat("#", 40), "#P" + strings.Repeat(".", 36) + "D#", "#" + strings.Repeat(".", 38) + "#"}
)

// newOwnGameServer serves a collection of a game with its own rules. Its levels have the ids "n0", "n1" and so on.
func newOwnGameServer(t *testing.T, source string, levels ...[]string) *testServer {
	s := newTestServer(t)
	s.write(`{"format": "cratemill", "levels": []}`)
	own := must(puzzlescript.Compile(string(must(os.ReadFile(source)))))
	err := (&store.File{Path: s.path}).Update(t.Context(), func(c *collection.Collection) error {
		c.SetRules(own, level.Rules{}, nil)
		for i, rows := range levels {
			p := must(own.Load(game.Drawing{Rows: rows}))
			l := prove.NewLevel(p, prove.Proof{Analysis: must(solver.Analyze(t.Context(), p, solver.Options{}))})
			l.ID = "n" + asJSON(i)
			c.Levels = append(c.Levels, l)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTurnsAddUpToWhatAReplayShows(t *testing.T) {
	s := newOwnGameServer(t, "testdata/lamps.txt", hall)
	p := must(must(store.Load(s.path)).Game.Load(game.Drawing{Rows: hall}))
	for _, q := range []turnsQuestion{{}, {Moves: "rr"}, {Moves: "r", Keys: "urrx"}, {Keys: "rdrrur"}} {
		q.Rows = hall
		var answer turnsAnswer
		if _, text := s.send("POST api/turns", asJSON(q)); json.Unmarshal([]byte(text), &answer) != nil {
			t.Fatalf("%+v gave %s", q, text)
		}
		lines, frames := []string{q.Moves}, []game.Frame{p.Frame(must(game.Replay(p, q.Moves)).End())}
		for _, turn := range answer.Turns {
			line, frame := lines[turn.From]+turn.Key, slices.Clone(frames[turn.From])
			for _, change := range turn.Changes {
				frame[change.Y] = slices.Clone(frame[change.Y])
				frame[change.Y][change.X] = change.Objects
			}
			lines, frames = append(lines, line), append(frames, frame)
			play, err := game.Replay(p, line)
			if turn.Endless != (err != nil) || turn.Won != play.Won || asJSON(frame) != asJSON(p.Frame(play.End())) {
				t.Errorf("%s gave %+v, but a replay has won: %v, and %v", line, turn, play.Won, err)
			}
		}
		if len(lines) <= len(q.Keys) || q.Keys == "" && !slices.Contains(lines, q.Moves+"rrr") {
			t.Errorf("%+v covers only %q", q, lines)
		}
	}
}

func TestQuestionsAboutAGamesOwnRules(t *testing.T) {
	s := newOwnGameServer(t, "testdata/lamps.txt", hall)
	rows := `"rows": ` + asJSON(hall)
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"turns", rows, 200, `"key":"d","letter":"d","changes":[],"endless":true`},
		{"turns", rows + `, "game": "other"`, 409, "rules were changed"},
		{"turns", rows + `, "moves": "q"`, 400, "the keys of this game are"},
		{"turns", `"rows": ["P$"]`, 400, "row 1"},
		{"hint", rows + `, "moves": "rrr"`, 200, `"steps":1,"move":"x"`},
		{"analyze", rows, 200, `"text":"[ action Player | Dark ] -> [ Player | Lit ]"`},
		{"analyze", `"rows": ["P#D"]`, 200, `"unproven":"unsolvable"`},
		{"analyze", rows + `, "rules": {"pull": true}`, 200, `"error":"the game has rules of its own`},
		{"trace", rows, 200, `"path":"rrrx"`},
		{"trace", rows + `, "to": [2, 1]`, 400, "only in Sokoban"},
		{"parse", `"text": "message Hi\r\n(Par: 2)\r\n  P.d\r\n  #\r\n\r\n  PD"`, 200,
			`{"rows":["P.d","###"],"count":2}`},
		{"parse", `"text": "P.$"`, 400, "row 1, column 3"},
	} {
		s.expect("POST api/"+c.route, "{"+c.body+"}", c.status, c.want)
	}
	needed := s.stored("n0").Measures.Motifs[0]
	s.expect("GET api/queue?motif="+string(needed), "", http.StatusOK, `"total":1`)
	s.expect("GET api/queue?motif=gone", "", http.StatusOK, `"total":0`)
}

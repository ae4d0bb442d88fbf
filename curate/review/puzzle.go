package review

import (
	"fmt"
	"maps"
	"slices"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level"
)

// maxMoves bounds the play that a question may hold.
const maxMoves = 50_000

// drawing is a [game.Drawing] in JSON. Its rows need not be a level.
type drawing struct {
	Rows   []string          `json:"rows"`
	Legend map[string]string `json:"legend,omitempty"`
}

// describes reports whether d is the other drawing. With no legend, its rows are enough.
func (d drawing) describes(other drawing) bool {
	return slices.Equal(d.Rows, other.Rows) && (d.Legend == nil || maps.Equal(d.Legend, other.Legend))
}

// rulebook is what a level is played by: a game's own rules, or else Sokoban's.
type rulebook struct {
	own   game.Game
	rules level.Rules
}

func rulebookOf(c *collection.Collection) rulebook { return rulebook{c.Game, c.Rules} }

func (b rulebook) String() string { return record.GameID(b.own) + " " + b.rules.String() }

func (b rulebook) check() error { return prove.Options{Game: b.own, Rules: b.rules}.Check() }

// puzzle is a level that is ready to play. It need not be in the file.
type puzzle struct {
	game.Puzzle
	rulebook
}

func (b rulebook) load(d drawing) (puzzle, error) {
	p, err := record.Played(b.own, b.rules).Load(game.Drawing(d))
	if err == nil {
		_, err = b.rules.Apply(p) // a game with its own rules takes few of Sokoban's
	}
	return puzzle{p, b}, err
}

func (p puzzle) replay(moves string) (game.Play, error) {
	if len(moves) > maxMoves {
		return game.Play{}, badRequest(fmt.Errorf("a play is at most %d moves", maxMoves))
	}
	play, err := prove.Replay(p.Puzzle, p.rules, moves)
	if err != nil {
		return game.Play{}, badRequest(err)
	}
	return play, nil
}

// winLength counts moves as par does, and says whether they win.
func (p puzzle) winLength(moves string) (length int, wins bool) {
	play, err := p.replay(moves)
	return p.rules.Metric.Count(play.Moves), err == nil && play.Won
}

// question is about a level of the collection's game. The page names the Sokoban rules that it shows, so that the
// answer fits them even if the file's have just changed.
type question struct {
	drawing
	Rules level.Rules `json:"rules"`
	// Solution is a known win from the start. It counts only if it replays.
	Solution string `json:"solution"`
}

func (s *server) rulebookFor(q question) (rulebook, error) {
	book := rulebook{s.file.ownGame(), q.Rules}
	if err := book.check(); err != nil {
		return book, badRequest(err)
	}
	return book, nil
}

func (s *server) load(q question) (puzzle, error) {
	book, err := s.rulebookFor(q)
	if err != nil {
		return puzzle{}, err
	}
	p, err := book.load(q.drawing)
	if err != nil {
		return puzzle{}, badRequest(err)
	}
	return p, nil
}

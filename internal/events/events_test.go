package events_test

import (
	"path/filepath"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/events"
	"cratemill/internal/fixture"
)

func TestOnlyWhatIsMoreThanAWalkIsAnEvent(t *testing.T) {
	for _, c := range []struct {
		why, game, rows, keys string
		want                  [3]int // events, lines and tasks
	}{
		{"a walk, and a key that does nothing", "teleport", "P..|*O.", "rrr", [3]int{}},
		{"one crate is one task", "teleport", "P*...|.....|...O.", "rrdrrul", [3]int{3, 2, 1}},
		{"a jump", "teleport", "PT#T.*O", "rr", [3]int{1, 1, 1}},
		{"a key is taken, carried and used", "keys", "PK..LE", "rrrrr", [3]int{2, 2, 2}},
		{"twins walk until one is held up", "twins", "P..*O|P.#..", "rr", [3]int{1, 1, 1}},
	} {
		source := fixture.TextOf(filepath.Join("..", "..", "game", "puzzlescript", "testdata", c.game+".txt"))
		script := fixture.Must(puzzlescript.Compile(source))
		p := fixture.Must(script.Load(game.Drawing{Rows: strings.Split(c.rows, "|")}))
		story := events.Of(p, c.keys)
		if got := [3]int{len(story.Events), story.Lines(), story.Tasks()}; got != c.want {
			t.Errorf("%s: got %v, want %v", c.why, got, c.want)
		}
	}
}

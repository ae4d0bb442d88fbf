package board_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/generator/internal/mutate/board"
	"cratemill/internal/events"
	"cratemill/internal/fixture"
)

// A log has two halves, which are pushed as one. Moss is decoration.
var logs = fixture.Must(puzzlescript.Compile(`OBJECTS
Background .
white
Moss ,
green
Hedge #
green
Player P
blue
Crate *
brown
Target O
red
Pad T
red
West w
brown
East e
brown
LEGEND
@ = Crate and Target
Log = West or East
SOUNDS
COLLISIONLAYERS
Background
Moss
Target, Pad
Player, Hedge, Crate, Log
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
[ > Player | Log ] -> [ > Player | > Log ]
right [ moving West | East ] -> [ moving West | moving East ]
[ action Player Pad ] [ Pad no Player ] -> [ Pad ] [ Pad Player ]
WINCONDITIONS
all Target on Crate
LEVELS
`))

// learn takes levels whose rows are parted by bars, each with a colon and its solution if it has one.
func learn(levels ...string) (*board.Alphabet, board.Habits) {
	var puzzles []game.Puzzle
	for _, l := range levels {
		rows, _, _ := strings.Cut(l, ":")
		puzzles = append(puzzles, fixture.Must(logs.Load(game.Drawing{Rows: strings.Split(rows, "|")})))
	}
	alphabet := board.NewAlphabet(puzzles)
	var examples []board.Example
	for i, p := range puzzles {
		_, solution, _ := strings.Cut(levels[i], ":")
		b := alphabet.Read(p.Drawing().Rows).Bordered()
		examples = append(examples, board.Example{Board: b, Frames: events.Of(p, solution).Frames})
	}
	return alphabet, board.Learn(examples)
}

func TestWhatTheExamplesKeepIsKept(t *testing.T) {
	const pads, log = "#######|#P*OTT#|#######:r", "P...|we..|....|..*O:dd"
	for _, c := range []struct {
		examples []string
		rows     string
		keeps    bool
	}{
		{[]string{pads}, "P*O.TT", true},
		{[]string{pads}, "P**OO@TT", true},
		{[]string{pads}, "*.P.O.T,T", true},
		{[]string{pads}, "P**O.TT", false},
		{[]string{pads}, "P*O.TTT", false},
		{[]string{pads}, "P.TT", false},
		{[]string{pads}, "P*OTTwe", false},
		{[]string{pads, "P*O"}, "P*O", true},
		{[]string{log}, "Pwe*Owe", true},
		{[]string{log}, "Pw.e*O", false},
		{[]string{log}, "Pew*O", false},
		{[]string{"P**OO", "P*O*O", "P*.*OO"}, "P*O", false},
		{[]string{"P*O", "P*O*O", "P*.*OO"}, "O*O*O*P", true},
	} {
		alphabet, habits := learn(c.examples...)
		if got := habits.Breaches(alphabet.Read([]string{c.rows})) == 0; got != c.keeps {
			t.Errorf("%s keeps to %q: %v", c.rows, c.examples, got)
		}
	}
}

func TestTheOutsideAndDecorationAreLeftOut(t *testing.T) {
	const drawn = ".####.|##.,##|#P*O.#|######"
	alphabet, _ := learn(drawn)
	got := strings.Join(alphabet.Read(strings.Split(drawn, "|")).Bordered().Rows(), "|")
	if want := "######|##..##|#P*O.#|######"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestChangesLeaveWhatIsDrawn(t *testing.T) {
	const example = "#######|#P*OTT#|#######"
	alphabet, habits := learn(example + ":r")
	model := alphabet.Read(strings.Split(example, "|")).Bordered()
	b := fixture.Must(alphabet.ReadSketch([]string{"??????", "?O,#??", "???*??", "??????"}, model))
	changer := board.Changer{Habits: habits, Random: rand.New(rand.NewPCG(1, 1))}
	seen := map[string]bool{}
	for range 500 {
		b = changer.Change(b)
		rows := b.Rows()
		seen[strings.Join(rows, "|")] = true
		if rows[0]+rows[3] != "############" || rows[1][:2] != "#O" || rows[1][2] == '#' || rows[2][3] != '*' {
			t.Fatalf("got %q", rows)
		}
	}
	if len(seen) < 100 {
		t.Errorf("only %d boards in 500 changes", len(seen))
	}
}

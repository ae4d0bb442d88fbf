package puzzlescript_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format"
)

const stones = `OBJECTS
Background .
black
Hedge #
green
Hero p
blue
Stone s
grey
Box b
brown
Spot o
red
Shadow
black

LEGEND
Player = Hero
Load = Stone or Box
@ = Stone and Spot
! = Hedge and Spot
SOUNDS
COLLISIONLAYERS
Background
Spot
Shadow
Player, Load, Hedge
RULES
[ > Player | Stone ] -> [ > Player | > Stone ]
WINCONDITIONS
all Spot on Stone
LEVELS
`

func load(t *testing.T, source string, rows ...string) game.Puzzle {
	t.Helper()
	g, err := puzzlescript.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	p, err := g.Load(game.Drawing{Rows: rows})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOnlyWhatPlaysAsSokobanIsSokoban(t *testing.T) {
	const (
		push = "[ > Player | Stone ] -> [ > Player | > Stone ]"
		win  = "all Spot on Stone"
		tiny = "#####|#@$.#|#####"
	)
	for _, c := range []struct {
		changes    []string
		rows, want string
	}{
		{nil, "pso", tiny},
		{nil, "#####|#psob|#####", tiny},
		{nil, "psos", "######|#@$.$#|######"},
		{[]string{win, "all Stone on Spot"}, "pso", tiny},
		{[]string{win, win + "\nall Load on Spot"}, "pso", tiny},
		{[]string{push, push + " sfx0\nlate down [ Stone | ] -> [ Stone | Shadow ]"}, "pso", tiny},
		{[]string{push, "horizontal " + push + "\nvertical " + push}, "pso", tiny},
		{[]string{push, "[ stationary Stone | < Hero ] -> [ < Stone | < Hero ]"}, "pso", tiny},
		{[]string{"OBJECTS", "require_player_movement\nOBJECTS"}, "pso", tiny},
		{[]string{push, "[ > Player | Load ] -> [ > Player | > Load ]", win, "all Spot on Load"}, "pbo", tiny},

		{nil, "p@", ""},
		{nil, "psop", ""},
		{nil, ".so", ""},
		{nil, "psos!", ""},
		{nil, "psoo", ""},
		{[]string{win, "all Stone on Spot"}, "psos", ""},
		{[]string{win, "some Stone on Spot"}, "pso", ""},
		{[]string{win, win + "\nno Box"}, "pso", ""},
		{[]string{win, ""}, "pso", ""},
		{[]string{win, "all Spot on Load"}, "psob", ""},
		{[]string{win, "all Spot on Player"}, "pso", ""},
		{[]string{push, "[ > Player | Load ] -> [ > Player | > Load ]"}, "psob", ""},
		{[]string{push, "horizontal " + push}, "pso", ""},
		{[]string{push, push + " again"}, "pso", ""},
		{[]string{push, "[ > Player | Stone ] -> [ Player | > Stone ]"}, "pso", ""},
		{[]string{push, "[ < Player | Stone ] -> [ < Player | < Stone ]"}, "pso", ""},
		{[]string{push, "[ > Player | Stone no Spot ] -> [ > Player | > Stone ]"}, "pso", ""},
		{[]string{push, push + "\n[ > Stone | Stone ] -> [ > Stone | > Stone ]"}, "pso", ""},
		{[]string{push, push + "\nlate [ Box Spot ] -> [ Spot ]"}, "pso", ""},
		{[]string{"Load, Hedge", "Load\nHedge"}, "p#so", "######|#@ $.#|######"},
		{[]string{"Player, Load", "Player\nLoad"}, "pso", ""},
	} {
		source := strings.NewReplacer(c.changes...).Replace(stones)
		board, _, ok := level.Sokoban(load(t, source, strings.Split(c.rows, "|")...))
		got := ""
		if ok {
			got = strings.Join(board.Rows(), "|")
		}
		if got != c.want {
			t.Errorf("%q on %s: got %q, want %q", c.changes, c.rows, got, c.want)
		}
	}
}

// randomBoard returns a small room that is crowded with some kinds of square.
func randomBoard(random *rand.Rand, rules level.Rules, kinds []string) *level.Board {
	for {
		rows := make([][]tile.Square, 6)
		for y := range rows {
			for x := range 7 {
				square := tile.Square{Ground: tile.GroundWall}
				if x%6 != 0 && y%5 != 0 {
					square, _ = tile.Parse(kinds[random.IntN(len(kinds))])
				}
				rows[y] = append(rows[y], square)
			}
		}
		rows[2][3] = tile.Square{Player: true}
		if grid, err := level.NewGrid(rows, nil); err == nil {
			if board, err := rules.NewBoard(grid); err == nil && !board.Won(board.Start()) {
				return board
			}
		}
	}
}

func TestAnExportPlaysAsItsBoardsDo(t *testing.T) {
	tiles := []string{
		"ice", "ice crate-on-ice", tile.GroundCrateIce.String(), "hole", "pit", "fragile", "arrow:left arrow:up",
		"gate:right gate:down", "plate:a door:a", "plate:b door:b crate-on-plate:b", "crate:red goal:red",
	}
	rounds := uint64(150)
	if os.Getenv("CRATEMILL_SLOW") != "" {
		rounds = 1500
	}
	for seed := range rounds {
		random := rand.New(rand.NewPCG(seed, 2))
		kinds := strings.Fields("floor floor floor floor floor floor crate crate goal wall")
		rules := level.Rules{SpareCrates: true}
		if seed%4 == 0 {
			rules.Chain, rules.Slide = random.IntN(4), random.IntN(2) == 0
		} else {
			for range 1 + random.IntN(4) {
				kinds = append(kinds, strings.Fields(tiles[random.IntN(len(tiles))])...)
			}
		}
		compareWithExport(t, random, randomBoard(random, rules, kinds), rules)
	}
}

func compareWithExport(t *testing.T, random *rand.Rand, board *level.Board, rules level.Rules) {
	var source bytes.Buffer
	pack := &format.Pack{Format: format.PuzzleScript, Rules: rules, Levels: []format.Level{{Puzzle: board}}}
	if _, err := format.Write(&source, pack); err != nil {
		t.Fatal(err)
	}
	g, err := puzzlescript.Compile(source.String())
	if err != nil {
		t.Fatal(err)
	}
	script := load(t, source.String(), g.Levels()[0].Rows...)
	read, readRules, ok := level.Sokoban(script)
	if !ok || read.Canonical() != board.Canonical() || max(readRules.Chain, 1) != max(rules.Chain, 1) ||
		readRules.Slide != rules.Slide {
		t.Fatalf("read back as %v under %v, from:\n%s", read, readRules, &source)
	}
	tuned, err := readRules.Apply(read)
	if err != nil {
		t.Fatal(err)
	}
	keys, ours, theirs := "", tuned.Begin(), script.Begin()
	for range 60 {
		key := tuned.Keys()[random.IntN(4)]
		keys += string(key)
		if turn := tuned.Step(nil, ours.To, key); !turn.Refused {
			ours = turn
		}
		theirs = script.Step(nil, theirs.To, key)
		if ours.Won != theirs.Won || pieces(tuned.Frame(ours.To)) != pieces(script.Frame(theirs.To)) {
			t.Fatalf("after %s: the board has\n%s\nand the export has\n%s\nfrom:\n%s",
				keys, pieces(tuned.Frame(ours.To)), pieces(script.Frame(theirs.To)), &source)
		}
	}
}

var withoutCrateIce = strings.NewReplacer("crateice", "", tile.GroundCrateIce.String(), "")

// pieces draws what play can change, in either game's names.
func pieces(frame game.Frame) string {
	var drawn strings.Builder
	for _, row := range frame {
		for _, cell := range row {
			names := withoutCrateIce.Replace(strings.Join(cell, " "))
			for _, name := range []string{"player", "crate", "red", "hole", "fragile"} {
				if strings.Contains(names, name) {
					drawn.WriteByte(name[0])
				}
			}
			drawn.WriteByte('|')
		}
		drawn.WriteByte('\n')
	}
	return drawn.String()
}

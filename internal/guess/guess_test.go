package guess_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cratemill/internal/guess"
)

const (
	// oneWay can be won only with 3 for the crate and 4 for the player.
	oneWay = "[[1,1,1,1,1,1,1], [1,0,0,0,0,2,1], [1,4,3,0,0,0,1], [1,0,3,0,0,2,1], [1,1,1,1,1,1,1]]"
	// bothWays can be won whichever of 2 and 3 is the crate.
	bothWays = "[[1,1,1,1,1,1,1,1], [1,4,0,0,0,0,0,1], [1,0,2,0,0,3,0,1], [1,0,2,0,0,3,0,1], [1,0,0,0,0,0,0,1], " +
		"[1,1,1,1,1,1,1,1]]"
	digits  = "wall=1,floor=0,goal=2,crate=3,player=4"
	swapped = "wall=1,floor=0,goal=3,crate=2,player=4"
)

// summary shows each reading as its legend, its other settings, and what it leaves out.
func summary(readings []guess.Reading) string {
	var all []string
	for _, r := range readings {
		text, l := r.Layout.Legend.String(), r.Layout
		for _, setting := range []struct {
			isSet bool
			text  string
		}{
			{l.BoardKey != "", "board " + l.BoardKey}, {l.ParKey != "", "par " + l.ParKey},
			{l.Width > 0, fmt.Sprint("width ", l.Width)}, {l.RowFirst, "row first"}, {l.FromOne, "from one"},
			{l.EdgeIsWall, "edge"}, {l.SpareCrates, "spare"}, {r.LeftOut != nil, "not " + strings.Join(r.LeftOut, " ")},
		} {
			if setting.isSet {
				text += "; " + setting.text
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " OR ")
}

func check(t *testing.T, cases map[string][2]string) {
	t.Helper()
	for name, c := range cases {
		readings, err := guess.Game{Files: map[string][]byte{"game": []byte(c[0])}}.Readings(t.Context())
		if got := summary(readings); err != nil || got != c[1] {
			t.Errorf("%s:\n got %s (%v)\nwant %s", name, got, err, c[1])
		}
	}
}

func TestSymbolsByTheirParts(t *testing.T) {
	check(t, map[string][2]string{
		"one reading can be won":             {"a = " + oneWay, digits},
		"a lone level may be the broken one": {"a = " + strings.NewReplacer("2", "3", "3", "2").Replace(oneWay), swapped + " OR " + digits},
		"a space is the floor":               {"XXXXXXX\nXPiiB.X\nXii iiX\nXXXXXXX", "wall=X,floor= ,goal=.,crate=B,player=P; not i"},
		"a wall in the way is no sign of counting from one": {
			`[{"map": ["#######", "#@ $ .#", "#######"]},
			{"map": ["########", "#@ $  .#", "########"], "walls": [{"x": 5, "y": 1}]}]`, "",
		},
		"two can": {"a = " + bothWays, swapped + " OR " + digits},
		"one broken level in three is no evidence": {
			"a = [" + oneWay + ", " + bothWays + ", " + strings.Replace(bothWays, "4,0", "0,4", 1) + "]",
			digits + " OR " + swapped,
		},
		"a rare symbol is neither floor nor a crate on a goal": {
			"a = [" + oneWay + ", " + strings.Replace(oneWay, "1,0,0,0,0", "1,5,0,0,0", 1) + "]", digits + "; not 5",
		},
		"the outside changes nothing": {
			"999999999\n911111119\n910000219\n914300019\n910300219\n911111119\n999999999",
			"wall=1,floor=9,floor=0,goal=2,crate=3,player=4",
		},
		"the player on a goal makes up for both": {
			"a = [" + oneWay + ", " + oneWay + ", " + strings.NewReplacer("1,4", "1,0", "0,0,0,0,2", "0,0,0,0,6").Replace(oneWay) + "]",
			digits + ",player-on-goal=6",
		},
		"open boards that are mostly wall": {
			"a = [['111111', 'p0b0g1', '111111'], ['111111', '1pb0g0', '111111'], ['111111', '0p0bg0', '111111']]",
			"floor=0,goal=g,crate=b,player=p; edge; not 1",
		},
		"initials": {
			"wwwwwwww\nwp.....w\nw.b..g.w\nw......w\nwwwwwwww", "wall=w,floor=.,goal=g,crate=b,player=p",
		},
		"a decorated wall": {
			"┌──────┐\n│p     │\n│ b  g │\n│      │\n└──────┘",
			"wall=─,wall=│,wall=┌,wall=┐,wall=└,wall=┘,floor= ,goal=g,crate=b,player=p",
		},
		"XSB with more": {`a = [["#######", "#@ D$.#", "#k#####", "#######"], ["#####", "#@$.#", "#####"]]`, "; not D k"},
		"words": {
			`[["wall","wall","wall","wall","wall","wall"], ["wall","man","portal","box","goal","wall"],
			  ["wall","wall","wall","wall","wall","wall"]]`, "wall=wall,goal=goal,crate=box,player=man; not portal",
		},
	})
}

func TestTheGamesOwnNames(t *testing.T) {
	withKey := strings.Replace(bothWays, "1,0,0,0,0,0,0,1", "1,5,0,0,0,0,0,1", 1)
	check(t, map[string][2]string{
		"constants outrank what can be won": {"const FLOOR = 0, WALL = 1, GOAL = 3, CRATE = 2, PLAYER = 4;\na = " + oneWay, swapped},
		"an enum":                           {"enum Tile { Floor, Wall, Target, Crate, Hero };\na = " + bothWays, digits},
		"macros":                            {"#define WALL 1\n#define BOX 3\n#define SPOT 2\na = " + bothWays, digits},
		"a comment":                         {"// 0 floor, 1 wall, 2 target, 3 box, 4 player\na = " + bothWays, digits},
		"an object":                         {"t = {1: 'wall', 2: 'box', 3: 'goal'}\na = " + bothWays, swapped},
		"a crate on a goal":                 {"WALL = 1\nBOX = 3\nGOAL = 2\nBOX_ON_GOAL = 5\na = " + withKey, digits + ",crate-on-goal=5"},
		"a crate of another kind":           {"WALL = 1\nBOX = 3\nGOAL = 2\nRED_BOX = 5\na = " + withKey, digits + "; not 5"},
		"one assignment":                    {"FLOOR, WALL, CRATE, GOAL, PLAYER = range(5)\na = " + oneWay, swapped},
		"one with values":                   {"local WALL, GOAL, BOX = 1, 3, 2\na = " + oneWay, swapped},
		"a comment with spaces":             {"// 1=wall 3=goal 2=box\na = " + oneWay, swapped},
		"a wordy comment":                   {"/* 1 - stone wall\n * 3 - goal for a box\n * 2 - wooden crate */\na = " + bothWays, swapped},
		"unusual words":                     {"WALL = 1\nEND = 3\nBLOCK = 2\na = " + bothWays, swapped},
		"a list of names":                   {"t = ['floor', 'wall', 'box', 'goal']\na = " + bothWays, swapped},
		"branches settle a tie":             {"case 2: drawCrate(); break;\ncase 3: drawTarget(); break;\na = " + bothWays, swapped},
		"branches against what can be won":  {"case 2: drawCrate(); break;\ncase 3: drawTarget(); break;\na = " + oneWay, digits + " OR " + swapped},
		"variables are no constants":        {"let player = 0;\nlet boxes = 0;\nlet goals = 2;\na = " + oneWay, digits},
		"two tables that differ": {
			"WALL = 1, BOX = 3, GOAL = 2;\n\n\n\n\n\nwall = 1, box = 2, goal = 3;\na = " + bothWays, digits + " OR " + swapped,
		},
		"open boards": {
			"const player = 'p';\nconst box = 'b';\nconst goal = 'g';\nconst wall = 'w';\n" +
				"levels = [map`\np...\n.b..\n...g`, map`\np..w\n.b..\nw..g`]", "wall=w,floor=.,goal=g,crate=b,player=p; edge",
		},
	})
}

func TestOtherSettings(t *testing.T) {
	const room = `"tiles": [[7,7,7,7,7,7], [7,8,8,8,8,7], [7,7,7,7,7,7]], `
	check(t, map[string][2]string{
		"row first, and a par": {
			`[{` + room + `"start": [1, 1], "boxes": [[1, 3]], "goals": [[1, 4]], "best": 2}]`, "wall=7,floor=8; par best; row first",
		},
		"a number that is not the par": {`[{` + room + `"start": [1, 1], "boxes": [[3, 1]], "goals": [[4, 1]], "best": 7}]`, "wall=7,floor=8"},
		"a broken level is not moved until it works": {
			`{"map": ["#######", "#     #", "#   # #", "#######"], "player": [2, 2], "boxes": [[3, 2]], "goals": [[5, 2]]}`, "",
		},
		"a gap in the wall is no rule": {"#######\n#@$ . \n#######", ""},
		"nor is a crate too many":      {"const WALL = 1, GOAL = 2, BOX = 3, HERO = 4;\na = " + strings.Replace(oneWay, "2", "0", 1), digits},
		"a flat board":                 {`{"cells": [` + strings.NewReplacer("[", "", "]", "").Replace(oneWay) + `]}`, digits + "; width 7"},
		"layers with numbers of their own": {
			`[{"bg": [[1,1,1,1,1,1], [1,0,0,0,2,1], [1,1,1,1,1,1]], "fg": [[0,0,0,0,0,0], [0,2,0,1,0,0], [0,0,0,0,0,0]]},
			  {"bg": [[1,1,1,1,1,1], [1,0,0,0,2,1], [1,0,0,0,2,1], [1,1,1,1,1,1]],
			   "fg": [[0,0,0,0,0,0], [0,2,1,0,0,0], [0,0,1,0,0,0], [0,0,0,0,0,0]]}]`,
			"wall=1,floor=0,goal=2,crate=fg:1,player=fg:2; board bg,fg",
		},
	})
}

func TestWhatIsGivenOutranksAllElse(t *testing.T) {
	game := guess.Game{Files: map[string][]byte{"game": []byte("WALL = 1, BOX = 3, GOAL = 2;\na = " + bothWays)}}
	if err := game.Given.Legend.UnmarshalText([]byte("crate=2,goal=3")); err != nil {
		t.Fatal(err)
	}
	if readings, err := game.Readings(t.Context()); summary(readings) != swapped {
		t.Errorf("got %s, %v", summary(readings), err)
	}
}

func TestWhatIsLackingIsSaid(t *testing.T) {
	for text, want := range map[string]string{
		"Dear Ann": "nothing that looks like a board",
		"a = [" + strings.Replace(oneWay, "4", "5", 1) + ", " + strings.Replace(oneWay, "4", "6", 1) + ", " +
			strings.Replace(oneWay, "4", "7", 1) + "]": "no symbol comes once in each",
		"a = " + strings.Replace(oneWay, "2", "3", 1): "no two symbols come equally often",
	} {
		_, err := guess.Game{Files: map[string][]byte{"game": []byte(text)}}.Readings(t.Context())
		if !errors.Is(err, guess.ErrNoReading) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestASymbolOfXSBIsNotLeftToItsUsualMeaning(t *testing.T) {
	for _, text := range []string{
		"wwwwwwww\nwp   * w\nw b  g w\nw   *  w\nw *    w\nwwwwwwww",
		"// # wall, @ player, $ crate, . goal, * key\na = ['#######', '#@* $.#', '#######']",
	} {
		_, err := guess.Game{Files: map[string][]byte{"game": []byte(text)}}.Readings(t.Context())
		if unsettled, ok := errors.AsType[*guess.UnsettledError](err); !ok || unsettled.Symbol != "*" {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAConstantTakesASymbolFromXSB(t *testing.T) {
	const usual = "WALL = '#'\nBOX = '$'\nGOAL = '.'\nPLAYER = '@'\n"
	for symbol, name := range map[string]string{"*": "GEM", "-": "SPIKE", "_": "ROCK"} {
		text := fmt.Sprintf("%s%s = '%s'\na = ['#######', '#@%[3]s $.#', '#######']", usual, name, symbol)
		_, err := guess.Game{Files: map[string][]byte{"game": []byte(text)}}.Readings(t.Context())
		if unsettled, ok := errors.AsType[*guess.UnsettledError](err); !ok || unsettled.Symbol != symbol {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzReadings(f *testing.F) {
	f.Add([]byte("WALL = 1, BOX = 3, GOAL = 2;\na = " + oneWay))
	f.Add([]byte("11111\n14321\n11111"))
	f.Add([]byte(`[{"a": [[1,1,1,1,1], [1,0,0,2,1], [1,1,1,1,1]], "b": [[0,0,0,0,0], [0,2,1,0,0], [0,0,0,0,0]]}]`))
	f.Add([]byte(`{"map": ["77777", "78887", "77777"], "player": [1, 1], "boxes": [[2, 1]], "goals": [[3, 1]]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		readings, _ := guess.Game{Files: map[string][]byte{"game": data}}.Readings(t.Context())
		for _, r := range readings {
			for _, symbol := range r.LeftOut {
				if _, known := r.Layout.Legend.Square(symbol); known {
					t.Fatalf("%q is said to be left out, and has a meaning in %s", symbol, summary(readings))
				}
			}
		}
	})
}

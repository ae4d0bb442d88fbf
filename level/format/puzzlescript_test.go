package format_test

import (
	"os"
	"strings"
	"testing"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format"
)

const game = `title Stones (a game
author Ann

OBJECTS

Background .
black

Grass ,
green
.0.0.
0.0.0

Hedge
green
Rock
grey
HeroLeft
blue
HeroRight
blue
Stone s
grey
Spot
red
Door
brown

======
legend (what (each) sign
means)
======
Player = HeroLeft OR HeroRight
X = hedge
= = Rock and Grass
h=HeroLeft
o = Spot
Home = Stone AND Spot
! = home
d = Door
? = Stone or Spot
1 = 2
2 = 1

CollisionLayers
Background, Grass
Spot
Door
Player, Stone, Hedge Rock

RULES
[ > Player | Stone ] -> [ > Player | > Stone ] sfx0

WINCONDITIONS
All Stone on Spot

LEVELS
======
message Good luck :(
`

func TestPuzzleScriptIsReadThroughItsLegend(t *testing.T) {
	for sketch, want := range map[string]string{
		"xXxXx/xHSO=/====x":            tiny,
		"hso//=====":                   tiny,
		"xxxxxxx/xh,so!x (ok)/xxxxxxx": "#######|#@ $.*#|#######",
		"hso/message Next/hso":         tiny + " / " + tiny,
		"section One/hso":              tiny,
		"hso//(hidden//hso)":           tiny,
		"hs./(remark)/..o":             "#####|#@$ #|#  .#|#####",
		"hsd//hso":                     `line 60: column 3: the object "door" is no wall, player, crate, target or background / ` + tiny,
		"hsz":                          `line 60: column 3: "z" is not in the legend`,
		"h?o":                          `line 60: column 2: "?" is one of several things, so a cell can't hold it`,
		"h1o":                          `line 60: column 2: the legend defines "2" in a circle, or through more than 64 names`,
	} {
		pack := read(t, game+drawn(sketch))
		if got := boards(pack); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sketch, got, want)
		}
		if pack.Title != "Stones (a game" || pack.Levels[0].Author != "Ann" || pack.Warnings != nil {
			t.Errorf("%s: read %q by %q, with warnings %q", sketch, pack.Title, pack.Author, pack.Warnings)
		}
	}
}

func TestAGameThatPlaysOtherwiseIsDoubted(t *testing.T) {
	const (
		push   = "[ > Player | Stone ] -> [ > Player | > Stone ] sfx0"
		win    = "All Stone on Spot"
		layers = "Player, Stone, Hedge Rock"
	)
	box := []string{"Door\nbrown", "Door\nbrown\nBox b\nred", layers, layers + " Box"}
	for _, c := range []struct {
		changes     []string
		level, want string
	}{
		{append(box, push, ""), "hbo", `no rule lets the player push "box"`},
		{[]string{push, "horizontal " + push}, "hso", `line 52: "horizontal [ > Player`},
		{[]string{push, push + "\n[ > Stone | Stone ] -> [ > Stone | > Stone ]\nlate [ Spot ] -> [ ]"}, "hso", "line 53: 2 RULES are not the push"},
		{[]string{push, "[ > HeroRight | Stone ] -> [ > HeroRight | > Stone ]"}, "hso", `no rule lets the player push "stone"`},
		{[]string{win, "some Stone on Spot"}, "hso", `line 55: the win condition "some Stone on Spot" is not`},
		{[]string{win, "all Player on Spot"}, "hso", `the win condition "all Player on Spot" is not`},
		{[]string{win, win + "\nall Player on Grass"}, "hso", `line 56: the win condition "all Player on Grass" is not`},
		{[]string{win, ""}, "hso", "has no win condition"},
		{nil, "hsso", "allows no spare crate, and the level at line 60 has one"},
		{[]string{layers, "Player, Stone Rock\nWall", "X = hedge", "X = Wall"}, "hsox", `"wall" is not in the player's collision layer`},
		{[]string{layers, layers + "\nStone"}, "hso", `"stone" is not in the player's collision layer`},
		{[]string{layers, layers + ", Spot"}, "hso", `"spot" is in the player's collision layer`},
		{[]string{"\nSpot\nDoor\nPlayer", "\nDoor\nPlayer"}, "hso", `"spot" is in no collision layer`},
		{box, "hso/.bo", `no rule lets the player push "box"`},
		{append(box, push, push+"\n[>Player|Box]->[>Player|>Box]"), "hso/.bo", `the win condition "All Stone on Spot" is not`},

		{box, "hso", ""},
		{[]string{win, "all Spot on Stone\n" + win}, "hso", ""},
		{append(box, "1 = 2", "Load = Stone or Box", push, "[>Player|Load]->[>Player|>Load]", win, "all Spot on Load"), "hso/.bo", ""},
	} {
		pack := read(t, strings.NewReplacer(c.changes...).Replace(game)+drawn(c.level))
		found := c.want == "" && pack.Doubts == nil
		for _, doubt := range pack.Doubts {
			found = found || c.want != "" && doubt.Kind == record.OtherRules && strings.Contains(doubt.String(), c.want)
		}
		if !found {
			t.Errorf("%q: got the doubts %q, want %q", c.changes, pack.Doubts, c.want)
		}
	}
}

// The real engine is no part of the tests. It played this game's rules move for move as package level does, so a
// change to them must be tried there again.
func TestTheGameWithEveryTileIsTheOneThatWasTried(t *testing.T) {
	tried, err := os.ReadFile("testdata/puzzlescript/every-tile.txt")
	if err != nil {
		t.Fatal(err)
	}
	pack := read(t, string(tried))
	var again strings.Builder
	if _, err := format.Write(&again, pack); err != nil || pack.Doubts != nil || again.String() != string(tried) {
		t.Errorf("with the doubts %q and the error %v, it is now\n%s", pack.Doubts, err, &again)
	}
	for _, c := range [][3]string{
		{"late [ AnyCrate Pit ] -> [ Pit ]", "late [ AnyCrate Pit ] -> [ ]", `"late [ AnyCrate Pit ] -> [ ] sfx0" is not what export writes here in RULES`},
		{"\nno Sliding\n", "\n", `WINCONDITIONS lacks "no Sliding"`},
		{"AnyCrate = RedCrate or", "AnyCrate = Wall or RedCrate or", "in LEGEND"},
		{"run_rules_on_level_start", "", "every door is open for the first move"},
		{"Wall, RedCrate", "Wall\nRedCrate", "in COLLISIONLAYERS"},
	} {
		if doubts := read(t, strings.Replace(string(tried), c[0], c[1], 1)).Doubts; len(doubts) != 1 || !strings.Contains(doubts[0].Cause, c[2]) {
			t.Errorf("%q: got the doubts %q, want %q", c[1], doubts, c[2])
		}
	}
}

func TestAGameCarriesItsRules(t *testing.T) {
	for _, rules := range []level.Rules{{Chain: 3}, {Slide: true}, {Chain: 2, Slide: true, SpareCrates: true}} {
		back := read(t, written(t, format.PuzzleScript, "[]", func(pack *format.Pack) { pack.Rules = rules }))
		if !back.Rules.Equal(rules) || back.Doubts != nil {
			t.Errorf("%v: read the rules %v, with the doubts %q", rules, back.Rules, back.Doubts)
		}
	}
	pack := read(t, drawn("[]"))
	pack.Format, pack.Rules.Pull = format.PuzzleScript, true
	if _, err := writtenFiles(format.Layout{}, pack); err == nil {
		t.Error("wrote a game that can't pull")
	}
}

func FuzzOwnGame(f *testing.F) {
	seed(f, "puzzlescript/every-tile.txt")
	fuzzReading(f)
}

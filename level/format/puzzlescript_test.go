package format_test

import "testing"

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
		"xXxXx/xHSO=/=====":            tiny,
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

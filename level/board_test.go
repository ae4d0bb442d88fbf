package level_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"cratemill/level"
)

// parse reads a board whose rows are divided by '|'.
func parse(t testing.TB, rows string) *level.Board {
	t.Helper()
	b, err := level.Parse(strings.Split(rows, "|"))
	if err != nil {
		t.Fatalf("%s: %v", rows, err)
	}
	return b
}

func drawn(b *level.Board) string { return strings.Join(b.Rows(), "|") }

func TestParseNamesTheFault(t *testing.T) {
	for _, c := range []struct{ name, rows, want string }{
		{"nothing", "", "the board is empty"},
		{"no player", "####|#$.#|####", "there is no player (@ or +)"},
		{"two players", "######|#@$+ #|######", "row 2, column 4: there are 2 players, and a level has one"},
		{"a crate too many", "######|#@$$.#|######", "there must be as many crates as goals, not 2 crates and 1 goal"},
		{"the player's goal counts", "#####|#+$.#|#####", "there must be a crate for each goal, not 1 crate and 2 goals"},
		{"no crates", "###|#@#|###", "there are no crates and no goals"},
		{"a gap in the wall", "## ##|#@$.#|#####", "row 1, column 3: the player's area is not enclosed by walls"},
		{"a gap behind a crate", "#####|#.@$ |#####", "row 2, column 5: the player's area is not enclosed by walls"},
		{"a gap in a recessed wall", "  ####|     #|###@ #|#  $.#|######", "row 2, column 3: the player's area is not enclosed by walls"},
		{"a short row", "#####|#@$.#|###", "row 3, column 4: the player's area is not enclosed by walls"},
		{"the player on the edge", "#@###|# $.#|#####", "row 1, column 2: the player's area is not enclosed by walls"},
		{"a letter", "#####|#@x.#|#####", "row 2, column 3: 'x' is not a tile (tiles are # @ + $ * . and space)"},
		{"a wide character", "#####|#@é.#|#####", "row 2, column 3: 'é' is not a tile (tiles are # @ + $ * . and space)"},
		{"an escape", "#\x1b#", `row 1, column 2: '\x1b' is not a tile (tiles are # @ + $ * . and space)`},
		{"too wide", "#|" + strings.Repeat("#", 129), "row 2: the row has 129 columns, and the limit is 128"},
		{"too tall", strings.Repeat("#|", 128) + "#", "the board has 129 rows, and the limit is 128"},
	} {
		_, err := level.Parse(strings.Split(c.rows, "|"))
		if fault, ok := errors.AsType[*level.Error](err); !ok || fault.Error() != c.want {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestParseKeepsEveryTile(t *testing.T) {
	for _, c := range []struct{ name, rows, want string }{
		{"all tiles but one", "#######|#@ $.*#|#######", "#######|#@ $.*#|#######"},
		{"a player on a goal", "#####|#+$ #|#####", "#####|#+$ #|#####"},
		{"other floors", "-######_|-#@-$.#_|_######", " ######| #@ $.#| ######"},
		{"no diagonal leak", " ###|#@$.#| ###", " ###|#@$.#| ###"},
		{"decoration", "##### *|#@$.#|#####", "##### *|#@$.#|#####"},
	} {
		if got := drawn(parse(t, c.rows)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestInsideStopsAtWallsAndNotAtCrates(t *testing.T) {
	b := parse(t, "######|#@$.##|#### #|######")
	for cell, want := range map[level.Cell]bool{
		{X: 1, Y: 1}: true, {X: 2, Y: 1}: true, {X: 3, Y: 1}: true,
		{X: 4, Y: 2}: false, {X: 0, Y: 0}: false, {X: -1, Y: 1}: false, {X: 7, Y: 0}: false,
	} {
		if b.Inside(cell) != want {
			t.Errorf("Inside(%v) = %v", cell, !want)
		}
	}
}

func TestTheFarCornerOfTheLargestBoardIsPlayable(t *testing.T) {
	wall, inner := strings.Repeat("#", level.MaxSide), level.MaxSide-2
	rows := slices.Repeat([]string{"#" + strings.Repeat(" ", inner) + "#"}, level.MaxSide)
	rows[0], rows[inner], rows[inner+1] = wall, "#"+strings.Repeat(" ", inner-3)+"@$.#", wall
	b := parse(t, strings.Join(rows, "|"))
	play, err := level.Rules{}.Replay(b, "R")
	if err != nil || !b.Won(play.End()) || !play.End().HasCrate(level.Cell{X: inner, Y: inner}) {
		t.Errorf("crates at %v, error %v", play.End().Crates(), err)
	}
}

func TestWonNeedsEveryCrateOnAGoal(t *testing.T) {
	for rows, want := range map[string]bool{
		"####|#@*#|####":          true,
		"######|#@*$.#|######":    false,
		"#####|#+$*#|#####":       false,
		"#### *|#@*#|####":        true,
		"#### $|#@*# .|####":      false,
		"#####|#@$ #|#####|  .  ": false,
	} {
		if b := parse(t, rows); b.Won(b.Start()) != want {
			t.Errorf("%s: Won = %v", rows, !want)
		}
	}
}

func TestAtLeavesTheFirstBoardAlone(t *testing.T) {
	const rows = "#######|#+* $ #|#######"
	b := parse(t, rows)
	play, err := level.Rules{}.Replay(b, "R")
	if err != nil {
		t.Fatal(err)
	}
	moved := b.At(play.End())
	if want := "#######|#.+$$ #|#######"; drawn(moved) != want || moved.Start() != parse(t, want).Start() {
		t.Errorf("got %s, starting at %v", drawn(moved), moved.Start())
	}
	if drawn(b) != rows || b.Start() != play.Positions[0] {
		t.Errorf("the first board is now %s", drawn(b))
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#######|#@ $.*#|#######", "rRlE")
	f.Add(" ###|#+$ #| ### *", "R \xff")
	f.Fuzz(func(t *testing.T, rows, moves string) {
		b, err := level.Parse(strings.Split(rows, "|"))
		if err != nil {
			return
		}
		play, _ := level.Rules{Chain: 2, Pull: true, Slide: true}.Replay(b, moves)
		moved := b.At(play.End())
		if again := parse(t, drawn(moved)); again.Start() != play.End() || again.Canonical() != moved.Canonical() {
			t.Errorf("%s reads back as another level", drawn(moved))
		}
	})
}

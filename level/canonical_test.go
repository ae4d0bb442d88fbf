package level_test

import (
	"slices"
	"strings"
	"testing"
)

// turned rotates a rectangle of rows a quarter turn clockwise.
func turned(rows string) string {
	grid := strings.Split(rows, "|")
	columns := make([]string, len(grid[0]))
	for _, row := range slices.Backward(grid) {
		for x := range columns {
			columns[x] += row[x : x+1]
		}
	}
	return strings.Join(columns, "|")
}

func mirrored(rows string) string {
	grid := strings.Split(rows, "|")
	slices.Reverse(grid)
	return strings.Join(grid, "|")
}

const lopsided = "#######|#@ $ .#|# #* ##|#######"

func TestCanonicalIgnoresOrientation(t *testing.T) {
	want, rows, seen := parse(t, lopsided), lopsided, map[string]bool{}
	for range 4 {
		rows = turned(rows)
		for _, view := range []string{rows, mirrored(rows)} {
			seen[view] = true
			if b := parse(t, view); b.Canonical() != want.Canonical() || b.CanonicalRoom() != want.CanonicalRoom() {
				t.Errorf("%s is another level:\n%s", view, b.Canonical())
			}
		}
	}
	if len(seen) != 8 {
		t.Errorf("tried %d orientations", len(seen))
	}
}

func TestCanonicalTellsLevelsApart(t *testing.T) {
	for _, c := range []struct {
		name, rows          string
		sameLevel, sameRoom bool
	}{
		{"padding", "|  #######  |  #@ $ .#|  # #* ##|  #######|", true, true},
		{"thicker walls", "########|########|##@ $ .#|## #* ##|########", true, true},
		{"no corners", " #####|#@ $ .#|# #* #| # ##", true, true},
		{"a sealed room", "#########|#@ $ .# #|# #* ####|#######", true, true},
		{"finished decoration", "####### *|#@ $ .#|# #* ##|#######", true, true},
		{"the player moved", "#######|# @$ .#|# #* ##|#######", false, true},
		{"a crate moved", "#######|#@$  .#|# #* ##|#######", false, true},
		{"a crate off its goal", "#######|#@ $ .#|# #.$##|#######", false, true},
		{"the player on a goal", "#######|#  $ +#|# #* ##|#######", false, true},
		{"a goal moved", "#######|#@ $. #|# #* ##|#######", false, false},
		{"a wall less", "#######|#@ $ .#|#  * ##|#######", false, false},
		{"a crate and a goal out of reach", "####### $.|#@ $ .#|# #* ##|#######", false, false},
	} {
		a, b := parse(t, lopsided), parse(t, c.rows)
		if sameLevel, sameRoom := a.Canonical() == b.Canonical(), a.CanonicalRoom() == b.CanonicalRoom(); sameLevel != c.sameLevel || sameRoom != c.sameRoom {
			t.Errorf("%s: same level %v, same room %v", c.name, sameLevel, sameRoom)
		}
	}
}

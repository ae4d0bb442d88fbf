package generator_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"cratemill/generator"
	"cratemill/level"
	"cratemill/solver"
)

// A stored origin makes its level again only while Version stands for the same generator.
func TestVersionStandsForTheseLevels(t *testing.T) {
	const version = 3
	room := []string{"########", "#   #  #", "#      #", "# #  # #", "#      #", "########"}
	original := &generator.Original{Rows: []string{
		"####", "#  #", "#  #", "# .####", "##$   #", "# *$  #", "# @ .##", "######",
	}}
	for _, c := range []struct {
		name     string
		settings generator.Settings
		count    int
		want     string
	}{
		{"easy", generator.Settings{Difficulty: solver.Easy}, 10, "659c35339964"},
		{"medium", generator.Settings{Difficulty: solver.Medium}, 5, "23caf45c890a"},
		{"hard", generator.Settings{Difficulty: solver.Hard}, 1, "32e12dbdd19a"},
		{"knot", generator.Settings{Style: "knot"}, 5, "f09cb14db1a2"},
		{"journey", generator.Settings{Style: "journey", Difficulty: solver.Easy}, 3, "1cd2a55c6888"},
		{"pattern", generator.Settings{Style: "pattern"}, 4, "94c2c18c3cc9"},
		{"sketch", generator.Settings{Sketch: &generator.Original{Rows: twoRooms}}, 1, "9ad821c3d2ab"},
		{"symmetry", generator.Settings{Difficulty: solver.Easy, Symmetry: "rotate"}, 4, "293f1bc01ded"},
		{"room", generator.Settings{Difficulty: solver.Easy, Room: room}, 3, "6cb3b607e4b6"},
		{"par", generator.Settings{Difficulty: solver.Easy, MinPar: 20, MaxPar: 24}, 3, "35000074dd10"},
		{"one crate", generator.Settings{Difficulty: solver.Easy, Crates: 1}, 3, "695281193169"},
		{"slide", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Slide: true}}, 3, "25e49558fdb8"},
		{"clean scattered", generator.Settings{Difficulty: solver.Easy, Goals: "scattered", CleanStart: true},
			3, "1d9855838674"},
		{"ramp", generator.Settings{Difficulty: solver.Easy, Ramp: 12}, 12, "88380abfac4f"},
		{"plain", generator.Settings{Plain: true}, 10, "253b7162eff3"},
		{"tiles", generator.Settings{Difficulty: solver.Easy, Ramp: 24, Tiles: generator.TileKinds()},
			16, "0a987648c492"},
		{"lead-up", generator.Settings{LeadUp: original}, 3, "929a9a4e9aa2"},
		{"siblings", generator.Settings{Vary: original, Difficulty: solver.Medium}, 2, "bb1a8dbc2e12"},
		{"pull and chain", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Pull: true, Chain: 2}},
			3, "37fcf8347d9e"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			hash := sha256.New()
			for _, o := range generate(t, c.settings, 1, c.count) {
				fmt.Fprintln(hash, o.Board)
			}
			if got := fmt.Sprintf("%.6x", hash.Sum(nil)); got != c.want || generator.Version != version {
				t.Errorf("%s: got %q, want %q: if the levels are meant to change, raise Version", c.name, got, c.want)
			}
		})
	}
}

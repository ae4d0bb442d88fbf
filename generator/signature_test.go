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
	const version = 2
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
		{"easy", generator.Settings{Difficulty: solver.Easy}, 10, "1713b318f4f7"},
		{"medium", generator.Settings{Difficulty: solver.Medium}, 10, "b0f2b46fee85"},
		{"hard", generator.Settings{Difficulty: solver.Hard}, 2, "53c3f08fb67b"},
		{"symmetry", generator.Settings{Difficulty: solver.Easy, Symmetry: "rotate"}, 4, "0ca429eda4b5"},
		{"room", generator.Settings{Difficulty: solver.Easy, Room: room}, 3, "28b7aad82d07"},
		{"par", generator.Settings{Difficulty: solver.Easy, MinPar: 20, MaxPar: 24}, 3, "f36080d17821"},
		{"one crate", generator.Settings{Difficulty: solver.Easy, Crates: 1}, 3, "decfa36cc7e0"},
		{"slide", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Slide: true}}, 3, "d2c6fedcd241"},
		{"clean scattered", generator.Settings{Difficulty: solver.Easy, Goals: "scattered", CleanStart: true},
			3, "967a9718960b"},
		{"ramp", generator.Settings{Difficulty: solver.Easy, Ramp: 12}, 12, "6a864778a250"},
		{"plain", generator.Settings{Plain: true}, 10, "ed21c7b89e3f"},
		{"tiles", generator.Settings{Difficulty: solver.Easy, Ramp: 24, Tiles: generator.TileKinds()},
			16, "ffef3a2be582"},
		{"lead-up", generator.Settings{LeadUp: original}, 3, "36124c998ea5"},
		{"siblings", generator.Settings{Vary: original, Difficulty: solver.Medium}, 2, "9abf0230ed37"},
		{"pull and chain", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Pull: true, Chain: 2}},
			3, "c90a2465c347"},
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

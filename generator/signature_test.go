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
	original := &generator.Original{Rows: []string{"####", "#  #", "#  #", "# .####", "##$   #", "# *$  #", "# @ .##", "######"}}
	for _, c := range []struct {
		name     string
		settings generator.Settings
		count    int
		want     string
	}{
		{"easy", generator.Settings{Difficulty: solver.Easy}, 10, "eeb2e71f3c5b"},
		{"medium", generator.Settings{Difficulty: solver.Medium}, 10, "2f796a76e0ea"},
		{"hard", generator.Settings{Difficulty: solver.Hard}, 2, "dfb813c2ade4"},
		{"symmetry", generator.Settings{Difficulty: solver.Easy, Symmetry: "rotate"}, 4, "0ca429eda4b5"},
		{"room", generator.Settings{Difficulty: solver.Easy, Room: room}, 3, "ce55528254d3"},
		{"par", generator.Settings{Difficulty: solver.Easy, MinPar: 20, MaxPar: 24}, 3, "560a39fe87fb"},
		{"one crate", generator.Settings{Difficulty: solver.Easy, Crates: 1}, 3, "5e6b111fa342"},
		{"slide", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Slide: true}}, 3, "a53e32f844e7"},
		{"clean scattered", generator.Settings{Difficulty: solver.Easy, Goals: "scattered", CleanStart: true}, 3, "d93295e7c8b5"},
		{"ramp", generator.Settings{Difficulty: solver.Easy, Ramp: 12}, 12, "8f5554e7975b"},
		{"plain", generator.Settings{Plain: true}, 10, "25cbce7c4ebd"},
		{"tiles", generator.Settings{Difficulty: solver.Easy, Ramp: 24, Tiles: generator.TileKinds()}, 16, "0a6b4aca97f7"},
		{"lead-up", generator.Settings{LeadUp: original}, 3, "36124c998ea5"},
		{"siblings", generator.Settings{Vary: original, Difficulty: solver.Medium}, 2, "9abf0230ed37"},
		{"pull and chain", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Pull: true, Chain: 2}}, 3, "b56c8f6effb2"},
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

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
	for _, c := range []struct {
		name     string
		settings generator.Settings
		count    int
		want     string
	}{
		{"easy", generator.Settings{Difficulty: solver.Easy}, 10, "eb0854fff5c1"},
		{"medium", generator.Settings{Difficulty: solver.Medium}, 10, "aa64e8e3e308"},
		{"hard", generator.Settings{Difficulty: solver.Hard}, 2, "158df4538a88"},
		{"symmetry", generator.Settings{Difficulty: solver.Easy, Symmetry: "rotate"}, 4, "173a0ff6dfe0"},
		{"room", generator.Settings{Difficulty: solver.Easy, Room: room}, 3, "ce55528254d3"},
		{"par", generator.Settings{Difficulty: solver.Easy, MinPar: 20, MaxPar: 24}, 3, "50fc84a0f445"},
		{"one crate", generator.Settings{Difficulty: solver.Easy, Crates: 1}, 3, "1a15cac9522a"},
		{"slide", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Slide: true}}, 3, "71eeec572b06"},
		{"pull and chain", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Pull: true, Chain: 2}}, 3, "f18164f6b71b"},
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

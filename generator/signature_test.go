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
	const version = 1
	room := []string{"########", "#   #  #", "#      #", "# #  # #", "#      #", "########"}
	for _, c := range []struct {
		name     string
		settings generator.Settings
		count    int
		want     string
	}{
		{"easy", generator.Settings{Difficulty: solver.Easy}, 10, "8a906de2c566"},
		{"medium", generator.Settings{Difficulty: solver.Medium}, 10, "2b1eff5e3ea9"},
		{"hard", generator.Settings{Difficulty: solver.Hard}, 2, "23136f4761a0"},
		{"symmetry", generator.Settings{Difficulty: solver.Easy, Symmetry: "rotate"}, 4, "c5f8db97c301"},
		{"room", generator.Settings{Difficulty: solver.Easy, Room: room}, 3, "3d75c026c759"},
		{"par", generator.Settings{Difficulty: solver.Easy, MinPar: 20, MaxPar: 24}, 3, "7db915301734"},
		{"one crate", generator.Settings{Difficulty: solver.Easy, Crates: 1}, 3, "805f0505ad88"},
		{"slide", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Slide: true}}, 3, "5b52ef5e4feb"},
		{"pull and chain", generator.Settings{Difficulty: solver.Easy, Rules: level.Rules{Pull: true, Chain: 2}}, 3, "5f76e60cda62"},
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

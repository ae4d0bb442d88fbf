package generator_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"cratemill/generator"
	"cratemill/internal/tier"
	"cratemill/level"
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
		{"easy", generator.Settings{Difficulty: tier.Easy}, 10, "f95296f0c1ec"},
		{"medium", generator.Settings{Difficulty: tier.Medium}, 5, "16617d9c7731"},
		{"hard", generator.Settings{Difficulty: tier.Hard}, 1, "32e12dbdd19a"},
		{"knot", generator.Settings{Style: "knot"}, 5, "149345e9a961"},
		{"journey", generator.Settings{Style: "journey", Difficulty: tier.Easy}, 3, "4a3f630576db"},
		{"pattern", generator.Settings{Style: "pattern"}, 4, "0e3c1b1b4dee"},
		{"sketch", generator.Settings{Sketch: &generator.Original{Rows: twoRooms}}, 1, "9ad821c3d2ab"},
		{"symmetry", generator.Settings{Difficulty: tier.Easy, Symmetry: "rotate"}, 4, "0fcc8cb310f3"},
		{"room", generator.Settings{Difficulty: tier.Easy, Room: room}, 3, "6cb3b607e4b6"},
		{"par", generator.Settings{Difficulty: tier.Easy, MinPar: 20, MaxPar: 24}, 3, "c3f3d5d4c0f1"},
		{"one crate", generator.Settings{Difficulty: tier.Easy, Crates: 1}, 3, "89989fd26bee"},
		{"slide", generator.Settings{Difficulty: tier.Easy, Rules: level.Rules{Slide: true}}, 3, "967ced2975ac"},
		{"clean scattered", generator.Settings{Difficulty: tier.Easy, Goals: "scattered", CleanStart: true},
			3, "397c73159011"},
		{"ramp", generator.Settings{Difficulty: tier.Easy, Ramp: 12}, 12, "45588332977e"},
		{"plain", generator.Settings{Plain: true}, 10, "253b7162eff3"},
		{"tiles", generator.Settings{Difficulty: tier.Easy, Ramp: 24, Tiles: generator.TileKinds()},
			16, "0a987648c492"},
		{"lead-up", generator.Settings{LeadUp: original}, 3, "e839f92fc954"},
		{"siblings", generator.Settings{Vary: original, Difficulty: tier.Medium}, 2, "bb1a8dbc2e12"},
		{"pull and chain", generator.Settings{Difficulty: tier.Easy, Rules: level.Rules{Pull: true, Chain: 2}},
			3, "97b5f2ad07a9"},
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

package generator_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cratemill/generator"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// isComparable keeps the levels of the kind that the default settings make, or the next tier.
func isComparable(b *level.Board, a solver.Analysis) bool {
	return len(b.Goals()) >= 3 && len(b.Goals()) <= 5 && (a.Tier == tier.Medium || a.Tier == tier.Hard)
}

func handMade(t *testing.T, paths ...string) (all []traits) {
	for _, path := range paths {
		file, err := os.Open(filepath.Join(os.Getenv("CRATEMILL_CORPUS"), path))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		pack, err := format.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range pack.Levels {
			if b := l.Board(); b != nil && len(b.Goals()) <= 5 {
				a, err := solver.Analyze(t.Context(), b, solver.Options{Budget: 1_000_000})
				if err == nil && isComparable(b, a) {
					all = append(all, traitsOf(b, a))
				}
			}
		}
	}
	return all
}

// tells returns how often a trait picks ours out of a pair, by always taking the higher or always the lower. A tie
// is a coin toss.
func tells(ours, theirs []float64) float64 {
	higher := 0.0
	for _, one := range ours {
		for _, other := range theirs {
			if one > other {
				higher++
			} else if one == other {
				higher += 0.5
			}
		}
	}
	share := higher / float64(len(ours)*len(theirs))
	return max(share, 1-share)
}

// mostTelling returns the trait that best tells a style's levels from hand-made ones, with about as many hard ones.
func mostTelling(t *testing.T, style generator.Style, theirs []traits) (name string, share float64) {
	const seed = 26
	made := generate(t, generator.Settings{Style: style, Difficulty: tier.Medium}, seed, 91)
	made = append(made, generate(t, generator.Settings{Style: style, Difficulty: tier.Hard}, seed, 26)...)
	ours := traitsOfAll(slices.DeleteFunc(made, func(o generator.Outcome) bool {
		return !isComparable(o.Board, o.Analysis)
	}))
	for _, trait := range slices.Sorted(maps.Keys(ours[0])) {
		if s := tells(column(ours, trait), column(theirs, trait)); s > share {
			name, share = trait, s
		}
	}
	t.Logf("%s: of %d traits, %q tells most, at %.0f%%", style, len(ours[0]), name, 100*share)
	return name, share
}

func TestNoTraitTellsOursFromHandMade(t *testing.T) {
	if !isSlow() || os.Getenv("CRATEMILL_CORPUS") == "" {
		t.Skip("CRATEMILL_SLOW and CRATEMILL_CORPUS are not both set")
	}
	const most = 0.70
	theirs := handMade(t, "levels/microban1.txt", "formats/microban3.txt")
	if name, share := mostTelling(t, "mixed", theirs); share > most {
		t.Errorf("%s tells ours from hand-made %.0f%% of the time", name, 100*share)
	}
	if _, share := mostTelling(t, "knot", theirs); share <= most {
		t.Error("no trait tells knots alone from a hand-made blend, so the traits are too weak")
	}
}

package generator_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/solver"
)

// standard is what 100 levels of a tier must come up to: least medians, and a most of separable or one-opening levels.
type standard struct {
	settings               generator.Settings
	changes, weave, flawed int
}

var standards = []standard{
	{generator.Settings{Style: "knot", Difficulty: tier.Medium, Width: 8, Height: 8, Crates: 3}, 8, 4, 5},
	{generator.Settings{Style: "knot", Difficulty: tier.Hard, Width: 10, Height: 10, Crates: 4}, 14, 7, 2},
	{generator.Settings{Style: "knot", Difficulty: tier.Expert}, 20, 8, 2},
}

// quality sums up some levels.
type quality struct {
	par, changes, weave, forcedRun      float64 // medians
	latePct                             float64 // mean
	separable, oneOpening, rooms        int
	figure, noIsland, symmetric, stores int
	// commonestMotifs counts the levels that share the commonest set of motifs.
	commonestMotifs int
}

func qualityOf(t testing.TB, made []generator.Outcome) quality {
	median := func(measure func(solver.Analysis) *int) float64 {
		var values []int
		for _, o := range made {
			values = append(values, *measure(o.Analysis))
		}
		slices.Sort(values)
		return float64(values[(len(values)-1)/2]+values[len(values)/2]) / 2
	}
	q := quality{
		par:       median(func(a solver.Analysis) *int { return &a.Par }),
		changes:   median(func(a solver.Analysis) *int { return a.Changes }),
		weave:     median(func(a solver.Analysis) *int { return a.Weave }),
		forcedRun: median(func(a solver.Analysis) *int { return a.ForcedRun }),
	}
	rooms, motifs := map[string]bool{}, map[string]int{}
	for _, o := range made {
		q.latePct += float64(*o.Analysis.LatePct) / float64(len(made))
		if *o.Analysis.Weave <= 2 {
			q.separable++
		}
		if *o.Analysis.Openings < 2 {
			q.oneOpening++
		}
		rooms[wallsOf(t, o.Board)] = true
		motifs[fmt.Sprint(o.Analysis.Motifs)]++
		q.commonestMotifs = max(q.commonestMotifs, motifs[fmt.Sprint(o.Analysis.Motifs)])
		traits := look.Of(o.Board)
		for count, has := range map[*int]bool{
			&q.figure: traits.Figure, &q.noIsland: traits.Islands == 0, &q.symmetric: traits.Symmetric,
			&q.stores: room.Plan{Family: room.Store, Loose: true}.Shows(o.Board),
		} {
			if has {
				*count++
			}
		}
	}
	q.rooms = len(rooms)
	return q
}

// wallsOf returns the canonical form of the walls alone, by moving the crate and goal that a board needs outside.
func wallsOf(t testing.TB, b *level.Board) string {
	bare := strings.NewReplacer("$", " ", ".", " ", "*", " ", "+", "@").Replace(b.String())
	walls, err := level.Parse(append(strings.Split(bare, "\n"), "*"))
	if err != nil {
		t.Fatal(err)
	}
	return walls.CanonicalRoom()
}

func TestTiersMeetTheirStandards(t *testing.T) {
	const microbanForcedRun, microbanLatePct = 8, 2.8
	for _, s := range standards {
		t.Run(string(s.settings.Difficulty), func(t *testing.T) {
			if s.settings.Difficulty != tier.Medium && os.Getenv("CRATEMILL_SLOW") == "" {
				t.Skip("CRATEMILL_SLOW is not set")
			}
			t.Parallel()
			q := qualityOf(t, generate(t, s.settings, 1, 100))
			if q.changes < float64(s.changes) || q.weave < float64(s.weave) || q.par > 9*q.changes || q.rooms < 98 ||
				max(q.separable, q.oneOpening) > s.flawed ||
				q.forcedRun > microbanForcedRun || q.latePct > microbanLatePct {
				t.Errorf("%+v", q)
			}
			varied := q.figure >= 70 && q.figure <= 90 && q.noIsland >= 15 && q.symmetric >= 5 && q.stores >= 2 &&
				q.commonestMotifs <= 33
			if !varied && s.settings.Difficulty != tier.Expert {
				t.Errorf("too alike: %+v", q)
			}
		})
	}
}

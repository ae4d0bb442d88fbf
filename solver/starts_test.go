package solver_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// The backward search by runs and the forward graph of pushes share nothing above the rules.
func TestDeepStartsAgreeWithAnalyze(t *testing.T) {
	random, all, deep := rand.New(rand.NewPCG(5, 0)), boardtest.AllRules(), 0
	for i := range rounds(96) {
		opts := solver.Options{Rules: all[i%len(all)]}
		b := boardtest.Scrambled(random, 6+random.IntN(2), 6+random.IntN(2), 2+random.IntN(2), 0)
		starts, _, err := solver.DeepStarts(t.Context(), b, opts, 2+random.IntN(8), 3)
		if err != nil || len(starts) == 0 {
			t.Fatalf("%v, %v\n%v", starts, err, b)
		}
		for _, start := range starts {
			a, err := solver.Analyze(t.Context(), b.At(start.Position), opts)
			if err != nil || a.Status != solver.Solved || *a.Changes != start.Changes || a.Par > 0 && *a.Openings != start.Openings {
				t.Fatalf("under %v, %+v, but %+v, %v\n%v", opts.Rules, start, a, err, b.At(start.Position))
			}
			if start.Changes > 3 {
				deep++
			}
		}
	}
	if deep == 0 {
		t.Error("no start was deep")
	}
}

// With tiles, a level may have many ends, and its walks may not be undone.
func TestDeepStartsAgreeWithAnalyzeOnTiles(t *testing.T) {
	random, deep := rand.New(rand.NewPCG(6, 0)), 0
	for range rounds(300) {
		b, rules := boardtest.Tiled(random, 6+random.IntN(2), 6, 2+random.IntN(2), boardtest.SomeKinds(random))
		opts := solver.Options{Rules: rules}
		starts, _, err := solver.DeepStarts(t.Context(), b, opts, 100, math.MaxInt)
		if err != nil {
			t.Fatalf("%v\n%v", err, b)
		}
		for _, start := range starts[:min(len(starts), 3)] {
			a, err := solver.Analyze(t.Context(), b.At(start.Position), opts)
			if err != nil || a.Status != solver.Solved || *a.Changes != start.Changes {
				t.Fatalf("under %v, %+v, but %+v, %v\n%v\n%v", rules, start, a, err, b.At(start.Position), b.At(start.Position).Legend())
			}
			if start.Changes > 3 {
				deep++
			}
		}
	}
	if deep == 0 {
		t.Error("no start was deep")
	}
}

package solver_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// The backward search by runs and the forward graph of pushes share nothing above the rules.
func TestDeepStartsAgreeWithAnalyze(t *testing.T) {
	random, all, deep := rand.New(rand.NewPCG(5, 0)), boardtest.AllRules(), 0
	for i := range rounds(96) {
		opts := solver.Options{Rules: all[i%len(all)]}
		b := boardtest.Scrambled(random, 6+random.IntN(2), 6+random.IntN(2), 2+random.IntN(2), 0)
		query := solver.StartQuery{Changes: 2 + random.IntN(8), Count: 3}
		starts, _, err := solver.DeepStarts(t.Context(), b, opts, query)
		if err != nil || len(starts) == 0 {
			t.Fatalf("%v, %v\n%v", starts, err, b)
		}
		for _, start := range starts {
			a, err := solver.Analyze(t.Context(), b.At(start.Position), opts)
			if err != nil || a.Status != solver.Solved || *a.Changes != start.Changes ||
				a.Par > 0 && *a.Openings != start.Openings {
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
		starts, _, err := solver.DeepStarts(t.Context(), b, opts, solver.StartQuery{Changes: 100, Count: 3})
		if err != nil {
			t.Fatalf("%v\n%v", err, b)
		}
		for _, start := range starts {
			a, err := solver.Analyze(t.Context(), b.At(start.Position), opts)
			if err != nil || a.Status != solver.Solved || *a.Changes != start.Changes {
				t.Fatalf("under %v, %+v, but %+v, %v\n%v\n%v", rules, start, a, err,
					b.At(start.Position), b.At(start.Position).Legend())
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

func TestABeamGivesSolutionsAndTheLeastMiss(t *testing.T) {
	random, all, long := rand.New(rand.NewPCG(7, 0)), boardtest.AllRules(), 0
	miss := func(crates []level.Cell) (sum int) {
		for _, c := range crates {
			sum += c.X
		}
		return sum
	}
	query := solver.StartQuery{Changes: 12, Count: 2, Beam: 5}
	query.Miss = func(l solver.Layout) int { return miss(l.Crates) }
	for i := range rounds(400) {
		b, rules := boardtest.Tiled(random, 7, 6, 2+random.IntN(2), boardtest.SomeKinds(random))
		if i%4 == 0 {
			b, rules = boardtest.Scrambled(random, 7, 7, 3, 0), all[i/4%len(all)]
		}
		starts, _, err := solver.DeepStarts(t.Context(), b, solver.Options{Rules: rules}, query)
		if err != nil {
			t.Fatal(err)
		}
		for _, start := range starts {
			play, err := rules.Replay(b.At(start.Position), start.Solution)
			inside := slices.DeleteFunc(start.Position.Crates(), func(c level.Cell) bool { return !b.Inside(c) })
			if err != nil || !b.Won(play.End()) || start.Miss != miss(inside) {
				t.Fatalf("under %v, %+v: %v\n%v", rules, start, err, b.At(start.Position))
			}
			if len(start.Solution) > 10 {
				long++
			}
		}
	}
	if long < 50 {
		t.Errorf("only %d solutions were long", long)
	}
}

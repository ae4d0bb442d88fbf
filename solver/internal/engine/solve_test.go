package engine

import (
	"math/rand/v2"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/plain"
)

// anyPacking draws one of the many packings that fit a small room, where [pack] would always take the narrowest.
func anyPacking(random *rand.Rand, b *level.Board) packing {
	floor := floorOf(b)
	for {
		p := packing{widths[random.IntN(len(widths))], 1 + random.IntN(63), random.IntN(2) == 0}
		if p.words >= 64 {
			p.stride *= 2
		}
		taken := map[cell]bool{}
		for _, c := range floor {
			taken[p.place(c)] = true
		}
		if len(taken) == len(floor) && len(floor)+notesFor(b, floor) <= 64*p.words {
			return p
		}
	}
}

// solvePacked solves under a given packing, with the dead pairs learnAfter from the start.
func solvePacked(t *testing.T, b *level.Board, p packing, rules level.Rules) (solution string, solved bool) {
	t.Helper()
	floor := floorOf(b)
	learnAfter := len(floor) * len(floor) * p.words
	meter := budget.NewMeter(t.Context(), learnAfter+100_000*p.words)
	defer meter.Close()
	if err := meter.Spend(learnAfter); err != nil {
		t.Fatal(err)
	}
	m := sizes[p.words].pool.Get().(anyMachine)
	defer sizes[p.words].pool.Put(m)
	m.load(b, floor, p, rules)
	proof, err := m.solve(meter)
	if err != nil {
		t.Fatal(err)
	}
	return proof.Solution, proof.Solved
}

// A room that needs a wide set is too large for the plain search to check with several crates, so small ones stand in.
func TestParIsTheSameUnderAnyPacking(t *testing.T) {
	random, all, rounds := rand.New(rand.NewPCG(2, 0)), boardtest.AllRules(), 150
	if boardtest.Slow() {
		rounds *= 15
	}
	for i := range rounds {
		rules := level.Rules{Metric: level.Metric(i % 2)}
		if i%3 == 0 {
			rules = all[random.IntN(len(all))]
		}
		b := boardtest.Scrambled(random, 6+random.IntN(2), 6+random.IntN(2), 3+random.IntN(3), 1000)
		if i%3 == 1 {
			b, _ = boardtest.Tiled(random, 7, 7, 3+random.IntN(2), boardtest.SomeKinds(random))
			rules.SpareCrates = true
		}
		tree, err := plain.Search[level.Position]{
			Start: b.Start(), IsGoal: b.Won, Budget: 20_000, FewestPushes: rules.Metric == level.Pushes,
			Steps: plain.Sokoban(func(steps []level.Step, from level.Position) []level.Step {
				return rules.Steps(steps, b, from)
			}),
		}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if tree.OverBudget {
			continue
		}
		p := anyPacking(random, b)
		solution, solved := solvePacked(t, b, p, rules)
		if solved != (tree.Goal != plain.None) {
			t.Fatalf("under %v and %+v, solved is %v\n%v", rules, p, solved, b)
		}
		if !solved {
			continue
		}
		play, err := rules.Replay(b, solution)
		if want := tree.Path(tree.Goal); err != nil || !b.Won(play.End()) || rules.Metric.Count(solution) != rules.Metric.Count(want) {
			t.Fatalf("under %v and %+v: got %s (%v), want the like of %s\n%v", rules, p, solution, err, want, b)
		}
	}
}

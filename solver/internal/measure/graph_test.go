package measure

import (
	"cmp"
	"errors"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure/graph"
)

// shapeOf sums a graph up in a way that doesn't depend on the order of its nodes or pushes: each node is hashed with
// its pushes and the hashes of the nodes that they lead to, round after round.
func shapeOf(g *graph.Graph) (shape []uint64) {
	shape = make([]uint64, g.Len())
	for range 6 {
		before := slices.Clone(shape)
		for node := range int32(g.Len()) {
			shape[node] = maphash.Comparable(seed, g.Won[node])
			for _, push := range g.From(node) {
				after := before[push.To]
				push.To = 0
				shape[node] += maphash.Comparable(seed, [...]uint64{maphash.Comparable(seed, push), after})
			}
		}
	}
	slices.Sort(shape[1:])
	return shape
}

var seed = maphash.MakeSeed()

func TestTheEngineAndThePlainStepsBuildOneGraph(t *testing.T) {
	positions := 600
	if boardtest.Slow() {
		positions = 30_000
	}
	random, nodes := rand.New(rand.NewPCG(13, 0)), 0
	compare := func(b *level.Board, rules level.Rules) {
		var fast, plain []uint64
		floor, err := NewFloor(t.Context(), b, rules, engine.NewDeadlocks(b, rules).Useful, positions)
		if err == nil {
			err = cmp.Or(
				engine.Explore(t.Context(), b, rules, positions, func(g *graph.Graph) error { fast = shapeOf(g); return nil }),
				floor.Explore(t.Context(), positions, func(g *graph.Graph) error { plain = shapeOf(g); return nil }))
		}
		if errors.Is(err, budget.ErrSpent) || fast == nil {
			return
		}
		nodes += len(plain)
		if err != nil || !slices.Equal(fast, plain) {
			t.Errorf("under %s the graphs differ (%v):\n%s\n%v", rules, err, b, b.Legend())
		}
	}
	for _, rules := range boardtest.AllRules() {
		compare(boardtest.Scrambled(random, 6, 6, 2, 60), rules)
	}
	for _, b := range boardtest.Collection(t, "../../../testdata/tiles.json") {
		compare(b, level.Rules{})
	}
	for range positions / 50 {
		compare(boardtest.Tiled(random, 6, 6, 2, boardtest.SomeKinds(random)))
	}
	t.Log(nodes)
	if nodes < 3000 {
		t.Errorf("compared only %d nodes", nodes)
	}
}

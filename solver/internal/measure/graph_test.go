package measure

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure/graph"
)

// shapeOf lists a graph's pushes with the nodes numbered in an order that doesn't depend on who built it.
func shapeOf(g *graph.Graph) (shape []graph.Push) {
	numbers := map[int32]int32{0: 0}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		pushes := slices.SortedFunc(slices.Values(g.From(queue[0])), func(a, b graph.Push) int {
			return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Move, b.Move))
		})
		for _, push := range pushes {
			if _, seen := numbers[push.To]; !seen {
				numbers[push.To], queue = int32(len(numbers)), append(queue, push.To)
			}
			push.To = numbers[push.To]
			shape = append(shape, push)
		}
		if shape = append(shape, graph.Push{To: -1}); g.Won[queue[0]] {
			shape = append(shape, graph.Push{To: -2})
		}
	}
	return shape
}

func TestTheEngineAndThePlainStepsBuildOneGraph(t *testing.T) {
	const budget = 1_000_000
	random, pushes := rand.New(rand.NewPCG(13, 0)), 0
	compare := func(b *level.Board, rules level.Rules) {
		var fast, plain []graph.Push
		floor, err := NewFloor(t.Context(), b, rules, engine.DeadCells(b, rules), budget)
		if err == nil {
			err = cmp.Or(
				engine.Explore(t.Context(), b, rules, budget, func(g *graph.Graph) error { fast = shapeOf(g); return nil }),
				floor.Explore(t.Context(), budget, func(g *graph.Graph) error { plain = shapeOf(g); return nil }))
		}
		if pushes += len(plain); err != nil || !slices.Equal(fast, plain) {
			t.Errorf("under %s the graphs differ (%v):\n%s\n%v", rules, err, b, b.Legend())
		}
	}
	for _, rules := range boardtest.AllRules() {
		compare(boardtest.Scrambled(random, 6, 6, 2, 60), rules)
	}
	if pushes < 1000 {
		t.Errorf("compared only %d pushes", pushes)
	}
}

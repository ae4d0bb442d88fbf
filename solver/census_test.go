package solver_test

import (
	"math/rand/v2"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func TestCountsAgreeWithPlainSearches(t *testing.T) {
	random, all := rand.New(rand.NewPCG(6, 0)), boardtest.AllRules()
	for i := range rounds(72) {
		rules := all[i%len(all)]
		b := boardtest.Random(random, 5+random.IntN(3), 5+random.IntN(2), 1+random.IntN(2))

		inMoves := rules
		inMoves.Metric = level.Moves
		want, err := solver.Textbook(t.Context(), b, solver.Options{Rules: inMoves})
		if err != nil {
			t.Fatal(err)
		}
		states, status, err := solver.GameStates(t.Context(), b, solver.Options{Rules: rules, Budget: want.States})
		if err != nil || states != want.States || status != want.Status {
			t.Fatalf("under %v: %d, %s, %v, want %+v\n%v", rules, states, status, err, want, b)
		}
		if want.States > 1 {
			_, status, err = solver.GameStates(t.Context(), b, solver.Options{Rules: rules, Budget: want.States - 1})
			if err != nil || status != solver.OverBudget {
				t.Fatalf("under %v, with one too few: %s, %v\n%v", rules, status, err, b)
			}
		}

		positions, complete, err := solver.Reachable(t.Context(), b, solver.Options{Rules: rules})
		if want := countReachable(b, rules); err != nil || !complete || positions != want {
			t.Fatalf("under %v: %d reachable, %v, want %d\n%v", rules, positions, err, want, b)
		}
	}
}

func countReachable(b *level.Board, rules level.Rules) int {
	seen, queue := map[level.Position]bool{b.Start(): true}, []level.Position{b.Start()}
	for i := 0; i < len(queue); i++ {
		for _, step := range rules.Steps(nil, b, queue[i]) {
			if !seen[step.To] {
				seen[step.To], queue = true, append(queue, step.To)
			}
		}
	}
	return len(queue)
}

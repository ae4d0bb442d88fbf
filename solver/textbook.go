package solver

import (
	"context"
	"slices"

	"cratemill/level"
)

// Textbook finds what [Solve] finds, by the plain breadth-first search that games ship: one step at a time, with
// nothing pruned. It is the oracle of the tests and the baseline of the benchmarks.
func Textbook(ctx context.Context, b *level.Board, opts Options) (Result, error) {
	if err := opts.check(); err != nil {
		return Result{}, err
	}
	if b == nil {
		return Result{Status: Invalid}, nil
	}
	type visit struct {
		level.Step
		parent int
	}
	var visits []visit
	var steps []level.Step
	seen := map[level.Position]bool{}
	// A step that costs nothing joins the layer being searched, and any other joins the next.
	layer, next := []visit{{level.Step{To: b.Start()}, -1}}, []visit(nil)
	for par := 0; len(layer) > 0; par, layer, next = par+1, next, layer[:0] {
		for i := 0; i < len(layer); i++ {
			v := layer[i]
			if seen[v.To] {
				continue
			}
			if len(visits) == opts.budget() {
				return Result{Status: OverBudget, States: len(visits)}, nil
			}
			if len(visits)%1024 == 0 && ctx.Err() != nil {
				return Result{}, ctx.Err()
			}
			seen[v.To], visits = true, append(visits, v)
			if b.Won(v.To) {
				var solution []byte
				for ; v.parent >= 0; v = visits[v.parent] {
					solution = append(solution, byte(v.Move))
				}
				slices.Reverse(solution)
				return Result{Solved, par, string(solution), len(visits)}, nil
			}
			steps = opts.Rules.Steps(steps[:0], b, v.To)
			for _, step := range steps {
				if opts.Rules.Metric.Cost(step.Move) == 0 {
					layer = append(layer, visit{step, len(visits) - 1})
				} else {
					next = append(next, visit{step, len(visits) - 1})
				}
			}
		}
	}
	return Result{Status: Unsolvable, States: len(visits)}, nil
}

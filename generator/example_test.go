package generator_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"cratemill/generator"
	"cratemill/solver"
)

func Example() {
	ctx := context.Background()
	g, err := generator.New(ctx, generator.Settings{Difficulty: solver.Medium, Crates: 3})
	if err != nil {
		log.Fatal(err)
	}
	const seed = 1
	makeSlot := func(ctx context.Context, slot int) (generator.Outcome, error) { return g.Slot(ctx, seed, slot) }
	for outcome, err := range solver.Parallel(ctx, 0, slices.Values([]int{0, 1, 2}), makeSlot) {
		if err != nil {
			log.Fatal(err)
		}
		if outcome.Board != nil {
			fmt.Println("slot", outcome.Slot, outcome.Analysis.Status, outcome.Analysis.Tier)
		}
	}
	// Output:
	// slot 0 solved medium
	// slot 1 solved medium
	// slot 2 solved medium
}

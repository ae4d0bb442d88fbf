package solver_test

import (
	"context"
	"fmt"
	"log"

	"cratemill/level"
	"cratemill/solver"
)

func ExampleSolve() {
	b, err := level.Parse([]string{
		"#######",
		"#@    #",
		"#  $ .#",
		"#######",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, rules := range []level.Rules{{}, {Metric: level.Pushes}, {Slide: true}} {
		result, err := solver.Solve(context.Background(), b, solver.Options{Rules: rules})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %s in %d, by %s\n", rules, result.Status, result.Par, result.Solution)
	}
	// Output:
	// moves: solved in 4, by rdRR
	// pushes: solved in 2, by rdRR
	// moves, slide: solved in 3, by rdR
}

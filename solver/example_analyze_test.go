package solver_test

import (
	"context"
	"fmt"
	"log"

	"cratemill/level"
	"cratemill/solver"
)

func ExampleAnalyze() {
	b, err := level.Parse([]string{
		"#######",
		"#  .  #",
		"# #$# #",
		"# $.$ #",
		"#  .# #",
		"## @  #",
		"#######",
	})
	if err != nil {
		log.Fatal(err)
	}
	a, err := solver.Analyze(context.Background(), b, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if a.Changes == nil {
		log.Fatal(a.Missing["changes"])
	}
	fmt.Println(a.Status, a.Par, *a.Changes, *a.Difficulty, a.Tier, a.Motifs)
	// Output: solved 29 4 18.8 easy [circling off-goal parking]
}

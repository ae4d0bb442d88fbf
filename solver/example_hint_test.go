package solver_test

import (
	"context"
	"fmt"
	"log"

	"cratemill/level"
	"cratemill/solver"
)

func ExampleHint() {
	b, err := level.Parse([]string{
		"########",
		"#      #",
		"#@ $ . #",
		"#      #",
		"########",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, moves := range []string{"r", "rdrUl"} {
		advice, err := solver.Hint(context.Background(), b, moves, solver.Options{})
		if err != nil {
			log.Fatal(err)
		}
		if advice.Status == solver.Solved {
			fmt.Printf("after %s: play %s, and win in %d\n", moves, advice.Move, advice.Steps)
		} else {
			fmt.Printf("after %s: %s, so undo %d\n", moves, advice.Status, advice.Undo)
		}
	}
	// Output:
	// after r: play R, and win in 2
	// after rdrUl: unsolvable, so undo 2
}

func ExampleDeadlockCheck() {
	b, err := level.Parse([]string{
		"######",
		"#@$ .#",
		"# $ .#",
		"######",
	})
	if err != nil {
		log.Fatal(err)
	}
	var rules level.Rules
	check := solver.NewDeadlockCheck(b, rules)
	fmt.Println("dead cells:", check.DeadCells())

	play, err := rules.Replay(b, "RRdL")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("stuck:", check.Stuck(play.End()))
	// Output:
	// dead cells: [1,1 1,2]
	// stuck: [{1,2 corner}]
}

func ExampleTrace() {
	b, err := level.Parse([]string{
		"######",
		"#@$ .#",
		"######",
	})
	if err != nil {
		log.Fatal(err)
	}
	trace, err := solver.Trace(context.Background(), b, solver.TraceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trace.Status, trace.Path)
	for _, layer := range trace.Layers {
		fmt.Println(layer.Depth, layer.States, layer.PlayerCells)
	}
	// Output:
	// solved RR
	// 0 1 [1,1]
	// 1 1 [2,1]
	// 2 2 [1,1 3,1]
}

func ExampleWalk() {
	maze, err := level.ParseGrid([]string{
		"#####",
		"# @ #",
		"# # #",
		"#   #",
		"#####",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, algorithm := range []solver.Algorithm{solver.BFS, solver.DFS} {
		walk, err := solver.Walk(context.Background(), &maze, level.Cell{X: 3, Y: 2}, solver.TraceOptions{Algorithm: algorithm})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(algorithm, walk.Path, walk.Route)
	}
	// Output:
	// bfs rd [2,1 3,1 3,2]
	// dfs lddrru [2,1 1,1 1,2 1,3 2,3 3,3 3,2]
}

package curate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"cratemill/curate"
	"cratemill/generator"
	"cratemill/level"
	"cratemill/solver"
)

// Make some levels, and list the queue.
func ExampleGenerate() {
	folder, err := os.MkdirTemp("", "levels")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "levels.json")

	plan := curate.Plan{Settings: generator.Settings{Difficulty: solver.Easy}, Seed: new(uint64(1)), Count: 3}
	if _, err := curate.Generate(context.Background(), path, plan); err != nil {
		log.Fatal(err)
	}
	err = curate.Update(context.Background(), path, func(c *curate.Collection) error {
		c.Queue()[0].Note = "play this one first"
		fmt.Println(len(c.Levels), "levels, all", c.Levels[0].Status)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	os.RemoveAll(folder)
	// Output: 3 levels, all pending
}

// oneWayFloor is a game in which the top row of floor is a belt: nobody can step left on it.
type oneWayFloor struct{}

func (oneWayFloor) Name() string { return "one-way floor" }

func (oneWayFloor) Steps(steps []level.Step, b *level.Board, from level.Position) []level.Step {
	classic := level.Rules{}.Steps(nil, b, from)
	return append(steps, slices.DeleteFunc(classic, func(step level.Step) bool {
		return from.Player.Y == 1 && step.Move.Direction() == level.Left
	})...)
}

// A game with a rule of its own gets the same exact search. [curate.Recompute] does this to a file.
func ExampleCollection_Recompute_customRule() {
	c, err := curate.Parse([]byte(`{"format": "cratemill", "levels": [
		{"id": "detour",  "par": 5, "rows": ["#######", "#    @#", "#  $. #", "#     #", "#######"]},
		{"id": "along",   "par": 2, "rows": ["######", "#@$ .#", "######"]},
		{"id": "against", "par": 2, "rows": ["######", "#. $@#", "######"]}
	]}`))
	if err != nil {
		log.Fatal(err)
	}
	changes, err := c.Recompute(context.Background(), curate.Options{Rules: level.Rules{Custom: oneWayFloor{}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range changes {
		fmt.Printf("%s: %s %q\n", change.Level.ID, change.Outcome(), change.Result.Solution)
	}
	// Output:
	// detour: longer "dldlluR"
	// along: unchanged "RR"
	// against: unsolvable ""
}

package curate_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"cratemill/curate"
	"cratemill/generator"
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

func ExampleLoad() {
	c, err := curate.Load("../testdata/version1.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, l := range c.Levels {
		if l.Status == curate.Accepted {
			fmt.Println(l.ID, "has par", *l.Par, "in", c.Rules)
		}
	}
	// Output: k3f9x2qa7m has par 3 in pushes, chain 2
}

package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure"
	"cratemill/solver/internal/measure/graph"
)

const header = "collection\tlevel\tplayed\tsolved\tlikes\tdislikes\trows"

// sample is a level's record of attempts, and its terms in each model.
type sample struct {
	collection     string
	played, solved int
	board          *level.Board
	full, estimate []int64
}

func readSamples(ctx context.Context, path string) ([]sample, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.FieldsFunc(string(text), func(c rune) bool { return c == '\r' || c == '\n' })
	if len(lines) == 0 || lines[0] != header {
		return nil, fmt.Errorf("%s: the first line must be %q", path, header)
	}
	var samples []sample
	for s, err := range solver.Parallel(ctx, 0, slices.Values(lines[1:]), newSample) {
		if err != nil {
			return nil, fmt.Errorf("%s: level %d: %w", path, len(samples)+1, err)
		}
		samples = append(samples, s)
	}
	return samples, nil
}

func newSample(ctx context.Context, line string) (s sample, err error) {
	cells := strings.Split(line, "\t")
	if len(cells) != 7 {
		return s, fmt.Errorf("expected 7 columns, not %d", len(cells))
	}
	s.collection = cells[0]
	s.played, err = strconv.Atoi(cells[2])
	if err != nil {
		return s, err
	}
	s.solved, err = strconv.Atoi(cells[3])
	if err != nil {
		return s, err
	}
	if s.played < 1 || s.solved < 0 || s.solved > s.played {
		return s, fmt.Errorf("%d of %d attempts can't have succeeded", s.solved, s.played)
	}
	s.board, err = level.Parse(strings.Split(cells[6], "|"))
	if err != nil {
		return s, err
	}
	err = s.measure(ctx)
	return s, err
}

// measure finds the terms as [solver.Analyze] does, under the default budget.
func (s *sample) measure(ctx context.Context) error {
	useful := engine.NewDeadlocks(s.board, level.Rules{}).Useful
	floor, err := measure.NewFloor(ctx, s.board, level.Rules{}, useful, solver.DefaultBudget)
	if err != nil {
		return err
	}
	result, err := solver.Solve(ctx, s.board, solver.Options{Rules: level.Rules{Metric: level.Pushes}})
	if result.Status != solver.Solved {
		return err
	}
	s.estimate = floor.Terms(result.Par)
	return engine.Explore(ctx, s.board, level.Rules{}, solver.DefaultBudget, func(g *graph.Graph) error {
		space, err := measure.NewSpace(ctx, floor, g)
		if err != nil {
			return err
		}
		changes, err := space.Changes(ctx)
		if err != nil {
			return err
		}
		s.full, err = space.Terms(ctx, changes)
		return err
	})
}

// collections returns the names of the collections, sorted.
func collections(samples []sample) []string {
	var names []string
	for _, s := range samples {
		names = append(names, s.collection)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

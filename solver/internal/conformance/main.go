// Conformance writes the cases by which other implementations of the rules check themselves.
//
//	go run ./solver/internal/conformance testdata/conformance.json    fill in that file's answers
//	go run ./solver/internal/conformance -random 200 -seed 1          print a file of random levels with special tiles
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"

	json "github.com/go-json-experiment/json/v1"
)

// file keeps the cases with special tiles or spare crates apart, so that a game that has neither need not skip them.
type file struct {
	Version   int        `json:"version"`
	Cases     []testCase `json:"cases"`
	TileCases []testCase `json:"tileCases"`
}

type testCase struct {
	Name       string        `json:"name"`
	Rules      level.Rules   `json:"rules"`
	Rows       []string      `json:"rows"`
	Legend     level.Legend  `json:"legend,omitempty"`
	Status     solver.Status `json:"status"`
	Par        *int          `json:"par"`
	Solution   string        `json:"solution"`
	FirstMoves []string      `json:"firstMoves"`
	Layers     []int         `json:"layers"`
}

func main() {
	count, seed := flag.Int("random", 0, "how many random cases to print"), flag.Uint64("seed", 1, "their seed")
	flag.Parse()
	var err error
	if *count > 0 {
		err = printRandom(*count, *seed)
	} else {
		err = update(flag.Arg(0))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func read(path string) (f file, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return f, err
	}
	return f, json.Unmarshal(text, &f)
}

func update(path string) error {
	f, err := read(path)
	if err != nil {
		return err
	}
	for _, cases := range [][]testCase{f.Cases, f.TileCases} {
		for i, c := range cases {
			cases[i], err = c.answered(context.Background(), solver.DefaultBudget)
			if err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			}
		}
	}
	text, err := f.text()
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

func printRandom(count int, seed uint64) error {
	const smallEnough = 3000
	f, random := file{Version: 1, Cases: []testCase{}}, rand.New(rand.NewPCG(seed, 0))
	for len(f.TileCases) < count {
		kinds := boardtest.SomeKinds(random)
		b, rules := boardtest.Tiled(random, 5+random.IntN(5), 5+random.IntN(3), 1+random.IntN(3), kinds)
		rules.Metric = level.Metric(random.IntN(2))
		name := fmt.Sprint("random ", len(f.TileCases)+1, " ", kinds)
		c := testCase{Name: name, Rules: rules, Rows: b.Rows(), Legend: b.Legend()}
		if c, err := c.answered(context.Background(), smallEnough); err == nil {
			f.TileCases = append(f.TileCases, c)
		} else if !errors.Is(err, errTooLarge) {
			return err
		}
	}
	text, err := f.text()
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}

var errTooLarge = errors.New("the level is too large for a case")

// answered returns the case with the answers of the textbook search.
func (c testCase) answered(ctx context.Context, budget int) (testCase, error) {
	b, err := c.Rules.Parse(c.Rows, c.Legend)
	if err != nil {
		return c, err
	}
	opts := solver.Options{Rules: c.Rules, Budget: budget}
	result, solveErr := solver.Textbook(ctx, b, opts)
	trace, err := solver.Trace(ctx, b, solver.TraceOptions{Options: opts})
	err = errors.Join(err, solveErr)
	if err != nil {
		return c, err
	}
	if result.Status == solver.OverBudget || trace.BudgetExceeded {
		return c, errTooLarge
	}
	c.Status, c.Par, c.Solution, c.FirstMoves, c.Layers = result.Status, nil, result.Solution, []string{}, nil
	for _, layer := range trace.Layers {
		c.Layers = append(c.Layers, layer.States)
	}
	if result.Status != solver.Solved {
		return c, nil
	}
	c.Par = &result.Par
	for _, step := range c.Rules.Steps(nil, b, b.Start()) {
		rest, err := solver.Textbook(ctx, b.At(step.To), opts)
		switch {
		case err != nil:
			return c, err
		case rest.Status == solver.OverBudget:
			return c, errTooLarge
		case result.Par > 0 && rest.Status == solver.Solved && c.Rules.Metric.Cost(step.Move)+rest.Par == result.Par:
			c.FirstMoves = append(c.FirstMoves, step.Move.String())
		}
	}
	return c, nil
}

// text gives each row of a board a line, and keeps the other lists on one.
func (f file) text() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f)
	lists, breaks := regexp.MustCompile(`"(rules|legend|firstMoves|layers)": [^]}]*[]}]`), regexp.MustCompile(`\n *`)
	return lists.ReplaceAllFunc(text.Bytes(), func(list []byte) []byte {
		return bytes.ReplaceAll(breaks.ReplaceAll(list, nil), []byte(","), []byte(", "))
	}), err
}

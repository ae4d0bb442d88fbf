// Command fit fits the weights of the difficulty models to how often real players solved levels, and validates
// them by leaving out one collection at a time. docs/measures.md#difficulty describes the data.
//
//	go run ./solver/internal/fit players.tsv
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"cratemill/solver/internal/measure"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: fit players.tsv")
		os.Exit(2)
	}
	samples, err := readSamples(context.Background(), os.Args[1])
	if err == nil {
		err = report(os.Stdout, samples)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "fit:", err)
		os.Exit(1)
	}
}

// candidate is a model to fit, and where a sample keeps its terms, which are nil if they are over budget.
type candidate struct {
	name  string
	model measure.Model
	terms func(sample) []int64
}

var (
	full     = candidate{"full", measure.Full, func(s sample) []int64 { return s.full }}
	estimate = candidate{"estimate", measure.Estimate, func(s sample) []int64 { return s.estimate }}
	baseline = candidate{"changes alone", measure.Model{Weights: []measure.Weight{{Term: "changes"}}}, changesTerm}
)

func changesTerm(s sample) []int64 {
	for i, weight := range measure.Full.Weights {
		if weight.Term == "changes" && s.full != nil {
			return s.full[i : i+1]
		}
	}
	return nil
}

// report prints each model's weights, and then its Spearman correlations with the failure rate.
func report(w io.Writer, samples []sample) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nmodel\tlevels\tfitted to all\tleft out")
	for _, name := range collections(samples) {
		fmt.Fprint(table, "\t", name)
	}
	fmt.Fprintln(table)
	for _, c := range []candidate{full, estimate, baseline} {
		usable := c.usable(samples)
		model, err := c.fit(usable)
		if err != nil {
			return err
		}
		leftOut, err := c.crossValidate(usable)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s: %v\n", c.name, model)
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%.3f",
			c.name, len(usable), spearman(c.predict(model, usable)), spearman(leftOut))
		for _, name := range collections(samples) {
			fmt.Fprintf(table, "\t%.2f", spearman(within(leftOut, name)))
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/solver"
)

// This file has what the commands that take --bounds share.

func addBoundsFlag(cmd *cobra.Command, bounds *bool) {
	cmd.Flags().BoolVar(bounds, "bounds", false, "where par can't be proven, settle for a solution and a lower bound")
}

// boundsInWords returns "solvable in 310 moves, and in no fewer than 142".
func boundsInWords(metric level.Metric, best, atLeast int) string {
	return fmt.Sprintf("solvable in %s, and in no fewer than %d", countedIn(metric, best), atLeast)
}

const largerBudget = "a larger --budget searches further"

// overBudgetAdvice says what may help with a level that was over budget on these terms.
func overBudgetAdvice(b *level.Board, opts solver.Options) string {
	switch {
	case !opts.Bounds:
		return largerBudget + ", and --bounds settles for a solution without a par"
	case b != nil && (!opts.Rules.Classic() || !b.Classic()):
		return largerBudget + "; the search of --bounds serves only classic steps and tiles, " +
			"so here it needs a solution in the file"
	}
	return largerBudget
}

package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/lurd"
	"cratemill/solver"
)

type hintCommand struct {
	input  input
	rules  ruleFlags
	moves  string
	budget int
	bounds bool
	asJSON bool
}

func newHintCommand() *cobra.Command {
	var c hintCommand
	cmd := &cobra.Command{
		Use:   "hint FILE...",
		Short: "Print the best next move, or how far to undo",
		Long: `Print the first move of a best solution, and the steps left, for one level of FILE.

From a lost position, print the crates that are stuck and how many moves to
undo. In --moves, case and white space don't matter, and WNES are pulls. An
illegal move is an error that gives its position. The exit code is 1 if the level is
invalid or the search is over budget.`,
		Example: "  cratemill hint level.xsb\n  cratemill hint pack.xsb --level 3 --moves rrUl --json",
		Args:    someFiles,
		RunE:    c.run,
	}
	c.input.addTo(cmd)
	c.input.game.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	cmd.Flags().StringVar(&c.moves, "moves", "", "the play so far, as `KEYS`")
	addBudgetFlag(cmd, &c.budget)
	addBoundsFlag(cmd, &c.bounds)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *hintCommand) run(cmd *cobra.Command, args []string) error {
	q, err := c.input.askOne(cmd, args, solver.Options{Budget: c.budget, Bounds: c.bounds})
	if err != nil {
		return err
	}
	advice, err := solver.Hint(cmd.Context(), q.puzzle, c.moves, q.opts)
	if err != nil {
		return err
	}
	if c.asJSON {
		err = printJSON(cmd.OutOrStdout(), advice)
	} else {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), adviceInWords(advice, q))
	}
	if err == nil && advice.Status == solver.OverBudget {
		remedy := cmp.Or(adviceOnLongTurn(advice.TooLong), overBudgetAdvice(q.level.Board(), q.opts))
		return fellShort("the search gave up (%s)", remedy)
	}
	return cmp.Or(err, q.shortfall(advice.Status))
}

// shortfall is the error of a command that searched one level, if that gave no answer.
func (q question) shortfall(status solver.Status) error {
	switch status {
	case solver.Invalid:
		return shortfall(q.file.whyInvalid(*q.level))
	case solver.OverBudget:
		return fellShort("the search gave up (%s)", largerBudget)
	}
	return nil
}

func adviceInWords(advice solver.Advice, q question) string {
	metric, isSokoban := q.opts.Rules.Metric, q.level.Board() != nil
	switch {
	case advice.Status == solver.Unsolvable:
		return lossInWords(advice)
	case advice.Status == solver.Solvable:
		return fmt.Sprintf("%s (%s): %s: %s", moveInWords(advice.Move, isSokoban), advice.Move,
			boundsInWords(metric, advice.Best, advice.AtLeast), advice.Solution)
	case advice.Status != solver.Solved:
		return string(advice.Status)
	case advice.Move == "":
		return "won: " + countedIn(metric, 0) + " left"
	}
	return fmt.Sprintf("%s (%s): %s left", moveInWords(advice.Move, isSokoban), advice.Move,
		countedIn(metric, advice.Steps))
}

func moveInWords(letter string, isSokoban bool) string {
	move := lurd.Move(letter[0])
	way := [...]string{lurd.Left: "left", lurd.Up: "up", lurd.Right: "right", lurd.Down: "down"}[move.Direction()]
	switch {
	case letter == "x":
		return "action"
	case !isSokoban:
		return way
	case move.IsPull():
		return "pull " + way
	case move.MovesCrate():
		return "push " + way
	}
	return "walk " + way
}

var deadlockInWords = map[solver.Deadlock]string{
	solver.Corner:   "is in a corner",
	solver.DeadCell: "is on a dead cell, from which no goal can be reached",
	solver.Frozen:   "is frozen against walls or other crates",
}

func lossInWords(advice solver.Advice) string {
	lines := []string{"lost: the level is unsolvable from its start"}
	if advice.Undo > 0 {
		lines[0] = "lost: undo " + counted(advice.Undo, "move")
	} else if advice.UndoAtLeast > 0 {
		lines[0] = fmt.Sprintf("lost: undo at least %s (a larger --budget may tell how many)",
			counted(advice.UndoAtLeast, "move"))
	}
	for _, crate := range advice.Stuck {
		lines = append(lines, fmt.Sprintf("  the crate at %v %s", crate.Cell, deadlockInWords[crate.Reason]))
	}
	return strings.Join(lines, "\n")
}

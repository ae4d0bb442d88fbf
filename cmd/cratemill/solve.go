package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

type solveCommand struct {
	input           input
	rules           ruleFlags
	workers, budget int
	asJSON          bool
}

func newSolveCommand() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Print the par and a solution of every level in a file",
		Long: `Print the par and a solution of every level in FILE, which is any known format, or - for standard input.

A solution is LURD: lower case walks, and upper case pushes. "Unsolvable" is an
answer too. The exit code is 1 if a level is invalid or over budget.`,
		Example: "  cratemill solve pack.xsb\n  cratemill solve pack.slc --level 12 --metric pushes --json",
		Args:    oneFile,
		RunE:    c.run,
	}
	c.input.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	addWorkersFlag(cmd, &c.workers)
	addBudgetFlag(cmd, &c.budget)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	file, err := c.input.read(cmd, args[0])
	if err != nil {
		return err
	}
	opts := solver.Options{Rules: c.rules.over(file.Rules), Budget: c.budget}
	bar := newProgress("solving", len(file.Levels))
	defer bar.clear()
	done, count := 0, map[solver.Status]int{}
	for result, err := range solver.Verify(cmd.Context(), c.workers, file.boards, opts) {
		if err != nil {
			return err
		}
		l := file.Levels[done]
		bar.clear()
		if l.Err != nil {
			cmd.PrintErrln(file.whyInvalid(l))
		}
		if err := c.print(cmd.OutOrStdout(), l, result, opts.Rules.Metric); err != nil {
			return err
		}
		done++
		count[result.Status]++
		bar.set(done)
	}
	return unanswered(count[solver.Invalid], count[solver.OverBudget], done)
}

func unanswered(invalid, overBudget, total int) error {
	switch of := counted(total, "level"); {
	case invalid > 0 && overBudget > 0:
		return fellShort("%d invalid and %d over budget, of %s (a larger --budget searches further)", invalid, overBudget, of)
	case invalid > 0:
		return fellShort("%d invalid, of %s", invalid, of)
	case overBudget > 0:
		return fellShort("%d over budget, of %s (a larger --budget searches further)", overBudget, of)
	}
	return nil
}

// solveLine is one line of "solve --json".
type solveLine struct {
	Index    int           `json:"index"`
	ID       string        `json:"id,omitempty"`
	Title    string        `json:"title"`
	Status   solver.Status `json:"status"`
	Par      *int          `json:"par,omitempty"`
	Solution *string       `json:"solution,omitempty"`
	States   int           `json:"states"`
	Error    string        `json:"error,omitempty"`
}

func (c *solveCommand) print(w io.Writer, l format.Level, result solver.Result, metric level.Metric) error {
	line := solveLine{Index: l.Index, ID: l.ID, Title: l.Title, Status: result.Status, States: result.States}
	answer := string(result.Status)
	switch result.Status {
	case solver.Solved:
		line.Par, line.Solution = &result.Par, &result.Solution
		answer = fmt.Sprintf("par %s: %s", countedIn(metric, result.Par), result.Solution)
		if result.Solution == "" {
			answer = "par 0: already solved"
		}
	case solver.OverBudget:
		answer += " after " + counted(result.States, "position")
	case solver.Invalid:
		line.Error = l.Err.Error()
	}
	if c.asJSON {
		return printJSON(w, line)
	}
	_, err := fmt.Fprintf(w, "%s: %s\n", levelName(l), answer)
	return err
}

// countedIn returns "1 move" or "12 pushes".
func countedIn(metric level.Metric, n int) string {
	if metric == level.Pushes {
		return counted(n, "push")
	}
	return counted(n, "move")
}

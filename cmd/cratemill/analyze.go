package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

type analyzeCommand struct {
	input           input
	rules           ruleFlags
	workers, budget int
	asJSON          bool
}

func newAnalyzeCommand() *cobra.Command {
	var c analyzeCommand
	cmd := &cobra.Command{
		Use:   "analyze FILE",
		Short: "Print the difficulty of every level in a file, and the measures behind it",
		Long: `Print the difficulty of every level in FILE, which is any known format, or - for standard input.

Difficulty is the percentage of players' attempts that are predicted to fail, and
the tier is its band. A measure that is over budget is named, and the rest are
given. The exit code is 1 if a level is invalid, or its par is over budget.`,
		Example: "  cratemill analyze pack.xsb\n  cratemill analyze levels.json --level 12 --json",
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

// analyzeLine is one line of "analyze --json".
type analyzeLine struct {
	Index  int           `json:"index"`
	ID     string        `json:"id,omitempty"`
	Title  string        `json:"title"`
	Status solver.Status `json:"status"`
	Par    *int          `json:"par,omitempty"`
	solver.Measures
	Reachable *int   `json:"reachable,omitempty"`
	Error     string `json:"error,omitempty"`
}

func (c *analyzeCommand) run(cmd *cobra.Command, args []string) error {
	file, err := c.input.read(cmd, args[0])
	if err != nil {
		return err
	}
	opts := solver.Options{Rules: c.rules.over(file.Rules), Budget: c.budget}
	work := func(ctx context.Context, b *level.Board) (analyzeLine, error) { return analyzeBoard(ctx, b, opts) }
	bar := newProgress("analyzing", len(file.Levels))
	defer bar.clear()
	done, count := 0, map[solver.Status]int{}
	for line, err := range solver.Parallel(cmd.Context(), c.workers, file.boards, work) {
		if err != nil {
			return err
		}
		l := file.Levels[done]
		line.Index, line.ID, line.Title = l.Index, l.ID, l.Title
		bar.clear()
		if l.Err != nil {
			line.Error = l.Err.Error()
			cmd.PrintErrln(file.whyInvalid(l))
		}
		if err := c.print(cmd.OutOrStdout(), l, line); err != nil {
			return err
		}
		done++
		count[line.Status]++
		bar.set(done)
	}
	return unanswered(count[solver.Invalid], count[solver.OverBudget], done)
}

func analyzeBoard(ctx context.Context, b *level.Board, opts solver.Options) (analyzeLine, error) {
	analysis, err := solver.Analyze(ctx, b, opts)
	line := analyzeLine{Status: analysis.Status, Measures: analysis.Measures}
	if err != nil || analysis.Status == solver.Invalid {
		return line, err
	}
	if analysis.Status == solver.Solved {
		line.Par = &analysis.Par
	}
	positions, complete, err := solver.Reachable(ctx, b, opts)
	if complete {
		line.Reachable = &positions
		return line, err
	}
	if line.Missing == nil {
		line.Missing = map[string]string{}
	}
	line.Missing["reachable"] = "over budget"
	return line, err
}

func (c *analyzeCommand) print(w io.Writer, l format.Level, line analyzeLine) error {
	if c.asJSON {
		return printJSON(w, line)
	}
	_, err := fmt.Fprintf(w, "%s: %s\n%s", levelName(l), line.verdict(), line.details())
	return err
}

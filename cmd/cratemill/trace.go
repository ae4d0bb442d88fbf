package main

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/solver"
)

type traceCommand struct {
	input input
	rules ruleFlags
	opts  solver.TraceOptions
	to    *level.Cell
}

func newTraceCommand() *cobra.Command {
	var c traceCommand
	cmd := &cobra.Command{
		Use:   "trace FILE...",
		Short: "Print a whole search as JSON, layer by layer",
		Long: `Print the textbook search of one level of FILE as JSON: the path, and for each
depth the number of positions and the cells where the player may be. Depth is
always in moves. The exit code is 1 if the level is invalid or over budget.

With --to, trace the player's walk to a cell instead. Nothing is pushed, and
the board needs no crates.`,
		Example: `  cratemill trace level.xsb --prune > trace.json
  cratemill trace maze.xsb --to 5,1 --algorithm dfs`,
		Args: someFiles,
		RunE: c.run,
	}
	c.input.addTo(cmd)
	c.input.game.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	addBudgetFlag(cmd, &c.opts.Budget)
	flags := cmd.Flags()
	flags.StringVar((*string)(&c.opts.Algorithm), "algorithm", string(solver.BFS), "the order of the search: `bfs|dfs`")
	flags.BoolVar(&c.opts.Prune, "prune", false, "leave out positions with a stuck crate")
	flags.Func("to", "walk to the cell `X,Y`, counted from 0 at the top left", c.setDestination)
	flags.Bool("json", true, "print JSON, as trace always does")
	return cmd
}

func (c *traceCommand) setDestination(text string) error {
	first, second, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(first))
	y, errY := strconv.Atoi(strings.TrimSpace(second))
	if errX != nil || errY != nil {
		return errors.New("expected a cell as X,Y, such as 5,1")
	}
	c.to = &level.Cell{X: x, Y: y}
	return nil
}

func (c *traceCommand) run(cmd *cobra.Command, args []string) error {
	q, err := c.input.askOne(cmd, args, c.opts.Options)
	if err != nil {
		return err
	}
	c.opts.Options = q.opts
	trace, err := c.trace(cmd.Context(), q)
	if err != nil {
		return err
	}
	if c.to == nil && c.opts.Rules.Metric != level.Moves {
		cmd.PrintErrln("A trace counts moves, whatever the metric. For the least pushes, use solve.")
	}
	return cmp.Or(printJSON(cmd.OutOrStdout(), trace), q.shortfall(trace.Status))
}

func (c *traceCommand) trace(ctx context.Context, q question) (solver.SearchTrace, error) {
	b := q.level.Board()
	switch {
	case b == nil && q.file.Game != nil && (c.to != nil || c.opts.Prune):
		return solver.SearchTrace{}, errors.New("--to and --prune are for Sokoban, and this game has rules of its own")
	case c.to == nil:
		return solver.Trace(ctx, q.puzzle, c.opts)
	case b != nil:
		return solver.Walk(ctx, &b.Grid, *c.to, c.opts)
	}
	maze, err := q.level.Legend.ParseGrid(q.level.Rows) // which needs no crates
	if err != nil {
		return solver.SearchTrace{}, errors.New(q.file.whyInvalid(*q.level))
	}
	return solver.Walk(ctx, &maze, *c.to, c.opts)
}

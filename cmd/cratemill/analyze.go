package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/solver"
)

func newAnalyzeCommand() *cobra.Command {
	s := eachLevel{doing: "analyzing", ask: analyzeLevel}
	return s.command(&cobra.Command{
		Use:   "analyze FILE...",
		Short: "Print the difficulty of every level in some files, and the measures behind it",
		Long: `Print the difficulty of every level in each FILE, which is any known format, a
folder, or - for standard input.

Difficulty is the percentage of players' attempts that are predicted to fail, and
the tier is its band. A measure that is over budget is named, and the rest are
given. The exit code is 1 if a level is invalid, or its par is over budget.

A game with rules of its own has no difficulty. It gets the rules that each level
needs, and the pieces that are idle: without one of those, par is the same.

A Sokoban level has a motif only if every solution needs it:
` + motifsExplained(),
		Example: "  cratemill analyze pack.xsb\n  cratemill analyze levels.json --level 12 --json",
	})
}

// analyzeLine is one line of "analyze --json".
type analyzeLine struct {
	File   string        `json:"file,omitempty"`
	Index  int           `json:"index"`
	ID     string        `json:"id,omitempty"`
	Title  string        `json:"title"`
	Status solver.Status `json:"status"`
	Par    *int          `json:"par,omitempty"`
	solver.Measures
	Reachable *int   `json:"reachable,omitempty"`
	Error     string `json:"error,omitempty"`
}

func analyzeLevel(ctx context.Context, q question) (answer, error) {
	analysis, err := solver.Analyze(ctx, q.puzzle, q.opts)
	if err != nil {
		return answer{}, err
	}
	l, opts := q.level, q.opts
	line := analyzeLine{
		File: l.File, Index: l.Index, ID: l.ID, Title: l.Title, Status: analysis.Status, Measures: analysis.Measures,
	}
	if line.Status == solver.Solved {
		line.Par = &analysis.Par
	}
	switch {
	case l.Err != nil:
		line.Error = l.Err.Error()
	case line.Status == solver.Invalid: // a level, but not under these rules
		line.Error = fmt.Sprint(opts.Rules.CheckBoard(l.Board()))
	case l.Board() != nil:
		err = line.countReachable(ctx, l.Board(), opts)
	}
	advice := cmp.Or(adviceOnLongTurn(analysis.TooLong), largerBudget)
	return answer{line.Status, line.verdict() + line.details(), line, advice}, err
}

func (l *analyzeLine) countReachable(ctx context.Context, b *level.Board, opts solver.Options) error {
	positions, complete, err := solver.Reachable(ctx, b, opts)
	if complete {
		l.Reachable = &positions
		return err
	}
	if l.Missing == nil {
		l.Missing = map[string]string{}
	}
	l.Missing["reachable"] = "over budget"
	return err
}

package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/solver"
)

func newSolveCommand() *cobra.Command {
	s := eachLevel{doing: "solving", ask: solveLevel}
	cmd := s.command(&cobra.Command{
		Use:   "solve FILE...",
		Short: "Print the par and a solution of every level in a file",
		Long: `Print the par and a solution of every level in FILE, which is any known
format, or - for standard input.

A solution is LURD: lower case walks, and upper case pushes. "Unsolvable" is an
answer too. The exit code is 1 if a level is invalid or over budget.

FILE may be a PuzzleScript game, which is played by its own rules. Its par is
the fewest keys, and x is the action key.

With --bounds, a level too large for a proof is "solvable" if the solution in the
file replays or a search finds one. It has bounds on its par, and no par.`,
		Example: `  cratemill solve pack.xsb
  cratemill solve pack.slc --level 12 --metric pushes --json
  cratemill solve big.sok --bounds`,
	})
	addBoundsFlag(cmd, &s.bounds)
	return cmd
}

// solveLine is one line of "solve --json".
type solveLine struct {
	File     string        `json:"file,omitempty"`
	Index    int           `json:"index"`
	ID       string        `json:"id,omitempty"`
	Title    string        `json:"title"`
	Status   solver.Status `json:"status"`
	Par      *int          `json:"par,omitempty"`
	Best     int           `json:"best,omitempty"`
	AtLeast  int           `json:"atLeast,omitempty"`
	Solution *string       `json:"solution,omitempty"`
	States   int           `json:"states"`
	Endless  int           `json:"endless,omitempty"`
	Error    string        `json:"error,omitempty"`
}

func solveLevel(ctx context.Context, q question) (answer, error) {
	result, err := solver.Solve(ctx, q.puzzle, q.opts)
	if err != nil {
		return answer{}, err
	}
	l, metric := q.level, q.opts.Rules.Metric
	line := solveLine{
		File: l.File, Index: l.Index, ID: l.ID, Title: l.Title,
		Status: result.Status, States: result.States, Endless: result.Endless,
	}
	text := string(result.Status)
	switch result.Status {
	case solver.Solved:
		line.Par, line.Solution = &result.Par, &result.Solution
		text = fmt.Sprintf("par %s: %s", countedIn(metric, result.Par), result.Solution)
		if result.Solution == "" {
			text = "par 0: already solved"
		}
	case solver.Solvable:
		line.Best, line.AtLeast, line.Solution = result.Best, result.AtLeast, &result.Solution
		text = boundsInWords(metric, result.Best, result.AtLeast) + ": " + result.Solution
	case solver.OverBudget:
		text += " after " + counted(result.States, "position")
	}
	if l.Err != nil {
		line.Error = l.Err.Error()
	}
	if result.Endless > 0 {
		text += fmt.Sprintf(" (%s never settled)", counted(result.Endless, "turn"))
	}
	return answer{result.Status, text, line, adviceOnLongTurn(result.TooLong)}, nil
}

// adviceOnLongTurn is empty unless the search gave up for that reason.
func adviceOnLongTurn(tooLong bool) string {
	if !tooLong {
		return ""
	}
	return "one turn took more work than the limit allows, so look for rules that keep changing the board"
}

// countedIn returns "1 move" or "12 pushes".
func countedIn(metric level.Metric, n int) string {
	if metric == level.Pushes {
		return counted(n, "push")
	}
	return counted(n, "move")
}

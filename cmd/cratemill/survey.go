package main

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// survey is a command that asks one question of every level in a FILE, and prints the answers in order.
type survey struct {
	doing string // for the progress bar
	// ask answers the question for one level. If it is nil, the level goes through the verifier and tell words the result.
	ask  func(context.Context, format.Level, solver.Options) (answer, error)
	tell func(format.Level, solver.Options, solver.Result) answer

	input           input
	rules           ruleFlags
	workers, budget int
	asJSON, bounds  bool
}

// answer is what a survey prints of one level: text after the level's name, or line under --json.
type answer struct {
	status solver.Status
	text   string
	line   any
}

// command completes cmd with the survey's argument, flags and action.
func (s *survey) command(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.RunE = oneFile, s.run
	s.input.addTo(cmd)
	s.input.addLevelFlag(cmd)
	s.rules.addTo(cmd)
	addWorkersFlag(cmd, &s.workers)
	addBudgetFlag(cmd, &s.budget)
	addJSONFlag(cmd, &s.asJSON)
	return cmd
}

func (s *survey) run(cmd *cobra.Command, args []string) error {
	file, err := s.input.read(cmd, args[0])
	if err != nil {
		return err
	}
	opts := solver.Options{Rules: s.rules.over(file.Rules), Budget: s.budget, Bounds: s.bounds}
	bar := &progress{what: s.doing}
	bar.show(0, len(file.Levels))
	defer bar.clear()
	done, count, advice := 0, map[solver.Status]int{}, "a larger --budget searches further"
	for a, err := range s.answers(cmd.Context(), slices.Values(file.Levels), opts) {
		if err != nil {
			return err
		}
		bar.clear()
		if err := s.print(cmd, file, file.Levels[done], a); err != nil {
			return err
		}
		if a.status == solver.OverBudget && s.ask == nil {
			advice = overBudgetAdvice(file.Levels[done].Board, opts)
		}
		done++
		count[a.status]++
		bar.show(done, len(file.Levels))
	}
	return unanswered(count[solver.Invalid], count[solver.OverBudget], done, advice)
}

func (s *survey) answers(ctx context.Context, levels iter.Seq[format.Level], opts solver.Options) iter.Seq2[answer, error] {
	if s.ask != nil {
		return solver.Parallel(ctx, s.workers, levels,
			func(ctx context.Context, l format.Level) (answer, error) { return s.ask(ctx, l, opts) })
	}
	terms := func(l format.Level) (*level.Board, solver.Options) {
		own := opts
		own.Known = l.Solution
		return l.Board, own
	}
	return solver.VerifyEach(ctx, s.workers, levels, terms,
		func(_ context.Context, l format.Level, r solver.Result) (answer, error) {
			return s.tell(l, opts, r), nil
		})
}

func (s *survey) print(cmd *cobra.Command, file levelFile, l format.Level, a answer) error {
	if l.Err != nil {
		cmd.PrintErrln(file.whyInvalid(l))
	}
	if s.asJSON {
		return printJSON(cmd.OutOrStdout(), a.line)
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", levelName(l), a.text)
	return err
}

func unanswered(invalid, overBudget, total int, advice string) error {
	switch of := counted(total, "level"); {
	case invalid > 0 && overBudget > 0:
		return fellShort("%d invalid and %d over budget, of %s (%s)", invalid, overBudget, of, advice)
	case invalid > 0:
		return fellShort("%d invalid, of %s", invalid, of)
	case overBudget > 0:
		return fellShort("%d over budget, of %s (%s)", overBudget, of, advice)
	}
	return nil
}

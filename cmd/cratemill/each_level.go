package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// eachLevel is a command that asks one question of every level in some files, and prints the answers in order.
type eachLevel struct {
	doing string // for the progress bar
	// A command sets one of these: tell words the verifier's result, and ask makes its own searches.
	tell func(format.Level, solver.Options, solver.Result) answer
	ask  func(context.Context, format.Level, solver.Options) (answer, error)

	input           input
	rules           ruleFlags
	workers, budget int
	asJSON, bounds  bool
}

// answer is what is printed of one level: text after the level's name, or line under --json.
type answer struct {
	status solver.Status
	text   string
	line   any
}

// question is one level, and the terms on which to search it.
type question struct {
	file  *levelFile
	level *format.Level
	opts  solver.Options
}

// command completes cmd with the arguments, the flags and the action.
func (e *eachLevel) command(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.RunE = someFiles, e.run
	e.input.addTo(cmd)
	e.input.addLevelFlag(cmd)
	e.rules.addTo(cmd)
	addWorkersFlag(cmd, &e.workers)
	addBudgetFlag(cmd, &e.budget)
	addJSONFlag(cmd, &e.asJSON)
	return cmd
}

func (e *eachLevel) run(cmd *cobra.Command, args []string) error {
	if 0 < e.workers && e.workers < runtime.GOMAXPROCS(0) {
		// A spare core would be woken for each answer, which adds about a seventh to the CPU time on small levels.
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(e.workers))
	}
	files, err := e.input.readFiles(cmd, args)
	if err != nil {
		return err
	}
	questions := e.questions(files)
	bar := &progress{what: e.doing}
	bar.show(0, len(questions))
	defer bar.clear()
	var tally tally
	for a, err := range e.answers(cmd.Context(), slices.Values(questions)) {
		if err != nil {
			return err
		}
		bar.clear()
		q := questions[tally.total]
		if err := e.print(cmd, q, a); err != nil {
			return err
		}
		tally.add(q, a.status)
		bar.show(tally.total, len(questions))
	}
	if cmd.Flag("bounds") == nil {
		tally.advice = largerBudget
	}
	return tally.shortfall()
}

func (e *eachLevel) questions(files []levelFile) (questions []question) {
	for i, file := range files {
		opts := solver.Options{Rules: e.rules.over(file.Rules), Budget: e.budget, Bounds: e.bounds}
		for j, l := range file.Levels {
			opts.Known = l.Solution
			questions = append(questions, question{&files[i], &file.Levels[j], opts})
		}
	}
	return questions
}

func (e *eachLevel) answers(ctx context.Context, questions iter.Seq[question]) iter.Seq2[answer, error] {
	if e.ask != nil {
		return solver.Parallel(ctx, e.workers, questions,
			func(ctx context.Context, q question) (answer, error) { return e.ask(ctx, *q.level, q.opts) })
	}
	return solver.VerifyEach(ctx, e.workers, questions,
		func(q question) (*level.Board, solver.Options) { return q.level.Board(), q.opts },
		func(_ context.Context, q question, r solver.Result) (answer, error) {
			return e.tell(*q.level, q.opts, r), nil
		})
}

func (e *eachLevel) print(cmd *cobra.Command, q question, a answer) error {
	if q.level.Err != nil {
		cmd.PrintErrln(q.file.whyInvalid(*q.level))
	}
	if e.asJSON {
		return printJSON(cmd.OutOrStdout(), a.line)
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", levelLabel(*q.level), a.text)
	return err
}

// tally counts the levels that got no answer.
type tally struct {
	total, invalid, overBudget int
	// advice is for the first level that was over budget.
	advice string
}

func (t *tally) add(q question, status solver.Status) {
	t.total++
	switch status {
	case solver.Invalid:
		t.invalid++
	case solver.OverBudget:
		t.overBudget++
		t.advice = cmp.Or(t.advice, overBudgetAdvice(q.level.Board(), q.opts))
	}
}

func (t *tally) shortfall() error {
	switch of := counted(t.total, "level"); {
	case t.invalid > 0 && t.overBudget > 0:
		return fellShort("%d invalid and %d over budget, of %s (%s)", t.invalid, t.overBudget, of, t.advice)
	case t.invalid > 0:
		return fellShort("%d invalid, of %s", t.invalid, of)
	case t.overBudget > 0:
		return fellShort("%d over budget, of %s (%s)", t.overBudget, of, t.advice)
	}
	return nil
}

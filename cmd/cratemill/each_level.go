package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// eachLevel is a command that asks one question of every level in some files, and prints the answers in order.
type eachLevel struct {
	doing string // for the progress bar
	ask   func(context.Context, question) (answer, error)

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
	// advice, if set, says what may help with a level that is over budget.
	advice string
}

// question is one level, and the terms on which to search it.
type question struct {
	file  *levelFile
	level *format.Level
	// puzzle is nil if the level is invalid.
	puzzle game.Puzzle
	opts   solver.Options
}

// newQuestion lets the rule flags override a file's rules. In a game with its own rules they can do so only for a
// level that is Sokoban, and then it is the bare board that is played.
func newQuestion(cmd *cobra.Command, file *levelFile, l *format.Level, opts solver.Options) (question, error) {
	q := question{file: file, level: l, puzzle: l.Puzzle, opts: opts}
	q.opts.Rules, q.opts.Known = rulesOver(cmd, file.Rules), l.Solution
	if file.Game == nil || l.Puzzle == nil {
		return q, nil
	}
	b, own, isSokoban := level.Sokoban(l.Puzzle)
	if !isSokoban {
		return q, refuseRuleFlags(cmd, *file)
	}
	own.Metric = file.Rules.Metric
	q.opts.Rules = rulesOver(cmd, own)
	own.Metric, own.SpareCrates = q.opts.Rules.Metric, q.opts.Rules.SpareCrates
	if !q.opts.Rules.Equal(own) {
		q.puzzle = b
	}
	return q, nil
}

// refuseRuleFlags returns an error if a flag asks for one of Sokoban's rules in another game.
func refuseRuleFlags(cmd *cobra.Command, file levelFile) error {
	for _, name := range ruleFlagNames {
		if flag := cmd.Flag(name); flag != nil && flag.Changed && !rulesOver(cmd, level.Rules{}).Equal(level.Rules{}) {
			return fmt.Errorf("%s: --%s is for Sokoban, and this game has rules of its own", file.name, name)
		}
	}
	return nil
}

// askOne reads files for a command that takes only one level. That level may be invalid.
func (in *input) askOne(cmd *cobra.Command, paths []string, opts solver.Options) (question, error) {
	file, l, err := in.readOne(cmd, paths...)
	if err != nil {
		return question{}, err
	}
	return newQuestion(cmd, &file, &l, opts)
}

// command completes cmd with the arguments, the flags and the action.
func (e *eachLevel) command(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.RunE = someFiles, e.run
	e.input.addTo(cmd)
	e.input.game.addTo(cmd)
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
	questions, err := e.questions(cmd, files)
	if err != nil {
		return err
	}
	bar := &progress{what: e.doing}
	bar.show(0, len(questions))
	defer bar.clear()
	var tally tally
	for a, err := range solver.Parallel(cmd.Context(), e.workers, slices.Values(questions), e.ask) {
		if err != nil {
			return err
		}
		bar.clear()
		q := questions[tally.total]
		if err := e.print(cmd, q, a); err != nil {
			return err
		}
		tally.add(q, a)
		bar.show(tally.total, len(questions))
	}
	return tally.shortfall()
}

func (e *eachLevel) questions(cmd *cobra.Command, files []levelFile) (questions []question, err error) {
	opts := solver.Options{Budget: e.budget, Bounds: e.bounds}
	for i := range files {
		for j := range files[i].Levels {
			q, err := newQuestion(cmd, &files[i], &files[i].Levels[j], opts)
			if err != nil {
				return nil, err
			}
			questions = append(questions, q)
		}
	}
	return questions, nil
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

func (t *tally) add(q question, a answer) {
	t.total++
	switch a.status {
	case solver.Invalid:
		t.invalid++
	case solver.OverBudget:
		t.overBudget++
		t.advice = cmp.Or(t.advice, a.advice, overBudgetAdvice(q.level.Board(), q.opts))
	}
}

func (t *tally) shortfall() error {
	of := counted(t.total, "level")
	switch {
	case t.invalid > 0 && t.overBudget > 0:
		return fellShort("%d invalid and %d over budget, of %s (%s)", t.invalid, t.overBudget, of, t.advice)
	case t.invalid > 0:
		return fellShort("%d invalid, of %s", t.invalid, of)
	case t.overBudget > 0:
		return fellShort("%d over budget, of %s (%s)", t.overBudget, of, t.advice)
	}
	return nil
}

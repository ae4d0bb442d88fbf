package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/motif"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/level/format"
	"cratemill/solver"
)

type recomputeCommand struct {
	input          input
	rules          ruleFlags
	game           gameFlag
	opts           prove.Options
	path           string
	dryRun, asJSON bool
	remarks        []string // for after the report
}

func newRecomputeCommand() *cobra.Command {
	var c recomputeCommand
	cmd := &cobra.Command{
		Use:   "recompute [FILE...]",
		Short: "Write true pars and solutions, under new rules if given",
		Long: `Prove every level again, and write its par, solution and measures, and the rules.

FILE is a collection, or a game's own JSON, source code or PuzzleScript, in which
only the pars change. Without it, the files of cratemill.json are used, or else
the collection.

No level, verdict or note is removed, and an accepted level whose par changes is
marked for a second look. The exit code is 1 if a level that isn't rejected is
left without a proof.`,
		Example: "  cratemill recompute --pull --dry-run\n  cratemill recompute --game teleport.txt\n" +
			"  cratemill recompute game/levels.json",
		RunE: c.run,
	}
	addLevelsFlag(cmd, &c.path)
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "give the same report, and write nothing")
	c.input.addTo(cmd)
	c.rules.addTo(cmd)
	c.game.addTo(cmd)
	addWorkersFlag(cmd, &c.opts.Workers)
	addBudgetFlag(cmd, &c.opts.Budget)
	addBoundsFlag(cmd, &c.opts.Bounds)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *recomputeCommand) run(cmd *cobra.Command, args []string) error {
	paths, err := filesOrCollection(cmd, args, c.path)
	if err != nil {
		return err
	}
	c.input.layout.Game, err = c.game.over(cmd, nil)
	if err != nil {
		return err
	}
	files, err := c.input.readFiles(cmd, paths)
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(f levelFile) bool { return len(f.Levels) == 0 && !f.IsOurs() })
	for _, file := range files {
		info, err := os.Stat(file.name)
		if !file.IsOurs() && !file.hasPlaceForPars() || err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("%s can't be rewritten in place; %s", file.name, importInstead)
		}
	}
	var all []recompute.Change
	for _, file := range files {
		changes, err := c.recompute(cmd, file)
		if err != nil {
			return err
		}
		for _, change := range changes {
			if err := c.print(cmd.OutOrStdout(), file, change); err != nil {
				return err
			}
		}
		all = append(all, changes...)
	}
	return c.report(cmd, all)
}

const importInstead = "'cratemill import' brings its levels into a collection"

func (c *recomputeCommand) recompute(cmd *cobra.Command, file levelFile) ([]recompute.Change, error) {
	bar := &progress{what: "recomputing"}
	defer bar.clear()
	c.opts.Rules, c.opts.Legend, c.opts.Progress = c.rules.over(file.Rules), c.input.newMeanings(cmd), bar.show
	c.opts.Game = cmp.Or(c.input.layout.Game, file.Game)
	switch {
	case !file.IsOurs() && givenByHand(cmd, "game") && file.hasOtherRules(c.opts.Game):
		return nil, fmt.Errorf("--game changes the rules of a collection, and %s is none; %s", file.name, importInstead)
	case !file.IsOurs():
		return c.recomputeGame(cmd, file)
	case !c.dryRun:
		return recompute.File(cmd.Context(), fileAt(cmd, file.name), c.opts)
	}
	pool, err := loadCollection(file.name)
	if err != nil {
		return nil, err
	}
	return recompute.Collection(cmd.Context(), pool, c.opts)
}

func (c *recomputeCommand) recomputeGame(cmd *cobra.Command, file levelFile) ([]recompute.Change, error) {
	target := recompute.GameFile{Path: file.name, Layout: c.input.layout, DryRun: c.dryRun}
	changes, err := target.Recompute(cmd.Context(), c.opts)
	if errors.Is(err, format.ErrNoPlaceForPar) {
		return nil, fmt.Errorf("%w; %s", err, importInstead)
	}
	isNew := func(change recompute.Change) bool { return change.Outcome() == recompute.Proven }
	if c.input.layout.ParKey == "" && file.Game == nil && !file.claimsPars() && slices.ContainsFunc(changes, isNew) {
		c.remarks = append(c.remarks,
			plain(file.name)+": found no par, so each is a new one (if the game has its own, --par-key names the key)")
	}
	isGiven := func(name string) bool { return givenByHand(cmd, name) }
	if !c.opts.Rules.Equal(file.Rules) && slices.ContainsFunc(ruleFlagNames, isGiven) {
		c.remarks = append(c.remarks,
			fmt.Sprintf("%s has no place for the rules (%s): give verify the same flags",
				plain(file.name), c.opts.Rules))
	}
	return changes, err
}

var ruleFlagNames = []string{"metric", "chain", "pull", "slide", "spare-crates"}

// recomputeLine is one line of "recompute --json".
type recomputeLine struct {
	File    string        `json:"file,omitempty"`
	Index   int           `json:"index"`
	ID      string        `json:"id,omitempty"`
	Title   string        `json:"title,omitempty"`
	Status  solver.Status `json:"status"`
	Change  string        `json:"change"`
	OldPar  *int          `json:"oldPar"`
	Par     *int          `json:"par"`
	Best    int           `json:"best,omitempty"`
	AtLeast int           `json:"atLeast,omitempty"`
	Error   string        `json:"error,omitempty"`
	// Unneeded names the rules that the level no longer needs.
	Unneeded []motif.Motif `json:"unneeded,omitempty"`
}

// report prints the counts, and fails if a level that isn't rejected has no proof.
func (c *recomputeCommand) report(cmd *cobra.Command, changes []recompute.Change) error {
	count, unproven, unneeding := map[string]int{}, 0, 0
	for _, change := range changes {
		count[change.Outcome()]++
		if len(change.Unneeded) > 0 {
			unneeding++
		}
		settles := change.Result.Status == solver.Solved || change.Result.Status == solver.Solvable && c.opts.Bounds
		if change.Result.Status == solver.Solvable && change.Remark != "" &&
			!withinBounds(*change.Level.Par, change.Result) {
			settles = false // a game's file keeps that false par
		}
		if !settles && change.Level.Status != record.Rejected {
			unproven++
		}
	}
	if !c.asJSON {
		totals := fmt.Sprintf("%s (%s): %s", counted(len(changes), "level"),
			record.RulesInWords(c.opts.Game, c.opts.Rules), changesInWords(count))
		if unneeding > 0 {
			totals += fmt.Sprintf("; %d no longer in need of a rule", unneeding)
		}
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), totals); err != nil {
			return err
		}
	}
	for _, remark := range c.remarks {
		cmd.PrintErrln(remark)
	}
	if c.dryRun {
		cmd.PrintErrln("This was a dry run: nothing was written.")
	}
	if unproven > 0 && count[string(solver.OverBudget)]+count[string(solver.Solvable)] > 0 {
		advice := overBudgetAdvice(nil, solver.Options{Bounds: c.opts.Bounds})
		return fellShort("%s left without a proof; %s", counted(unproven, "level"), advice)
	}
	if unproven > 0 {
		return fellShort("%s left without a proof", counted(unproven, "level"))
	}
	return nil
}

func withinBounds(par int, found solver.Result) bool {
	return found.AtLeast <= par && par <= found.Best
}

func changesInWords(count map[string]int) string {
	words := fmt.Sprintf("%d unchanged, %d shorter, %d longer, %d now unsolvable, %d now over budget",
		count[recompute.Unchanged], count[recompute.Shorter], count[recompute.Longer],
		count[string(solver.Unsolvable)], count[string(solver.OverBudget)])
	if count[recompute.Proven] > 0 {
		words += fmt.Sprintf(", %d newly proven", count[recompute.Proven])
	}
	if count[string(solver.Solvable)] > 0 {
		words += fmt.Sprintf(", %d solvable with no par", count[string(solver.Solvable)])
	}
	if count[string(solver.Invalid)] > 0 {
		words += fmt.Sprintf(", %d invalid", count[string(solver.Invalid)])
	}
	return words
}

func (c *recomputeCommand) print(w io.Writer, file levelFile, change recompute.Change) error {
	l, found := change.Level, change.Result
	if len(file.Levels) > 0 {
		l.File = file.Levels[0].File
	}
	if change.Remark != "" {
		c.remarks = append(c.remarks, file.where(l)+": "+change.Remark)
	}
	line := recomputeLine{
		File: l.File, Index: l.Index, ID: l.ID, Title: l.Title, Status: found.Status, Change: change.Outcome(),
		OldPar: l.Par, Par: provenPar(found), Best: found.Best, AtLeast: found.AtLeast, Unneeded: change.Unneeded,
	}
	if l.Err != nil {
		line.Error = l.Err.Error()
	}
	if c.asJSON {
		return printJSON(w, line)
	}
	if line.Change == recompute.Unchanged && len(line.Unneeded) == 0 {
		return nil
	}
	remark := strings.TrimSuffix(line.Change+": "+line.Error, ": ")
	if found.Status == solver.Solvable {
		remark = boundsInWords(c.opts.Rules.Metric, found.Best, found.AtLeast)
	}
	if len(line.Unneeded) > 0 {
		remark += ", no longer needs " + namesOf(line.Unneeded)
	}
	if l.Status == record.Accepted || l.Status == record.Rejected {
		remark += ", " + string(l.Status)
	}
	_, err := fmt.Fprintf(w, "%s: par %s -> %s (%s)\n",
		levelLabel(l), parInWords(line.OldPar), parInWords(line.Par), plain(remark))
	return err
}

func parInWords(par *int) string {
	if par == nil {
		return "none"
	}
	return strconv.Itoa(*par)
}

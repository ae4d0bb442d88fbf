package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/solver"
)

type recomputeCommand struct {
	input          input
	rules          ruleFlags
	opts           curate.Options
	path           string
	dryRun, asJSON bool
	remarks        []string // for after the report
}

func newRecomputeCommand() *cobra.Command {
	var c recomputeCommand
	cmd := &cobra.Command{
		Use:   "recompute [FILE]",
		Short: "Write true pars and solutions, under new rules if given",
		Long: `Prove every level again, and write its par, solution and measures, and the rules.

FILE is a collection or a game's own JSON; without it, the collection is used.
No level, verdict or note is removed, and an accepted level whose par changes is
marked for a second look. The exit code is 1 if a level that isn't rejected is
left without a proof.`,
		Example: "  cratemill recompute --pull --dry-run\n  cratemill recompute --metric pushes\n  cratemill recompute game/levels.json",
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "give the same report, and write nothing")
	c.input.addTo(cmd)
	c.rules.addTo(cmd)
	addWorkersFlag(cmd, &c.opts.Workers)
	addBudgetFlag(cmd, &c.opts.Budget)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *recomputeCommand) run(cmd *cobra.Command, args []string) error {
	path, err := fileOrCollection(cmd, args, c.path)
	if err != nil {
		return err
	}
	bar := &progress{what: "recomputing"}
	c.opts.Progress = bar.show
	changes, err := c.recompute(cmd, path)
	bar.clear()
	if err != nil {
		return err
	}
	return c.report(cmd, changes)
}

func (c *recomputeCommand) recompute(cmd *cobra.Command, path string) ([]curate.Change, error) {
	if !beginsAsCollection(path) {
		file, err := c.input.read(cmd, path)
		if err != nil {
			return nil, err
		}
		if !file.ours() || path == "-" {
			return c.recomputeGame(cmd, file)
		}
	}
	collection, err := loadCollection(path)
	if err != nil {
		return nil, err
	}
	c.opts.Rules = c.rules.over(collection.Rules)
	if c.dryRun {
		return collection.Recompute(cmd.Context(), c.opts)
	}
	return curate.Recompute(cmd.Context(), path, c.opts)
}

// recomputeLine is one line of "recompute --json".
type recomputeLine struct {
	Index  int           `json:"index"`
	ID     string        `json:"id,omitempty"`
	Title  string        `json:"title,omitempty"`
	Status solver.Status `json:"status"`
	Change string        `json:"change"`
	OldPar *int          `json:"oldPar"`
	Par    *int          `json:"par"`
	Error  string        `json:"error,omitempty"`
}

// report prints the changes, and fails if a level that isn't rejected has no proof.
func (c *recomputeCommand) report(cmd *cobra.Command, changes []curate.Change) error {
	count, unproven := map[string]int{}, 0
	for _, change := range changes {
		count[change.Outcome()]++
		if change.Result.Status != solver.Solved && change.Level.Status != string(curate.Rejected) {
			unproven++
		}
		if err := c.print(cmd.OutOrStdout(), change); err != nil {
			return err
		}
	}
	if !c.asJSON {
		totals := fmt.Sprintf("%s (%s): %s", counted(len(changes), "level"), c.opts.Rules, changesInWords(count))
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
	if unproven > 0 {
		return fellShort("%s left without a proof", counted(unproven, "level"))
	}
	return nil
}

func changesInWords(count map[string]int) string {
	words := fmt.Sprintf("%d unchanged, %d shorter, %d longer, %d now unsolvable, %d now over budget",
		count["unchanged"], count["shorter"], count["longer"], count["unsolvable"], count["over-budget"])
	if count["proven"] > 0 {
		words += fmt.Sprintf(", %d newly proven", count["proven"])
	}
	if count["invalid"] > 0 {
		words += fmt.Sprintf(", %d invalid", count["invalid"])
	}
	return words
}

func (c *recomputeCommand) print(w io.Writer, change curate.Change) error {
	l := change.Level
	line := recomputeLine{l.Index, l.ID, l.Title, change.Result.Status, change.Outcome(), l.Par, provenPar(change.Result), ""}
	if l.Err != nil {
		line.Error = l.Err.Error()
	}
	if c.asJSON {
		return printJSON(w, line)
	}
	if line.Change == "unchanged" {
		return nil
	}
	remark := strings.TrimSuffix(line.Change+": "+line.Error, ": ")
	if l.Status == string(curate.Accepted) || l.Status == string(curate.Rejected) {
		remark += ", " + l.Status
	}
	_, err := fmt.Fprintf(w, "%s: par %s -> %s (%s)\n", levelName(l), parInWords(line.OldPar), parInWords(line.Par), plain(remark))
	return err
}

func parInWords(par *int) string {
	if par == nil {
		return "none"
	}
	return strconv.Itoa(*par)
}

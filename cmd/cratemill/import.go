package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
)

type importCommand struct {
	input  input
	rules  ruleFlags
	opts   curate.Options
	path   string
	asJSON bool
	files  []levelFile
}

func newImportCommand() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Prove the levels of other files, and add them to the collection",
		Long: `Prove and measure the levels in each FILE, and add the new ones to the collection.

FILE is any known format, or - for standard input. Another collection keeps its
ids, verdicts and notes, and shards are merged into one run. The exit code is 1
if a level was invalid, unsolvable or over budget.`,
		Example: "  cratemill import pack.xsb more.slc\n  cratemill import shards/*.json --levels merged.json",
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.input.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	addWorkersFlag(cmd, &c.opts.Workers)
	addBudgetFlag(cmd, &c.opts.Budget)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *importCommand) run(cmd *cobra.Command, args []string) error {
	sources, err := c.readSources(cmd, args)
	if err != nil {
		return err
	}
	if err := c.settleRules(cmd); err != nil {
		return err
	}
	bar := &progress{what: "importing"}
	c.opts.Progress = bar.showUnsaved
	report, err := curate.Import(cmd.Context(), c.path, sources, c.opts)
	bar.clear()
	if err != nil && report.Levels == nil {
		return err
	}
	for _, warning := range report.Warnings {
		cmd.PrintErrln("warning:", plain(warning))
	}
	if shortfall := c.report(cmd.OutOrStdout(), report.Levels); err == nil {
		return shortfall
	}
	return err
}

func (c *importCommand) readSources(cmd *cobra.Command, paths []string) (sources []curate.Source, err error) {
	if len(paths) == 0 {
		return nil, errors.New("import takes one FILE or more (or - for standard input)\nSee 'cratemill import --help'")
	}
	for _, path := range paths {
		file, runs, err := c.input.readWhole(cmd, path)
		if err != nil {
			return nil, err
		}
		if c.input.pick != "" {
			runs = nil // one level is not the run
		}
		c.files, sources = append(c.files, file), append(sources, curate.Source{Name: file.name, Pack: file.Pack, Runs: runs})
	}
	return sources, nil
}

// settleRules takes the collection's rules. A new collection has those of the first file that states any.
func (c *importCommand) settleRules(cmd *cobra.Command) error {
	first := c.files[max(slices.IndexFunc(c.files, levelFile.ours), 0)]
	collection, err := loadOrStart(c.path, first.Rules)
	if err != nil {
		return err
	}
	c.opts.Rules = c.rules.over(collection.Rules)
	for _, file := range c.files {
		if file.ours() && !file.Rules.Equal(c.opts.Rules) {
			cmd.PrintErrf("warning: %s has other rules (%s), so its levels are proven under the collection's (%s)\n",
				plain(file.name), file.Rules, c.opts.Rules)
		}
	}
	return nil
}

func (c *importCommand) report(w io.Writer, levels []curate.Intake) error {
	count := map[string]int{}
	for _, in := range levels {
		count[in.Outcome]++
		if err := c.print(w, in); err != nil {
			return err
		}
	}
	if !c.asJSON {
		totals := fmt.Sprintf("Added %d of %s to %s", count["added"], counted(len(levels), "level"), plain(c.path))
		for _, outcome := range []string{"updated", "duplicate", "already-solved", "unsolvable", "over-budget", "invalid"} {
			if count[outcome] > 0 {
				totals += fmt.Sprintf(", %d %s", count[outcome], outcomeInWords(outcome))
			}
		}
		if _, err := fmt.Fprintln(w, totals+"."); err != nil {
			return err
		}
	}
	if short := count["invalid"] + count["unsolvable"] + count["over-budget"]; short > 0 {
		return fellShort("%s left out as invalid or unproven", counted(short, "level"))
	}
	return nil
}

func outcomeInWords(outcome string) string { return strings.ReplaceAll(outcome, "-", " ") }

// importLine is one line of "import --json".
type importLine struct {
	File      string   `json:"file"`
	Index     int      `json:"index"`
	Title     string   `json:"title,omitempty"`
	Outcome   string   `json:"outcome"`
	ID        string   `json:"id,omitempty"`
	Par       *int     `json:"par,omitempty"`
	Error     string   `json:"error,omitempty"`
	Remarks   []string `json:"remarks,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
}

func (c *importCommand) print(w io.Writer, in curate.Intake) error {
	file, l := c.files[in.Source], in.Level
	if c.asJSON {
		line := importLine{file.name, l.Index, l.Title, in.Outcome, in.ID, in.Par, "", in.Remarks, in.Conflicts}
		if l.Err != nil {
			line.Error = l.Err.Error()
		}
		return printJSON(w, line)
	}
	if l.Err != nil {
		_, err := fmt.Fprintln(w, file.whyInvalid(l), "(invalid)")
		return err
	}
	for _, remark := range remarksOn(in) {
		if _, err := fmt.Fprintf(w, "%s: %s\n", file.where(l), plain(remark)); err != nil {
			return err
		}
	}
	return nil
}

func remarksOn(in curate.Intake) (remarks []string) {
	switch in.Outcome {
	case "added":
	case "updated":
		remarks = append(remarks, "updated "+in.ID)
	case "duplicate":
		remarks = append(remarks, "duplicate of "+in.ID)
	default:
		remarks = append(remarks, outcomeInWords(in.Outcome))
	}
	for _, conflict := range in.Conflicts {
		remarks = append(remarks, "conflict: "+conflict)
	}
	return append(remarks, in.Remarks...)
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/importer"
	"cratemill/internal/playtest"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

type importCommand struct {
	input  input
	rules  ruleFlags
	game   gameFlag
	opts   prove.Options
	path   string
	asJSON bool
	files  []levelFile
	// pool is the collection, or nil if it is yet to be made.
	pool *collection.Collection
}

func newImportCommand() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Prove the levels of other files, and add them to the collection",
		Long: `Prove and measure the levels in each FILE, and add the new ones to the collection.

FILE is any known format, a folder, or - for standard input. Another collection
keeps its ids, verdicts and notes, and shards are merged into one run. The results
of a playtest are replayed, and recorded with their levels. The exit code is 1 if a
level was invalid, unsolvable or over budget.`,
		Example: "  cratemill import pack.xsb more.slc\n  cratemill import shards/*.json --levels merged.json",
		Args:    someFiles,
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.input.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	c.game.addTo(cmd)
	addWorkersFlag(cmd, &c.opts.Workers)
	addBudgetFlag(cmd, &c.opts.Budget)
	addBoundsFlag(cmd, &c.opts.Bounds)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *importCommand) run(cmd *cobra.Command, args []string) error {
	type results struct {
		name string
		text []byte
	}
	var playtests []results
	c.input.intercept = func(name string, text []byte) bool {
		if !playtest.Recognize(text) {
			return false
		}
		playtests = append(playtests, results{name, text})
		return true
	}
	if err := c.findGame(cmd); err != nil {
		return err
	}
	sources, err := c.readSources(cmd, args)
	if err != nil {
		return err
	}
	if len(sources) > 0 {
		err = c.importLevels(cmd, sources)
	}
	// One tester's broken results don't keep out another's.
	for _, p := range playtests {
		if cmd.Context().Err() == nil {
			err = worseFirst(err, importPlaytests(cmd, c.path, p.name, p.text, c.asJSON))
		}
	}
	return err
}

// worseFirst joins two errors so that the exit code is that of the worse.
func worseFirst(a, b error) error {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if errors.As(a, new(shortfall)) {
		a, b = b, a
	}
	return fmt.Errorf("%w\n%s", a, b.Error())
}

func (c *importCommand) importLevels(cmd *cobra.Command, sources []importer.Source) error {
	c.chooseRules(cmd)
	bar := &progress{what: "importing"}
	c.opts.Progress = bar.showUnsaved
	report, err := importer.Import(cmd.Context(), fileAt(cmd, c.path), sources, c.opts)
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

// readSources reads each path by itself, so that --level picks one level of each.
func (c *importCommand) readSources(cmd *cobra.Command, paths []string) (sources []importer.Source, err error) {
	for _, path := range paths {
		files, err := c.input.readFiles(cmd, []string{path})
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			c.files, sources = append(c.files, file), append(sources, importer.Source{Name: file.name, Pack: file.Pack})
		}
	}
	return sources, nil
}

// findGame has files read in the symbols of the game that they are to join, if that has rules of its own.
func (c *importCommand) findGame(cmd *cobra.Command) (err error) {
	c.pool, err = loadOrStart(c.path, nil)
	if err != nil {
		return err
	}
	c.input.layout.Game, err = c.game.over(cmd, cmp.Or(c.pool, collection.New()).Game)
	return err
}

// chooseRules takes the collection's rules. A new collection has those of the first file that states any.
func (c *importCommand) chooseRules(cmd *cobra.Command) {
	pool := cmp.Or(c.pool, c.rulesOfFiles())
	c.opts.Game, c.opts.Rules = cmp.Or(c.input.layout.Game, pool.Game), c.rules.over(pool.Rules)
	for _, file := range c.files {
		otherGame := c.opts.Game != nil && file.Game != nil && record.GameID(file.Game) != record.GameID(c.opts.Game)
		if otherGame || file.IsOurs() && !file.Rules.Equal(c.opts.Rules) {
			theirs, ours := record.RulesInWords(file.Game, file.Rules), record.RulesInWords(c.opts.Game, c.opts.Rules)
			if theirs == ours {
				theirs = "another version of the game"
			}
			cmd.PrintErrf("warning: %s has other rules (%s), so its levels are proven under the collection's (%s)\n",
				plain(file.name), plain(theirs), plain(ours))
		}
	}
}

// rulesOfFiles returns an empty collection with the rules of the files. A PuzzleScript game that is only Sokoban gives
// one of Sokoban, which every format can hold.
func (c *importCommand) rulesOfFiles() *collection.Collection {
	first := c.files[max(slices.IndexFunc(c.files, levelFile.IsOurs), 0)]
	empty := &collection.Collection{Game: first.Game, Rules: first.Rules}
	if first.Game == nil || first.IsOurs() {
		return empty
	}
	for _, l := range first.Levels {
		if _, rules, isSokoban := level.Sokoban(l.Puzzle); isSokoban {
			empty.Game, empty.Rules = nil, rules
		} else if l.Err == nil {
			return &collection.Collection{Game: first.Game}
		}
	}
	return empty
}

func (c *importCommand) report(w io.Writer, levels []importer.Intake) error {
	count := map[string]int{}
	var overBudget *level.Board
	for _, in := range levels {
		count[in.Outcome]++
		if in.Outcome == string(solver.OverBudget) {
			overBudget = in.Level.Board()
		}
		if err := c.print(w, in); err != nil {
			return err
		}
	}
	if !c.asJSON {
		totals := fmt.Sprintf("Added %d of %s to %s",
			count[importer.Added], counted(len(levels), "level"), plain(c.path))
		for _, outcome := range []string{
			importer.Updated, importer.Duplicate, importer.AlreadySolved,
			string(solver.Unsolvable), string(solver.OverBudget), string(solver.Invalid),
		} {
			if count[outcome] > 0 {
				totals += fmt.Sprintf(", %d %s", count[outcome], outcomeInWords(outcome))
			}
		}
		if _, err := fmt.Fprintln(w, totals+"."); err != nil {
			return err
		}
	}
	short := count[string(solver.Invalid)] + count[string(solver.Unsolvable)] + count[string(solver.OverBudget)]
	switch {
	case count[string(solver.OverBudget)] > 0:
		advice := overBudgetAdvice(overBudget, solver.Options{Rules: c.opts.Rules, Bounds: c.opts.Bounds})
		return fellShort("%s left out as invalid or unproven; %s", counted(short, "level"), advice)
	case short > 0:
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
	Best      int      `json:"best,omitempty"`
	AtLeast   int      `json:"atLeast,omitempty"`
	Error     string   `json:"error,omitempty"`
	Remarks   []string `json:"remarks,omitempty"`
	Conflicts []string `json:"conflicts,omitempty"`
}

func (c *importCommand) print(w io.Writer, in importer.Intake) error {
	file, l := c.files[in.Source], in.Level
	if c.asJSON {
		line := importLine{file.name, l.Index, l.Title, in.Outcome, in.ID, in.Par, in.Best, in.AtLeast, "",
			in.Remarks, in.Conflicts}
		if l.Err != nil {
			line.Error = l.Err.Error()
		}
		return printJSON(w, line)
	}
	if l.Err != nil {
		_, err := fmt.Fprintln(w, file.whyInvalid(l), "(invalid)")
		return err
	}
	for _, remark := range c.remarksOn(in) {
		if _, err := fmt.Fprintf(w, "%s: %s\n", file.where(l), plain(remark)); err != nil {
			return err
		}
	}
	return nil
}

func (c *importCommand) remarksOn(in importer.Intake) (remarks []string) {
	switch in.Outcome {
	case importer.Added:
		if in.Best > 0 {
			remarks = append(remarks, "added with no par: "+boundsInWords(c.opts.Rules.Metric, in.Best, in.AtLeast))
		}
	case importer.Updated:
		remarks = append(remarks, "updated "+in.ID)
	case importer.Duplicate:
		remarks = append(remarks, "duplicate of "+in.ID)
	default:
		remarks = append(remarks, outcomeInWords(in.Outcome))
	}
	for _, conflict := range in.Conflicts {
		remarks = append(remarks, "conflict: "+conflict)
	}
	return append(remarks, in.Remarks...)
}

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/export"
	"cratemill/internal/record"
)

type exportCommand struct {
	export.Options
	path, formatName, out string
	pick                  string
	force                 bool
}

func exportFormats() (names []string) {
	for _, f := range export.Formats {
		names = append(names, f.Name)
	}
	return names
}

func newExportCommand() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the accepted levels for a game, a tester, a spreadsheet or the eye",
		Long: `Write the collection's accepted levels in another format. If it has a running
order, those of that order are written, world by world. The formats are
` + strings.Join(exportFormats(), ", ") + `.

Every level is proven again on the way out. One with no par or a stale one, or
with a tile that the format can't hold, is named and left out, and the exit
code is then 1.

--out replaces a file only if it is unchanged since cratemill wrote it, or with
--force. It never replaces a collection.`,
		Example: `  cratemill export --out pack.xsb
  cratemill export --format json --board-key map --out game/levels.json
  cratemill export --format puzzlescript --title "First crates" --out game.txt
  cratemill export --format tmx --out maps
  cratemill export --status pending --out playtest.html
  cratemill export --level 3 --out solution.gif`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("export takes no argument such as %q: "+
					"--levels names the collection to read, and --out the file to write", args[0])
			}
			return nil
		},
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.formatName, "format", "", "the `FORMAT` to write (default the extension of --out, or xsb)")
	completion := cobra.FixedCompletions(exportFormats(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("format", completion) // the flag exists
	flags.StringVar(&c.out, "out", "", "write to this `PATH`, a folder for tmx (default standard output)")
	flags.BoolVar(&c.force, "force", false, "replace a file at --out that has changed since cratemill wrote it")
	(*statusFlag)(&c.Statuses).addTo(cmd, "accepted")
	flags.BoolVar(&c.Unplaced, "unplaced", false,
		"also the levels that are not in the running order, after those that are")
	flags.StringVar(&c.pick, "level", "",
		"only the level with this `POSITION` (from 1), id or title, whatever its status")
	flags.StringVar(&c.Title, "title", "", "the pack's `TITLE`")
	flags.StringVar(&c.Author, "author", "", "the `NAME` to credit for levels that have no author")
	flags.BoolVar(&c.Layout.Cells, "cells", false, "write each row as an array in json and js, and with commas in xsb")
	flags.BoolVar(&c.Layout.Solutions, "solutions", false, "in json and js, write each level's solution too")
	addPositiveFlag(cmd, &c.Columns, "columns", "levels across a png (default to suit a screen)")
	addLayoutFlags(cmd, &c.Layout)
	addLevelsFlag(cmd, &c.path)
	addWorkersFlag(cmd, &c.Proof.Workers)
	addBudgetFlag(cmd, &c.Proof.Budget)
	addBoundsFlag(cmd, &c.Proof.Bounds)
	return cmd
}

func (c *exportCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.settleFormat(cmd); err != nil {
		return err
	}
	pool, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	if err := c.checkDestination(); err != nil {
		return err
	}
	if err := c.settlePosition(pool); err != nil {
		return err
	}
	bar := &progress{what: "proving"}
	c.Proof.Progress = bar.show
	made, err := export.Make(cmd.Context(), pool, c.Options)
	bar.clear()
	if err != nil {
		return c.explain(err)
	}
	c.printRemarks(cmd, made)
	if made.Count > 0 {
		if err := c.save(cmd, made); err != nil {
			return err
		}
	}
	return shortfallOf(made)
}

// formatFlags are the flags that only some formats take.
var formatFlags = []struct{ flags, formats string }{
	{"levels-key board-key par-key title-key solutions", "json js"},
	{"cells", "json js xsb"},
	{"legend", "json js xsb tmx"},
	{"columns", "png"},
}

func (c *exportCommand) settleFormat(cmd *cobra.Command) error {
	name := strings.ToLower(c.formatName)
	if name == "" {
		name = formatByExtension(cmd, c.out)
	}
	var known bool
	c.Format, known = export.Named(name)
	if !known {
		return fmt.Errorf("--format is one of %s, not %q", strings.Join(exportFormats(), ", "), name)
	}
	for _, rule := range formatFlags {
		formats := strings.Fields(rule.formats)
		for flag := range strings.FieldsSeq(rule.flags) {
			if givenByHand(cmd, flag) && !slices.Contains(formats, name) {
				return fmt.Errorf("--%s is for --format %s, not %s", flag, strings.Join(formats, " or "), name)
			}
		}
	}
	return nil
}

func formatByExtension(cmd *cobra.Command, out string) string {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(out), "."))
	if f, ok := export.ByExtension(extension); ok {
		return f.Name
	}
	if extension != "" {
		cmd.PrintErrf("warning: the extension .%s names no one format, so %s is written as XSB; "+
			"--format picks another\n",
			plain(extension), plain(out))
	}
	return "xsb"
}

// settlePosition finds the level that --level names.
func (c *exportCommand) settlePosition(pool *collection.Collection) error {
	if c.pick == "" || len(pool.Levels) == 0 {
		return nil
	}
	names := &record.Pack{Levels: make([]record.Level, len(pool.Levels))}
	for i, l := range pool.Levels {
		names.Levels[i] = record.Level{Index: i + 1, ID: l.ID, Title: l.Title}
	}
	picked, err := narrowed([]levelFile{{name: c.path, Pack: names}}, c.pick)
	if err == nil {
		c.Position = picked.Levels[0].Index
	}
	return err
}

// explain adds the flag that would help.
func (c *exportCommand) explain(err error) error {
	none, isNone := errors.AsType[*export.NoneError](err)
	switch {
	case errors.Is(err, export.ErrSeveral):
		return fmt.Errorf("%w: pick it with --level", err)
	case !isNone:
		return err
	case none.Unplaced:
		return fellShort("%s has %v: --unplaced exports the others", c.path, none)
	case none.Other == "":
		return fellShort("%s has %v", c.path, none)
	case c.pick != "":
		return fellShort("that level is %s: leave out --status to export it", none.Other)
	}
	return fellShort("%s has %v: --status %s or --status all exports others", c.path, none, none.Other)
}

func (c *exportCommand) printRemarks(cmd *cobra.Command, made export.Result) {
	for _, out := range made.LeftOut {
		advice := ""
		if !out.Unfit && out.Level.Best > 0 && !c.Proof.Bounds {
			advice = " (--bounds exports it with its bounds)"
		}
		cmd.PrintErrf("%s: left out: %s%s\n", levelFile{name: c.path}.where(out.Level), plain(out.Why), advice)
	}
	for _, warning := range made.Warnings {
		cmd.PrintErrln("warning:", plain(warning))
	}
	if made.WithoutPlace > 0 {
		cmd.PrintErrf("note: --unplaced would add %s from outside the running order\n",
			counted(made.WithoutPlace, "level"))
	}
}

func shortfallOf(made export.Result) error {
	chosen, unfit := counted(made.Count+len(made.LeftOut), "level"), 0
	for _, out := range made.LeftOut {
		if out.Unfit {
			unfit++
		}
	}
	var reasons []string
	if unfit > 0 {
		reasons = append(reasons, fmt.Sprintf("%d of %s for a tile that can't be written", unfit, chosen))
	}
	if unproven := len(made.LeftOut) - unfit; unproven > 0 {
		reasons = append(reasons,
			fmt.Sprintf("%d of %s for want of a true par: see 'cratemill recompute'", unproven, chosen))
	}
	if reasons == nil {
		return nil
	}
	return fellShort("left out %s", strings.Join(reasons, ", and "))
}

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/gate"
	"cratemill/internal/playpage"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level/format"
)

var exportFormats = []string{"xsb", "sok", "slc", "boxoban", "json", "js", "puzzlescript", "tmx", "html", "csv", "png", "gif"}

type exportCommand struct {
	path, format, out string
	pick              string
	statuses          statusFlag
	title, author     string
	columns           int
	force             bool
	layout            format.Layout
	proof             prove.Options
}

func newExportCommand() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the accepted levels for a game, a tester, a spreadsheet or the eye",
		Long: `Write the collection's accepted levels in another format, in the collection's order.
The formats are ` + strings.Join(exportFormats, ", ") + `.

Every level is proven again on the way out. One with no par or a stale one, or
with a tile that the format can't hold, is named and left out, and the exit
code is then 1.

--out replaces an earlier export. It never replaces a collection, and replaces
a game's own file or a pack of other levels only with --force.`,
		Example: `  cratemill export --out pack.xsb
  cratemill export --format json --board-key map --out game/levels.json
  cratemill export --format puzzlescript --title "First crates" --out game.txt
  cratemill export --format tmx --out maps
  cratemill export --status pending --out playtest.html
  cratemill export --level 3 --out solution.gif`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("export takes no argument such as %q: --levels names the collection to read, and --out the file to write", args[0])
			}
			return nil
		},
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.format, "format", "", "the `FORMAT` to write (default the extension of --out, or xsb)")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(exportFormats, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	flags.StringVar(&c.out, "out", "", "write to this `PATH`, a folder for tmx (default standard output)")
	flags.BoolVar(&c.force, "force", false, "replace a hand-kept file at --out, and lose whatever else it holds")
	c.statuses.addTo(cmd, "accepted")
	flags.StringVar(&c.pick, "level", "", "only the level with this `POSITION` (from 1), id or title, whatever its status")
	flags.StringVar(&c.title, "title", "", "the pack's `TITLE`")
	flags.StringVar(&c.author, "author", "", "the `NAME` to credit for levels that have no author")
	flags.BoolVar(&c.layout.Cells, "cells", false, "write each row as an array in json and js, and with commas in xsb")
	flags.BoolVar(&c.layout.Solutions, "solutions", false, "in json and js, write each level's solution too")
	addPositiveFlag(cmd, &c.columns, "columns", "levels across a png (default to suit a screen)")
	addLayoutFlags(cmd, &c.layout)
	addLevelsFlag(cmd, &c.path)
	addWorkersFlag(cmd, &c.proof.Workers)
	addBudgetFlag(cmd, &c.proof.Budget)
	addBoundsFlag(cmd, &c.proof.Bounds)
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
	all := pool.Pack().Levels
	if err := c.checkDestination(all); err != nil {
		return err
	}
	file := levelFile{name: c.path, Pack: &format.Pack{
		Format: format.Format(c.format), Title: c.title, Author: c.author, Rules: pool.Rules, Levels: slices.Clone(all),
	}}
	if file, err = c.choose(file); err != nil {
		return err
	}
	chosen := len(file.Levels)
	if file.Levels, err = c.fitting(cmd, file); err != nil {
		return err
	}
	fit := len(file.Levels)
	if file.Levels, err = c.proven(cmd, file); err != nil {
		return err
	}
	if len(file.Levels) > 0 {
		if err := c.write(cmd, file.Pack, pool, all); err != nil {
			return err
		}
	}
	var reasons []string
	if fit < chosen {
		reasons = append(reasons, fmt.Sprintf("%d of %s for a tile that can't be written", chosen-fit, counted(chosen, "level")))
	}
	if lost := fit - len(file.Levels); lost > 0 {
		reasons = append(reasons, fmt.Sprintf("%d of %s for want of a true par: see 'cratemill recompute'", lost, counted(chosen, "level")))
	}
	if reasons != nil {
		return fellShort("left out %s", strings.Join(reasons, ", and "))
	}
	return nil
}

// formatFlags are the flags that only some formats take.
var formatFlags = []struct{ flags, formats string }{
	{"levels-key board-key par-key title-key solutions", "json js"},
	{"cells", "json js xsb"},
	{"legend", "json js xsb tmx"},
	{"columns", "png"},
}

func (c *exportCommand) settleFormat(cmd *cobra.Command) error {
	if c.format = strings.ToLower(cmp.Or(c.format, c.formatByExtension(cmd))); !slices.Contains(exportFormats, c.format) {
		return fmt.Errorf("--format is one of %s, not %q", strings.Join(exportFormats, ", "), c.format)
	}
	for _, rule := range formatFlags {
		formats := strings.Fields(rule.formats)
		for name := range strings.FieldsSeq(rule.flags) {
			if givenByHand(cmd, name) && !slices.Contains(formats, c.format) {
				return fmt.Errorf("--%s is for --format %s, not %s", name, strings.Join(formats, " or "), c.format)
			}
		}
	}
	return nil
}

// choose narrows the file to the levels that --level and --status ask for.
func (c *exportCommand) choose(file levelFile) (_ levelFile, err error) {
	if len(file.Levels) == 0 {
		return file, fellShort("%s has no levels to export", file.name)
	}
	if c.pick != "" {
		if file, err = narrowed([]levelFile{file}, c.pick); err != nil {
			return file, err
		}
	}
	other := file.Levels[0].Status
	if c.statuses == nil && c.pick == "" {
		c.statuses = statusFlag{record.Accepted}
	}
	file.Levels = slices.DeleteFunc(file.Levels, func(l format.Level) bool {
		return c.statuses != nil && !slices.Contains(c.statuses, record.Status(l.Status))
	})
	switch {
	case len(file.Levels) == 0 && c.pick != "":
		err = fellShort("that level is %s: leave out --status to export it", other)
	case len(file.Levels) == 0:
		err = fellShort("%s has no %s levels: --status %s or --status all exports others", file.name, c.statuses[0], other)
	case len(file.Levels) > 1 && c.format == "gif":
		err = fmt.Errorf("a gif shows one level, not %d: pick it with --level", len(file.Levels))
	case len(file.Levels) > 1 && c.toOneMap():
		err = fmt.Errorf("a map holds one level, not %d: pick it with --level, or give --format tmx a folder as --out", len(file.Levels))
	}
	return file, err
}

// fitting returns the levels whose tiles can be written, and names the others. A legend that fits none is bad usage.
func (c *exportCommand) fitting(cmd *cobra.Command, file levelFile) (kept []format.Level, err error) {
	var leftOut []string
	for _, l := range file.Levels {
		var unfit error
		if l.Board() != nil { // or else the gate says why
			unfit = c.layout.CheckBoard(file.Format, l.Board())
		}
		if unfit == nil {
			kept = append(kept, l)
			continue
		}
		leftOut = append(leftOut, fmt.Sprintf("%s: left out: %s\n", file.where(l), plain(unfit.Error())))
		if err == nil && (format.Layout{}).CheckBoard(file.Format, l.Board()) == nil {
			err = fmt.Errorf("%s: %w", file.where(l), unfit)
		}
	}
	if kept == nil && err != nil {
		return nil, err
	}
	cmd.PrintErr(strings.Join(leftOut, ""))
	return kept, nil
}

// proven returns the levels that may ship, and names the others.
func (c *exportCommand) proven(cmd *cobra.Command, file levelFile) (kept []format.Level, err error) {
	bar := &progress{what: "proving"}
	bar.show(0, len(file.Levels))
	defer bar.clear()
	c.proof.Rules, c.proof.Progress = file.Rules, bar.show
	for found, err := range (gate.Gate{Options: c.proof}).Shippable(cmd.Context(), file.Levels) {
		if err != nil {
			return nil, err
		}
		if len(found.Faults) == 0 {
			kept = append(kept, found.Level)
			continue
		}
		advice := ""
		if found.Level.Best > 0 && !c.proof.Bounds {
			advice = " (--bounds exports it with its bounds)"
		}
		bar.clear()
		cmd.PrintErrf("%s: left out: %s%s\n", file.where(found.Level), plain(found.Faults[0].Message), advice)
	}
	return kept, nil
}

func (c *exportCommand) write(cmd *cobra.Command, pack *format.Pack, pool *collection.Collection, all []format.Level) (err error) {
	var out bytes.Buffer
	var warnings []string
	var maps map[string][]byte
	switch c.format {
	case "csv":
		err = writeReviewSheet(&out, pack, pool)
	case "png", "gif":
		err = c.draw(cmd.Context(), &out, pack, pool)
	case "html":
		err = playpage.Write(&out, pack)
	case "tmx":
		maps, warnings, err = c.layout.TiledFiles(pack)
	default:
		warnings, err = c.layout.Write(&out, pack)
	}
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", plain(warning))
	}
	switch {
	case err != nil:
	case c.toStdout():
		_, err = out.WriteTo(cmd.OutOrStdout())
		return err
	case maps != nil:
		err = c.saveMaps(cmd, maps, all)
	default:
		err = saveExport(c.out, out.Bytes())
	}
	if err == nil {
		cmd.PrintErrf("wrote %s to %s, as %s\n", counted(len(pack.Levels), "level"), plain(c.out), c.format)
	}
	return err
}

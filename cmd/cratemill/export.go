package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cratemill/curate"
	"cratemill/level/format"
)

var exportFormats = []string{"xsb", "sok", "slc", "boxoban", "json", "js", "csv", "png", "gif"}

type exportCommand struct {
	path, format, out string
	pick              string
	statuses          statusFlag
	title, author     string
	columns           int
	layout            format.Layout
	proof             curate.Options
}

func newExportCommand() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the accepted levels for a game, a spreadsheet or the eye",
		Long: `Write the collection's accepted levels in another format, in the collection's order.

Every level is proven again on the way out. One with no par or a stale one is
named and left out, and the exit code is then 1.`,
		Example: `  cratemill export --out pack.xsb
  cratemill export --format json --board-key map --out game/levels.json
  cratemill export --status pending --out queue.png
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
	flags.StringVar(&c.format, "format", "", "`"+strings.Join(exportFormats, "|")+"` (default the extension of --out, or xsb)")
	flags.StringVar(&c.out, "out", "", "write to this `PATH` (default standard output)")
	c.statuses.addTo(cmd, "accepted")
	flags.StringVar(&c.pick, "level", "", "only the level with this `POSITION` (from 1), id or title, whatever its status")
	flags.StringVar(&c.title, "title", "", "the pack's `TITLE`")
	flags.StringVar(&c.author, "author", "", "the `NAME` to credit for levels that have no author")
	flags.BoolVar(&c.layout.Cells, "cells", false, "in json and js, write each row as an array of cells")
	addPositiveFlag(cmd, &c.columns, "columns", "levels across a png (default to suit a screen)")
	addLayoutFlags(cmd, &c.layout)
	addLevelsFlag(cmd, &c.path)
	addWorkersFlag(cmd, &c.proof.Workers)
	addBudgetFlag(cmd, &c.proof.Budget)
	return cmd
}

func (c *exportCommand) run(cmd *cobra.Command, _ []string) error {
	if err := cmp.Or(c.settleFormat(cmd), c.checkDestination()); err != nil {
		return err
	}
	collection, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	file := levelFile{name: c.path, Pack: &format.Pack{Format: format.Format(c.format), Title: c.title, Author: c.author, Rules: collection.Rules}}
	file.Levels = collection.Entries()
	if err := c.choose(file); err != nil {
		return err
	}
	chosen := len(file.Levels)
	if file.Levels, err = c.proven(cmd, file); err != nil {
		return err
	}
	if len(file.Levels) > 0 {
		if err := c.write(cmd, file.Pack, collection); err != nil {
			return err
		}
	}
	if lost := chosen - len(file.Levels); lost > 0 {
		return fellShort("left out %d of %s for want of a true par: see 'cratemill recompute'", lost, counted(chosen, "level"))
	}
	return nil
}

func (c *exportCommand) settleFormat(cmd *cobra.Command) error {
	if c.format == "" {
		if c.format = strings.ToLower(strings.TrimPrefix(filepath.Ext(c.out), ".")); !slices.Contains(exportFormats, c.format) {
			c.format = "xsb"
		}
	}
	if c.format = strings.ToLower(c.format); !slices.Contains(exportFormats, c.format) {
		return fmt.Errorf("--format is one of %s, not %q", strings.Join(exportFormats, ", "), c.format)
	}
	for _, name := range [...]string{"levels-key", "board-key", "par-key", "title-key", "legend", "cells"} {
		if cmd.Flags().Changed(name) && c.format != "json" && c.format != "js" {
			return fmt.Errorf("--%s is for --format json or js, not %s", name, c.format)
		}
	}
	if c.columns > 0 && c.format != "png" {
		return fmt.Errorf("--columns is for --format png, not %s", c.format)
	}
	return nil
}

func (c *exportCommand) toStdout() bool { return c.out == "" || c.out == "-" }

func (c *exportCommand) checkDestination() error {
	if c.toStdout() {
		if (c.format == "png" || c.format == "gif") && term.IsTerminal(int(os.Stdout.Fd())) {
			return fmt.Errorf("a terminal can't show a %s: name a file with --out", c.format)
		}
		return nil
	}
	if isSameFile(c.path, c.out) || beginsAsCollection(c.out) {
		return fmt.Errorf("%s is a cratemill collection, and exporting over it would lose its verdicts: name another --out", c.out)
	}
	return nil
}

// choose narrows the file to the levels that --level and --status ask for.
func (c *exportCommand) choose(file levelFile) error {
	if len(file.Levels) == 0 {
		return fellShort("%s has no levels to export", file.name)
	}
	if c.pick != "" {
		if err := file.narrow(c.pick); err != nil {
			return err
		}
	}
	other := file.Levels[0].Status
	if c.statuses == nil && c.pick == "" {
		c.statuses = statusFlag{curate.Accepted}
	}
	file.Levels = slices.DeleteFunc(file.Levels, func(l format.Level) bool {
		return c.statuses != nil && !slices.Contains(c.statuses, curate.Status(l.Status))
	})
	switch {
	case len(file.Levels) == 0 && c.pick != "":
		return fellShort("that level is %s: leave out --status to export it", other)
	case len(file.Levels) == 0:
		return fellShort("%s has no %s levels: --status %s or --status all exports others", file.name, c.statuses[0], other)
	case len(file.Levels) > 1 && c.format == "gif":
		return fmt.Errorf("a gif shows one level, not %d: pick it with --level", len(file.Levels))
	}
	return nil
}

// proven returns the levels whose par is true, and names the others. Only a search can tell: a hand edit may open a
// shortcut and leave the old solution working.
func (c *exportCommand) proven(cmd *cobra.Command, file levelFile) (kept []format.Level, err error) {
	claimed := slices.DeleteFunc(file.Levels, func(l format.Level) bool {
		if l.Par == nil {
			cmd.PrintErrf("%s: left out: it has no par\n", file.where(l))
		}
		return l.Par == nil
	})
	bar := &progress{what: "proving"}
	bar.show(0, len(claimed))
	defer bar.clear()
	c.proof.Rules, c.proof.Progress = file.Rules, bar.show
	for found, err := range (curate.Gate{Options: c.proof}).Check(cmd.Context(), claimed) {
		if err != nil {
			return nil, err
		}
		l := found.Level
		if at := slices.IndexFunc(found.Faults, voidsProof); at >= 0 {
			bar.clear()
			cmd.PrintErrf("%s: left out: %s\n", file.where(l), plain(found.Faults[at].Message))
			continue
		}
		if l.Solution == "" {
			l.Solution = found.Result.Solution
		}
		kept = append(kept, l)
	}
	return kept, nil
}

func voidsProof(fault curate.Fault) bool { return !strings.HasPrefix(fault.Kind, "duplicate") }

func (c *exportCommand) write(cmd *cobra.Command, pack *format.Pack, collection *curate.Collection) (err error) {
	var out bytes.Buffer
	switch c.format {
	case "csv":
		err = writeReviewSheet(&out, pack, collection)
	case "png", "gif":
		err = c.draw(cmd.Context(), &out, pack, collection)
	default:
		var warnings []string
		warnings, err = c.layout.Write(&out, pack)
		for _, warning := range warnings {
			cmd.PrintErrln("warning:", plain(warning))
		}
	}
	if err != nil {
		return err
	}
	if c.toStdout() {
		_, err = out.WriteTo(cmd.OutOrStdout())
		return err
	}
	if err := saveExport(c.out, out.Bytes()); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s to %s, as %s\n", counted(len(pack.Levels), "level"), plain(c.out), c.format)
	return nil
}

// saveExport replaces a file in one step. A device or a pipe, such as /dev/stdout, is written to instead.
func saveExport(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	return curate.WriteFile(path, data)
}

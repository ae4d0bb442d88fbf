package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"cratemill/curate"
)

type packCommand struct {
	filter        queueFilter
	path, out     string
	count         int
	force, asJSON bool
}

func newPackCommand() *cobra.Command {
	var c packCommand
	cmd := &cobra.Command{
		Use:   "pack [ID...]",
		Short: "Pick a varied set whose difficulty climbs, as a collection of its own",
		Long: `Pick --count of the accepted levels, varied and climbing gently in difficulty,
and write them to --out as a collection of their own. Given ids, pack those in
that order. The exit code is 1 if there are fewer levels than asked for.`,
		Example: "  cratemill curate pack --count 20 --out pack.json\n  cratemill curate pack k3f9x2qa7m b71qq0zc4e --out pack.json",
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	addPositiveFlag(cmd, &c.count, "count", "how many levels to pick (default all that match)")
	cmd.Flags().StringVar(&c.out, "out", "", "the pack's `PATH`")
	cmd.Flags().BoolVar(&c.force, "force", false, "replace a pack even if it has levels, verdicts or notes of its own")
	c.filter.addTo(cmd, "accepted")
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *packCommand) run(cmd *cobra.Command, ids []string) error {
	switch {
	case c.out == "" || c.out == "-":
		return errors.New("pack needs --out PATH, the file to write")
	case len(ids) > 0 && (c.count > 0 || c.filter.given()):
		return errors.New("pack takes either ids, or --count and filters")
	case isSameFile(c.path, c.out):
		return fmt.Errorf("%s is the collection itself; give the pack another --out", c.out)
	}
	collection, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	levels, err := c.choose(collection, ids)
	if err != nil {
		return err
	}
	err = collection.WritePack(cmd.Context(), c.out, levels, c.force)
	if errors.Is(err, curate.ErrOwnWork) {
		return fmt.Errorf("%w; choose another --out, or add --force", err)
	}
	if err != nil {
		return err
	}
	if err := c.print(cmd.OutOrStdout(), levels); err != nil {
		return err
	}
	if len(levels) < c.count {
		return fellShort("only %s to pick from, not %d; --status widens the choice", counted(len(levels), "level"), c.count)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

func (c *packCommand) choose(collection *curate.Collection, ids []string) ([]*curate.Level, error) {
	if len(ids) > 0 {
		levels, err := findAll(collection, ids)
		for _, l := range levels {
			if l.Par == nil {
				return nil, fellShort("%s has no par, so it can't be packed; recompute may prove it", l.ID)
			}
		}
		return levels, err
	}
	if c.filter.Statuses == nil {
		c.filter.Statuses = statusFlag{curate.Accepted}
	}
	offered := c.filter.apply(collection.Queue())
	count := c.count
	if count == 0 {
		count = len(offered)
	}
	levels := curate.Pick(offered, count)
	if len(levels) == 0 {
		return nil, fellShort("no proven level matches; accept some first, or choose others with --status pending")
	}
	return levels, nil
}

func (c *packCommand) print(w io.Writer, levels []*curate.Level) (err error) {
	for i, l := range levels {
		if c.asJSON {
			err = printJSON(w, l)
		} else {
			_, err = fmt.Fprintf(w, "%3d  %-10s  %-11s  par %d\n", i+1, plain(l.ID), difficultyInWords(l), *l.Par)
		}
		if err != nil {
			return err
		}
	}
	if !c.asJSON {
		_, err = fmt.Fprintf(w, "Wrote %s to %s, a collection that export can convert.\n", counted(len(levels), "level"), plain(c.out))
	}
	return err
}

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/internal/arrange"
	"cratemill/internal/order"
	"cratemill/internal/output"
	"cratemill/internal/record"
)

type packCommand struct {
	fillFlags
	orderFlags
	out   string
	force bool
}

func newPackCommand() *cobra.Command {
	var c packCommand
	cmd := &cobra.Command{
		Use:   "pack [ID...]",
		Short: "Arrange some levels afresh, as a collection of their own",
		Long: `Pick --count of the accepted levels as arrange does, and write them to --out as a
collection of their own. The collection's running order plays no part, and stays
as it is.

Given ids, pack those in that order. The exit code is 1 if there are fewer levels
than asked for.`,
		Example: "  cratemill curate pack --count 60 --worlds 4 --out game.json\n" +
			"  cratemill curate pack --count 20 --except game.json --out extra.json\n" +
			"  cratemill curate pack k3f9x2qa7m b71qq0zc4e --out pack.json",
		RunE: c.run,
	}
	c.fillFlags.addTo(cmd)
	c.orderFlags.addTo(cmd)
	cmd.Flags().StringVar(&c.out, "out", "", "the pack's `PATH`")
	cmd.Flags().BoolVar(&c.force, "force", false, "replace the file even if it has changed since cratemill wrote it")
	return cmd
}

func (c *packCommand) run(cmd *cobra.Command, ids []string) error {
	switch {
	case c.out == "" || c.out == "-":
		return errors.New("pack needs --out PATH, the file to write")
	case len(ids) > 0 && filtersByHand(cmd, "count", "except", "theme", "calendar"):
		return errors.New("pack takes either ids, or --count and filters")
	case isSameFile(c.path, c.out):
		return fmt.Errorf("%s is the collection itself; give the pack another --out", c.out)
	}
	o, err := c.load()
	if err != nil {
		return err
	}
	o.Worlds = nil
	var result arrange.Result
	if len(ids) > 0 {
		c.Count = 0 // a project's default
		err = c.divide(o, ids)
	} else {
		result, err = c.fill(cmd, o)
	}
	if err != nil {
		return err
	}
	marks := arrange.Marks(o)
	if err := c.write(cmd.OutOrStdout(), o, marks); err != nil {
		return err
	}
	printShortcomings(cmd, c.path, o, marks, result)
	switch count := len(o.Places()); {
	case count < c.Count:
		return fellShort("only %s to pick from, not %d; --status widens the choice", counted(count, "level"), c.Count)
	case len(o.Worlds) < c.Worlds:
		return fellShort("only %s, so there are fewer than %d worlds", counted(count, "level"), c.Worlds)
	case result.Missing > 0:
		return fellShort("found no level for %s", counted(result.Missing, "place"))
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

// divide puts some levels, as they come, in worlds of even size.
func (c *packCommand) divide(o *order.Order, ids []string) error {
	levels, err := findAll(o.Collection, ids)
	if err != nil {
		return err
	}
	o.Worlds = make([]record.World, min(max(c.Worlds, 1), len(levels)))
	for i, l := range levels {
		if l.Par == nil && l.Best == 0 {
			return fellShort("%s has no par, so it can't be packed; recompute may prove it", l.ID)
		}
		world := &o.Worlds[i*len(o.Worlds)/len(levels)]
		world.Levels = append(world.Levels, l.ID)
	}
	return nil
}

func (c *packCommand) fill(cmd *cobra.Command, o *order.Order) (result arrange.Result, err error) {
	warnOfUnknownMotifs(cmd, o.Collection)
	c.Offer, err = c.read(cmd, o.Collection.Game)
	if err != nil {
		return result, err
	}
	result, err = arrange.Fill(o, c.Request)
	if err != nil {
		return result, err
	}
	o.CloseOpenPlaces()
	o.Worlds = slices.DeleteFunc(o.Worlds, func(w record.World) bool { return len(w.Levels) == 0 })
	switch {
	case len(o.Worlds) > 0:
		return result, nil
	case len(c.Except) > 0:
		return result, fellShort("no proven level matches that the other packs don't have; " +
			"accept more, or choose others with --status pending")
	}
	return result, fellShort("no proven level matches; accept some first, or choose others with --status pending")
}

func (c *packCommand) write(w io.Writer, o *order.Order, marks [][]arrange.Mark) error {
	pack := o.Pack(c.Worlds > 0 || c.Calendar || c.Themes != nil)
	pieces, err := pack.Encode(pack.Levels)
	if err == nil {
		err = output.WriteFile(c.out, slices.Concat(pieces...), c.force)
	}
	if errors.Is(err, output.ErrChanged) {
		return fmt.Errorf("%w; choose another --out, or add --force", err)
	}
	if err != nil {
		return err
	}
	if c.asJSON {
		for _, l := range pack.Levels {
			if err := printJSON(w, l); err != nil {
				return err
			}
		}
		return nil
	}
	if err := (orderView{withoutWorlds: len(pack.Order) == 0, marks: marks}).print(w, o); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "Wrote %s to %s, a collection that export can convert.\n",
		counted(len(pack.Levels), "level"), plain(c.out))
	return err
}

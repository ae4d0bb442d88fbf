package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/output"
	"cratemill/internal/pack"
	"cratemill/internal/queue"
	"cratemill/internal/record"
)

type packCommand struct {
	filter        queueFilter
	path, out     string
	count, worlds int
	except        []string
	force, asJSON bool
}

func newPackCommand() *cobra.Command {
	var c packCommand
	cmd := &cobra.Command{
		Use:   "pack [ID...]",
		Short: "Pick a varied set whose difficulty climbs, as a collection of its own",
		Long: `Pick --count of the accepted levels, and write them to --out as a collection of
their own. The pack climbs gently in difficulty and in par. It shows each motif
and each kind of tile alone before it is combined, puts lead-ups before their
level, and keeps like levels apart.

Given ids, pack those in that order. The exit code is 1 if there are fewer levels
than asked for.`,
		Example: "  cratemill curate pack --count 60 --worlds 4 --out game.json\n" +
			"  cratemill curate pack --count 20 --except game.json --out extra.json\n" +
			"  cratemill curate pack k3f9x2qa7m b71qq0zc4e --out pack.json",
		RunE: c.run,
	}
	addLevelsFlag(cmd, &c.path)
	addPositiveFlag(cmd, &c.count, "count", "how many levels to pick (default all that match)")
	addPositiveFlag(cmd, &c.worlds, "worlds", "divide the pack into so many worlds, each starting a little easier than the last one ended")
	cmd.Flags().StringArrayVar(&c.except, "except", nil, "leave out the levels of the pack at this `PATH`, in any known format; may be repeated")
	cmd.Flags().StringVar(&c.out, "out", "", "the pack's `PATH`")
	cmd.Flags().BoolVar(&c.force, "force", false, "replace the file even if it has changed since cratemill wrote it")
	c.filter.addTo(cmd, "accepted")
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *packCommand) run(cmd *cobra.Command, ids []string) error {
	if len(ids) > 0 {
		c.count = 0 // a project's default
	}
	switch {
	case c.out == "" || c.out == "-":
		return errors.New("pack needs --out PATH, the file to write")
	case len(ids) > 0 && filtersByHand(cmd, "count", "except"):
		return errors.New("pack takes either ids, or --count and filters")
	case c.count > 0 && c.worlds > c.count:
		return fmt.Errorf("%s can't fill %d worlds", counted(c.count, "level"), c.worlds)
	case isSameFile(c.path, c.out):
		return fmt.Errorf("%s is the collection itself; give the pack another --out", c.out)
	}
	pool, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	levels, err := c.choose(cmd, pool, ids)
	if err != nil {
		return err
	}
	levels = pack.InWorlds(levels, c.worlds)
	text, err := pack.Encode(pool, levels)
	if err == nil {
		err = output.WriteFile(c.out, text, c.force)
	}
	if errors.Is(err, output.ErrChanged) {
		return fmt.Errorf("%w; choose another --out, or add --force", err)
	}
	if err != nil {
		return err
	}
	if err := c.print(cmd.OutOrStdout(), levels); err != nil {
		return err
	}
	if gaps := pack.Gaps(pool, levels); len(gaps) > 0 && len(ids) == 0 {
		cmd.PrintErrf("note: %s. A larger --count, or levels from generate --ramp, would make a gentler pack.\n", plain(strings.Join(gaps, "; ")))
	}
	if len(levels) < c.count {
		return fellShort("only %s to pick from, not %d; --status widens the choice", counted(len(levels), "level"), c.count)
	}
	if len(levels) < c.worlds {
		return fellShort("only %s, so there are fewer than %d worlds", counted(len(levels), "level"), c.worlds)
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

func (c *packCommand) choose(cmd *cobra.Command, pool *collection.Collection, ids []string) ([]*record.Level, error) {
	if len(ids) > 0 {
		levels, err := findAll(pool, ids)
		for _, l := range levels {
			if l.Par == nil && l.Best == 0 {
				return nil, fellShort("%s has no par, so it can't be packed; recompute may prove it", l.ID)
			}
		}
		return levels, err
	}
	if c.filter.Statuses == nil {
		c.filter.Statuses = statusFlag{record.Accepted}
	}
	warnOfUnknownMotifs(cmd, pool)
	elsewhere, err := c.packedElsewhere(cmd, pool)
	if err != nil {
		return nil, err
	}
	offered := slices.DeleteFunc(c.filter.apply(pool), func(r queue.Ranked) bool { return elsewhere[r.Level] })
	levels := pack.Pick(pool, offered, cmp.Or(c.count, len(offered)), c.worlds)
	if len(levels) == 0 && len(elsewhere) > 0 {
		return nil, fellShort("no proven level matches that the other packs don't have; accept more, or choose others with --status pending")
	}
	if len(levels) == 0 {
		return nil, fellShort("no proven level matches; accept some first, or choose others with --status pending")
	}
	return levels, nil
}

// packedElsewhere marks the levels that --except names, by id or by board.
func (c *packCommand) packedElsewhere(cmd *cobra.Command, pool *collection.Collection) (map[*record.Level]bool, error) {
	files, err := new(input).readFiles(cmd, c.except)
	packed := map[*record.Level]bool{}
	for _, file := range files {
		for _, other := range file.Levels {
			l, _ := pool.Find(other.ID)
			if l == nil && other.Puzzle != nil {
				l = pool.Holder(other.Puzzle)
			}
			if l != nil {
				packed[l] = true
			}
		}
	}
	return packed, err
}

func (c *packCommand) print(w io.Writer, levels []*record.Level) (err error) {
	for i, l := range levels {
		if c.asJSON {
			err = printJSON(w, l)
		} else {
			_, err = fmt.Fprintln(w, lineInPack(levels, i))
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

// lineInPack describes one level, under a heading if it begins a world.
func lineInPack(levels []*record.Level, i int) string {
	l := levels[i]
	line := fmt.Sprintf("%3d  %-10s  %-11s  par %-4s %s", i+1, plain(l.ID), difficultyInWords(l), parInWords(l.Par), plain(motifsInWords(l.Measures.Motifs)))
	if l.World > 0 && (i == 0 || levels[i-1].World != l.World) {
		line = fmt.Sprintf("World %d\n%s", l.World, line)
	}
	return strings.TrimRight(line, " ")
}

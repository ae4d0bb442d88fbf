package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

func newEarlierCommand() *cobra.Command {
	var path string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "earlier ID",
		Short:   "Show the boards that edits of a level have replaced",
		Long:    "Show the boards that edits of a level have replaced, oldest first. Restore brings one back.",
		Example: "  cratemill curate earlier k3f9x2qa7m",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			pool, l, err := loadLevel(path, args[0])
			if err != nil {
				return err
			}
			if len(l.Earlier) == 0 {
				cmd.PrintErrf("%s has no earlier board\n", plain(l.ID))
			}
			return printEarlier(cmd.OutOrStdout(), pool, l, asJSON)
		},
	}
	addLevelsFlag(cmd, &path)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func loadLevel(path, id string) (*collection.Collection, *record.Level, error) {
	pool, err := loadCollection(path)
	if err != nil {
		return nil, nil, err
	}
	l, err := pool.Find(id)
	return pool, l, err
}

func printEarlier(w io.Writer, pool *collection.Collection, l *record.Level, asJSON bool) error {
	type line struct {
		Number int          `json:"number"`
		Rows   []string     `json:"rows"`
		Legend level.Legend `json:"legend,omitempty"`
	}
	for i, rows := range l.Earlier {
		earlier := line{Number: i + 1, Rows: rows}
		p, err := pool.LoadEarlier(l, i)
		if err == nil {
			earlier.Legend = p.Drawing().Legend
		}
		if asJSON {
			err = printJSON(w, earlier)
		} else {
			_, err = fmt.Fprintf(w, "board %d\n\n%s\n\n", earlier.Number, boardWithLegend(rows, record.BoardOf(p)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type restoreCommand struct {
	path   string
	opts   solver.Options
	asJSON bool
}

func newRestoreCommand() *cobra.Command {
	var c restoreCommand
	cmd := &cobra.Command{
		Use:   "restore ID [NUMBER]",
		Short: "Bring back a board that an edit replaced",
		Long: `Bring back one of a level's earlier boards, by its number in "curate earlier",
or else the latest, and prove it again. The board that it replaces is kept, so a
second restore takes the first back. The exit code is 1 if the board has no par.`,
		Example: "  cratemill curate restore k3f9x2qa7m\n  cratemill curate restore k3f9x2qa7m 1",
		Args:    cobra.RangeArgs(1, 2),
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	addBudgetFlag(cmd, &c.opts.Budget)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *restoreCommand) run(cmd *cobra.Command, args []string) error {
	pool, l, err := loadLevel(c.path, args[0])
	if err != nil {
		return err
	}
	number := len(l.Earlier)
	if len(args) > 1 {
		number, err = strconv.Atoi(args[1])
		if err != nil {
			return fmt.Errorf("an earlier board goes by its number, from 1, not by %q", args[1])
		}
	} else if number == 0 {
		return fmt.Errorf("%s has no earlier board", l.ID)
	}
	p, err := pool.LoadEarlier(l, number-1)
	if err != nil {
		return err
	}
	c.opts.Rules, c.opts.Budget = pool.Rules, cmp.Or(c.opts.Budget, max(l.Budget, solver.DefaultBudget))
	analysis, err := solver.Analyze(cmd.Context(), p, c.opts) // before the lock is taken, since it may be slow
	if err != nil {
		return err
	}
	err = fileAt(cmd, c.path).Update(cmd.Context(), func(pool *collection.Collection) (err error) {
		l, err = pool.Find(args[0])
		if err != nil {
			return err
		}
		return prove.Edit(pool, l, p, c.opts.Rules, prove.Proof{Analysis: analysis, Budget: c.opts.Budget})
	})
	switch {
	case err != nil:
	case c.asJSON:
		err = printJSON(cmd.OutOrStdout(), l)
	default:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s has board %d again, par %s\n",
			plain(l.ID), number, parInWords(l.Par))
	}
	if err == nil && l.Par == nil {
		return fellShort("the board is %s, so the level fails the gate", l.Unproven)
	}
	return err
}

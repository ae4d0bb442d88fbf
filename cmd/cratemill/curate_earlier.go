package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"cratemill/curate"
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
			_, l, err := loadLevel(path, args[0])
			if err != nil {
				return err
			}
			if len(l.Earlier) == 0 {
				cmd.PrintErrf("%s has no earlier board\n", plain(l.ID))
			}
			return printEarlier(cmd.OutOrStdout(), l, asJSON)
		},
	}
	addLevelsFlag(cmd, &path)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func loadLevel(path, id string) (*curate.Collection, *curate.Level, error) {
	collection, err := loadCollection(path)
	if err != nil {
		return nil, nil, err
	}
	l, err := collection.Find(id)
	return collection, l, err
}

func printEarlier(w io.Writer, l *curate.Level, asJSON bool) error {
	type line struct {
		Number int          `json:"number"`
		Rows   []string     `json:"rows"`
		Legend level.Legend `json:"legend,omitempty"`
	}
	for i, rows := range l.Earlier {
		earlier := line{Number: i + 1, Rows: rows}
		b, err := l.EarlierBoard(i)
		if err == nil {
			earlier.Legend = b.Legend()
		}
		if asJSON {
			err = printJSON(w, earlier)
		} else {
			_, err = fmt.Fprintf(w, "board %d\n\n%s\n\n", earlier.Number, boardWithLegend(rows, b))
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
	collection, l, err := loadLevel(c.path, args[0])
	if err != nil {
		return err
	}
	number := len(l.Earlier)
	if len(args) > 1 {
		if number, err = strconv.Atoi(args[1]); err != nil {
			return fmt.Errorf("an earlier board goes by its number, from 1, not by %q", args[1])
		}
	} else if number == 0 {
		return fmt.Errorf("%s has no earlier board", l.ID)
	}
	b, err := l.EarlierBoard(number - 1)
	if err != nil {
		return err
	}
	c.opts.Rules, c.opts.Budget = collection.Rules, cmp.Or(c.opts.Budget, max(l.Budget, solver.DefaultBudget))
	proof, err := solver.Analyze(cmd.Context(), b, c.opts) // before the lock is taken, since it may be slow
	if err != nil {
		return err
	}
	err = curate.Update(cmd.Context(), c.path, func(collection *curate.Collection) (err error) {
		l, err = collection.Edit(args[0], b, proof, c.opts)
		return err
	})
	switch {
	case err != nil:
	case c.asJSON:
		err = printJSON(cmd.OutOrStdout(), l)
	default:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s has board %d again, par %s\n", plain(l.ID), number, parInWords(l.Par))
	}
	if err == nil && l.Par == nil {
		return fellShort("the board is %s, so the level fails the gate", l.Unproven)
	}
	return err
}

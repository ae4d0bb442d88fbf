package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"cratemill/internal/arrange"
	"cratemill/internal/order"
	"cratemill/internal/record"
)

// replacementsListed is how many levels "replace --list" shows.
const replacementsListed = 8

type replaceCommand struct {
	orderFlags
	offerFlags
	list, boards bool
}

func newReplaceCommand() *cobra.Command {
	var c replaceCommand
	cmd := &cobra.Command{
		Use:   "replace LEVEL [ID]",
		Short: "Give a level's place in the running order to another",
		Long: `Give a level's place to the level with an ID, or else to the accepted level that
fits there best. The exit code is 1 if there is none.` + aboutLevels,
		Example: "  cratemill curate replace 14\n  cratemill curate replace 14 --list --boards\n" +
			"  cratemill curate replace 14 k3f9x2qa7m",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeLevel,
		RunE:              c.run,
	}
	c.orderFlags.addTo(cmd)
	c.offerFlags.addTo(cmd)
	cmd.Flags().BoolVar(&c.list, "list", false, "only list the levels that fit best")
	cmd.Flags().BoolVar(&c.boards, "boards", false, "with --list, show each board")
	return cmd
}

func (c *replaceCommand) run(cmd *cobra.Command, args []string) error {
	if c.list && len(args) > 1 {
		return errors.New("replace takes either an id or --list")
	}
	if c.list {
		return c.printList(cmd, args[0])
	}
	var leaving, coming string
	o, err := c.edit(cmd, func(o *order.Order) error {
		at, err := placeNamed(o, args[0])
		if err != nil {
			return err
		}
		leaving, coming = at.ID, args[len(args)-1]
		if len(args) == 1 {
			found, err := c.fitting(cmd, o, at, 1)
			if err != nil {
				return err
			}
			coming = found[0].ID
		}
		return o.Replace(at, coming)
	})
	if err != nil {
		return err
	}
	return c.tell(cmd, o, []string{coming, leaving})
}

// fitting returns at least one level, or an error.
func (c *replaceCommand) fitting(
	cmd *cobra.Command, o *order.Order, at order.Place, most int,
) ([]*record.Level, error) {
	offer, err := c.read(cmd, o.Collection.Game)
	if err != nil {
		return nil, err
	}
	found, needs, err := arrange.Replacements(o, at, offer.WithoutRejected(), most)
	if err != nil {
		return nil, c.withRemedy(err)
	}
	printNeeds(cmd, c.path, needs)
	if len(found) == 0 {
		return nil, fellShort("no level on offer can stand at level %d; --status widens the choice", at.Number)
	}
	return found, nil
}

func (c *replaceCommand) printList(cmd *cobra.Command, name string) error {
	o, err := c.load()
	if err != nil {
		return err
	}
	at, err := placeNamed(o, name)
	if err != nil {
		return err
	}
	found, err := c.fitting(cmd, o, at, replacementsListed)
	if err != nil {
		return err
	}
	for _, l := range found {
		at.ID, at.Level = l.ID, l
		if c.asJSON {
			err = printJSON(cmd.OutOrStdout(), lineOf(o, at))
		} else {
			_, err = fmt.Fprint(cmd.OutOrStdout(), orderView{boards: c.boards}.text(o, at, placeLine{}))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

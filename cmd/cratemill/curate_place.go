package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/order"
)

// This file has the commands that change the running order by hand.

const aboutLevels = "\n\nA LEVEL is an id, or a number as 'cratemill curate order' shows it."

// placeCommand is one such change.
type placeCommand struct {
	orderFlags
	world int
	// change returns the ids of the levels to tell of.
	change func(c *placeCommand, o *order.Order, args []string) (ids []string, err error)
}

func newPlaceCommand(cmd *cobra.Command, worldUsage string, c placeCommand) *cobra.Command {
	c.addTo(cmd)
	if worldUsage != "" {
		addPositiveFlag(cmd, &c.world, "world", worldUsage)
	}
	cmd.ValidArgsFunction = completeLevel
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !givenByHand(cmd, "world") {
			c.world = 0 // a project's default is for the queue's filter
		}
		var ids []string
		o, err := c.edit(cmd, func(o *order.Order) (err error) {
			ids, err = c.change(&c, o, args)
			return err
		})
		if err != nil {
			return err
		}
		return c.tell(cmd, o, ids)
	}
	return cmd
}

// tell says where some levels now stand.
func (f *orderFlags) tell(cmd *cobra.Command, o *order.Order, ids []string) (err error) {
	places := map[string]order.Place{}
	for _, p := range o.Places() {
		places[p.ID] = p
	}
	for _, id := range ids {
		p, isPlaced := places[id]
		if !isPlaced {
			p.ID = id
			p.Level, _ = o.Collection.Find(id) // an unknown id can be removed too
		}
		switch {
		case f.asJSON:
			err = printJSON(cmd.OutOrStdout(), lineOf(o, p))
		case isPlaced:
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is level %d, in world %d\n", plain(id), p.Number, p.World)
		default:
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is out of the running order\n", plain(id))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// placeNamed finds a level of the order by its number, or else by its id.
func placeNamed(o *order.Order, name string) (order.Place, error) {
	if number, err := strconv.Atoi(name); err == nil {
		return o.At(number)
	}
	return o.PlaceOf(name)
}

func newAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "add ID...",
		Short:   "Add levels to the running order, at the end of a world",
		Example: "  cratemill curate add k3f9x2qa7m\n  cratemill curate add k3f9x2qa7m b71qq0zc4e --world 2",
		Args:    cobra.MinimumNArgs(1),
	}
	return newPlaceCommand(cmd, "add to this world, or a new one (default the last)", placeCommand{change: add})
}

func add(c *placeCommand, o *order.Order, ids []string) ([]string, error) {
	if c.world == 0 {
		c.world = max(len(o.Worlds), 1)
	}
	for _, id := range ids {
		if err := o.Add(id, c.world, order.End); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func newMoveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move LEVEL [TO]",
		Short: "Move a level to another place in the running order",
		Long: `Move a level to where the level TO stands, so that it takes that one's number and
world. With --world, TO counts within that world, and is its end by default.` + aboutLevels,
		Example: "  cratemill curate move 14 12\n  cratemill curate move k3f9x2qa7m --world 3\n" +
			"  cratemill curate move 25 1 --world 3",
		Args: cobra.RangeArgs(1, 2),
	}
	return newPlaceCommand(cmd, "move to this world, which may be a new one", placeCommand{change: move})
}

func move(c *placeCommand, o *order.Order, args []string) ([]string, error) {
	from, err := placeNamed(o, args[0])
	if err != nil {
		return nil, err
	}
	to := order.Place{World: c.world, Index: order.End}
	switch {
	case c.world == 0 && len(args) == 1:
		err = errors.New("move needs a place: the number that the level is to have, or --world")
	case c.world == 0:
		to, err = placeNamed(o, args[1])
		if to.World > from.World {
			to.Index++ // the levels between move up by one
		}
	case len(args) == 2:
		to.Index, err = strconv.Atoi(args[1])
		if err != nil || to.Index < 1 {
			err = fmt.Errorf("with --world, a place is a number from 1, not %q", args[1])
		}
	}
	if err != nil {
		return nil, err
	}
	return []string{from.ID}, o.Move(from, to.World, to.Index)
}

func newSwapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "swap LEVEL LEVEL",
		Short:   "Have two levels of the running order change places",
		Long:    "Have two levels of the running order change places." + aboutLevels,
		Example: "  cratemill curate swap 12 14",
		Args:    cobra.ExactArgs(2),
	}
	return newPlaceCommand(cmd, "", placeCommand{change: swap})
}

func swap(_ *placeCommand, o *order.Order, args []string) ([]string, error) {
	a, err := placeNamed(o, args[0])
	if err != nil {
		return nil, err
	}
	b, err := placeNamed(o, args[1])
	if err != nil {
		return nil, err
	}
	o.Swap(a, b)
	return []string{a.ID, b.ID}, nil
}

func newRemoveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove [LEVEL...]",
		Short: "Take levels, or a whole world, out of the running order",
		Long: `Take levels, or a whole world, out of the running order. They stay in the
collection with their verdicts, so arrange may place them again unless you reject
them.` + aboutLevels + " 11-20 is a range.",
		Example: "  cratemill curate remove 14\n  cratemill curate remove 11-20\n  cratemill curate remove --world 5",
	}
	return newPlaceCommand(cmd, "take out this world, with its name and theme", placeCommand{change: remove})
}

func remove(c *placeCommand, o *order.Order, args []string) (ids []string, err error) {
	if (c.world > 0) == (len(args) > 0) {
		return nil, errors.New("remove takes either levels or --world")
	}
	if c.world > 0 {
		world, err := o.World(c.world)
		if err != nil {
			return nil, err
		}
		ids = world.Levels
		return ids, o.RemoveWorld(c.world)
	}
	var places []order.Place
	for _, name := range args {
		named, err := placesNamed(o, name)
		if err != nil {
			return nil, err
		}
		places = append(places, named...)
	}
	for _, p := range places {
		ids = append(ids, p.ID)
	}
	o.Remove(places...)
	return ids, nil
}

// placesNamed is placeNamed, but also takes a range such as "11-20".
func placesNamed(o *order.Order, name string) ([]order.Place, error) {
	from, to, _ := strings.Cut(name, "-")
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if first < 1 || last < first {
		p, err := placeNamed(o, name)
		return []order.Place{p}, err
	}
	if _, err := o.At(last); err != nil {
		return nil, err
	}
	return o.Places()[first-1 : last], nil
}

func newNameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "name [LEVEL] NAME",
		Short:   "Give a level its title, or a world its name",
		Long:    "Give a level its title, or with --world a world its name. An empty NAME takes it away." + aboutLevels,
		Example: "  cratemill curate name 11 \"First Frost\"\n  cratemill curate name --world 2 \"Thin Ice\"",
		Args:    cobra.RangeArgs(1, 2),
	}
	return newPlaceCommand(cmd, "name this world", placeCommand{change: giveName})
}

func giveName(c *placeCommand, o *order.Order, args []string) ([]string, error) {
	name := strings.TrimSpace(args[len(args)-1])
	if (c.world > 0) != (len(args) == 1) {
		return nil, errors.New("name takes a level and its title, or --world and a name; quote several words")
	}
	if c.world > 0 {
		world, err := o.World(c.world)
		if err == nil {
			world.Name = name
		}
		return nil, err
	}
	id := args[0]
	p, err := placeNamed(o, id)
	if err == nil {
		id = p.ID
	} else if !errors.Is(err, order.ErrNotPlaced) {
		return nil, err
	}
	return []string{id}, o.SetTitle(id, name)
}

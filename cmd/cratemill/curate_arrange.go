package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/internal/arrange"
	"cratemill/internal/order"
)

// offerFlags say which levels may be given a place.
type offerFlags struct {
	filter queueFilter
	except []string
	bounds bool
}

func (f *offerFlags) addTo(cmd *cobra.Command) {
	f.filter.addTo(cmd, "accepted")
	cmd.Flags().StringArrayVar(&f.except, "except", nil,
		"leave out the levels of the file at this `PATH`, and their near copies; may be repeated")
	cmd.Flags().BoolVar(&f.bounds, "bounds", false, "also take levels that are solvable, but have no proven par")
}

func (f *offerFlags) read(cmd *cobra.Command, own game.Game) (arrange.Offer, error) {
	excepted, err := readExcepted(cmd, own, f.except...)
	return arrange.Offer{Filter: f.filter.Filter, Bounds: f.bounds, Except: excepted}, err
}

// fillFlags are those that arrange and pack share.
type fillFlags struct {
	offerFlags
	arrange.Request
}

func (f *fillFlags) addTo(cmd *cobra.Command) {
	addPositiveFlag(cmd, &f.Count, "count", "how many levels the game is to have (default all that match, at first)")
	addPositiveFlag(cmd, &f.Worlds, "worlds", "how many worlds; each starts a little easier than the last one ended")
	cmd.Flags().Func("theme", "give a `WORLD=THEME`, a tile or a motif, as in 2=ice; several with commas", f.addThemes)
	cmd.Flags().BoolVar(&f.Calendar, "calendar", false, "each world runs from easy to hard, like a week of puzzles")
	f.offerFlags.addTo(cmd)
}

func (f *fillFlags) addThemes(text string) error {
	if f.Themes == nil {
		f.Themes = map[int]string{}
	}
	for pair := range strings.SplitSeq(text, ",") {
		number, theme, found := strings.Cut(pair, "=")
		world, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || !found {
			return errors.New("expected a world's number and its theme, such as 2=ice")
		}
		theme = strings.TrimSpace(theme)
		if earlier, given := f.Themes[world]; given && earlier != theme {
			return fmt.Errorf("world %d can have only one theme", world)
		}
		f.Themes[world] = theme
	}
	return nil
}

type arrangeCommand struct {
	fillFlags
	orderFlags
	dryRun bool
}

func newArrangeCommand() *cobra.Command {
	var c arrangeCommand
	cmd := &cobra.Command{
		Use:   "arrange",
		Short: "Fill the game's running order with accepted levels",
		Long: `Fill the game's running order, up to --count levels in --worlds worlds. It climbs
gently in difficulty and in par, shows each motif and tile alone before it is
combined, and keeps like levels apart.

A level that has a place keeps it, unless it is rejected: then another takes its
place. New worlds go on from where the game ended. Every level of a world with a
--theme has that tile or motif, its lesson comes first, and no earlier level has it.

The exit code is 1 if a place stays open. The command then says how to generate
what is missing.`,
		Example: `  cratemill curate arrange --count 40 --worlds 4 --theme 2=ice
  cratemill curate arrange                          # refill the places of rejected levels
  cratemill curate arrange --count 50 --worlds 5    # add a world
  cratemill curate arrange --calendar --worlds 52   # a year of daily puzzles`,
		Args: noArguments,
		RunE: c.run,
	}
	c.fillFlags.addTo(cmd)
	c.orderFlags.addTo(cmd)
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "show the order, and write nothing")
	return cmd
}

// readOffer reads the files of --except before the collection is locked, since that may take long.
func (c *arrangeCommand) readOffer(cmd *cobra.Command) error {
	var own game.Game
	if len(c.except) > 0 {
		pool, err := loadCollection(c.path)
		if err != nil {
			return err
		}
		own = pool.Game
	}
	offer, err := c.read(cmd, own)
	c.Offer = offer.WithoutRejected()
	return err
}

func (c *arrangeCommand) run(cmd *cobra.Command, _ []string) (err error) {
	if err := c.readOffer(cmd); err != nil {
		return err
	}
	var result arrange.Result
	fill := func(o *order.Order) (err error) {
		warnOfUnknownMotifs(cmd, o.Collection)
		result, err = arrange.Fill(o, c.Request)
		return c.withRemedy(err)
	}
	var o *order.Order
	if c.dryRun {
		o, err = c.load()
		if err == nil {
			err = fill(o)
		}
	} else {
		o, err = c.edit(cmd, fill)
	}
	if err != nil {
		return err
	}
	view := orderView{asJSON: c.asJSON, fresh: result.Placed, marks: arrange.Marks(o)}
	if err := view.print(cmd.OutOrStdout(), o); err != nil {
		return err
	}
	c.report(cmd, o, result)
	printShortcomings(cmd, c.path, o, view.marks, result)
	if result.Missing > 0 {
		return fellShort("found no level for %s%s", counted(result.Missing, "place"), pendingAdvice(result))
	}
	return nil
}

// withRemedy adds the command that clears the way.
func (f *orderFlags) withRemedy(err error) error {
	remove := "cratemill curate remove" + levelsArgument(f.path)
	if fault, ok := errors.AsType[order.Fault](err); ok {
		return fmt.Errorf("%w; mend it in %s, or run: %s %d", err, f.path, remove, fault.Number)
	}
	if fault, ok := errors.AsType[*arrange.ThemeError](err); ok {
		return fmt.Errorf("%w; to take them out, run: %s %s", err, remove, shellWords(fault.IDs))
	}
	return err
}

func shellWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

func (c *arrangeCommand) report(cmd *cobra.Command, o *order.Order, result arrange.Result) {
	placed, verb := len(o.Places()), "Placed"
	if c.dryRun {
		verb = "Would place"
	}
	cmd.PrintErrf("%s %s. The game has %d, in %s.\n",
		verb, counted(len(result.Placed), "level"), placed, counted(len(o.Worlds), "world"))
	if c.Count > 0 && c.Count < placed || c.Worlds > 0 && c.Worlds < len(o.Worlds) {
		cmd.PrintErrln("note: the game is larger than was asked for; 'cratemill curate remove' makes it smaller")
	}
	faults := slices.DeleteFunc(o.Faults(), func(f order.Fault) bool { return f.Kind != order.Unproven })
	for _, fault := range faults {
		cmd.PrintErrf("warning: %s, so it won't be exported; recompute may prove it\n", plain(fault.Error()))
	}
}

// mostNotes keeps the notes about a large game within a screen.
const mostNotes = 6

// printShortcomings tells where the levels that were just placed ask too much at once, and what the pool lacks.
func printShortcomings(cmd *cobra.Command, path string, o *order.Order, marks [][]arrange.Mark, result arrange.Result) {
	var notes []string
	for i, p := range o.Places() {
		for _, mark := range marks[i] {
			if result.Placed[p.ID] && (mark.Kind == arrange.Leap || mark.Kind == arrange.Untaught) {
				notes = append(notes, fmt.Sprintf("at level %d, %s", p.Number, mark.Text))
			}
		}
	}
	if len(notes) > mostNotes {
		notes = append(notes[:mostNotes], fmt.Sprintf("and %d more", len(notes)-mostNotes))
	}
	if len(notes) > 0 {
		cmd.PrintErrf("note: %s. A larger --count, or levels from generate --ramp, would make a gentler game.\n",
			plain(strings.Join(notes, "; ")))
	}
	if result.Copies > 0 {
		cmd.PrintErrf("note: left out %s for being nearly the same as another\n", counted(result.Copies, "level"))
	}
	printNeeds(cmd, path, result.Needs)
}

// printNeeds gives each generate command a line of its own, to be copied.
func printNeeds(cmd *cobra.Command, path string, needs []arrange.Need) {
	for _, need := range needs {
		if need.Generate == nil {
			cmd.PrintErrf("note: %s\n", plain(need.Lack))
			continue
		}
		then := ""
		if need.Open == 0 {
			then = ", and then replace what is there"
		}
		cmd.PrintErrf("note: %s. To make more%s:\n  cratemill generate %s%s\n",
			plain(need.Lack), then, shellWords(need.Generate), levelsArgument(path))
	}
}

func pendingAdvice(result arrange.Result) string {
	if result.Pending == 0 {
		return ""
	}
	return fmt.Sprintf("; accept some of the %d that are pending, or add --status accepted,pending", result.Pending)
}

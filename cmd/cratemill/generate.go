package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/charset"
	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/internal/run"
	"cratemill/internal/store"
	"cratemill/level"
)

const defaultCount, defaultLeadUps = 100, 3

type generateCommand struct {
	plan                     run.Plan
	rules                    ruleFlags
	game                     gameFlag
	path, room, sketch, from string
	ramp, stream, asJSON     bool
}

func newGenerateCommand() *cobra.Command {
	c := generateCommand{plan: run.Plan{Count: defaultCount}}
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make new levels, prove their par and record them as pending",
		Long: `Make new levels, prove their par and record them in the collection as pending.

The same seed and settings give the same levels on any machine. Running the same
command again adds --count more. The file is saved as the run goes, so after an
interruption --resume finishes it. The exit code is 1 if the run gives up early.`,
		Example: `  cratemill generate --count 100 --seed 1
  cratemill generate --count 20 --difficulty hard --size 10x10 --crates 4
  cratemill generate --count 5 --style journey --size 16x12 --crates 8 --bounds
  cratemill generate --count 10 --sketch sketch.txt
  cratemill generate --count 180 --ramp --difficulty hard --tiles ice,hole
  cratemill generate --count 60 --like accepted
  cratemill generate --game teleport.txt --count 60 --ramp
  cratemill generate --count 10000 --seed 7 --shard 2/8 --resume --levels shard-2.json`,
		Args: noArguments,
		RunE: c.run,
	}
	c.addRunFlags(cmd)
	c.addSettingsFlags(cmd)
	c.addLookFlags(cmd)
	c.addKindFlags(cmd)
	c.rules.addTo(cmd)
	c.game.addTo(cmd)
	addLevelsFlag(cmd, &c.path)
	addWorkersFlag(cmd, &c.plan.Workers)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, such as --count and --levels, not %q\nSee '%s --help'",
			cmd.Name(), args[0], cmd.CommandPath())
	}
	return nil
}

func (c *generateCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.completePlan(cmd); err != nil {
		return err
	}
	// A run keeps little and drops much, so the collector would run all the time. It paces itself by this unused block.
	defer runtime.KeepAlive(make([]byte, 12<<20))
	bar := &progress{what: "generating"}
	work := c.toCollection
	if c.stream {
		work = c.toStream
	}
	summary, err := work(cmd, bar)
	bar.clear()
	err = withRemedies(err)
	if summary.Dropped == nil { // the run never began
		return err
	}
	if err := c.printSummary(cmd, summary, err); err != nil {
		return err
	}
	if errors.Is(err, run.ErrGaveUp) {
		return fellShort("made %d of %s, and %v", summary.Kept, counted(summary.Wanted, "level"), err)
	}
	return err
}

// completePlan adds what the flags only point to.
func (c *generateCommand) completePlan(cmd *cobra.Command) (err error) {
	if c.plan.LeadUp != "" && !cmd.Flags().Changed("count") {
		c.plan.Count = defaultLeadUps
	}
	if c.ramp {
		c.plan.Settings.Ramp = c.plan.Count
	}
	c.plan.Notice = func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), plainLines(text)) }
	switch looks := c.plan.Like != "" || c.plan.LeadUp != ""; {
	case c.from != "" && !looks:
		return errors.New("--from says where --like or --lead-up is to look, so it takes one of them")
	case c.from != "":
		c.plan.From, err = store.Load(c.from)
	case looks && c.stream:
		return errors.New("with --stream, --like and --lead-up need --from to name a collection")
	}
	c.plan.ReadLevels = func(path string) ([]record.Level, error) { return readExcepted(cmd, c.plan.Game, path) }
	return cmp.Or(err, c.readRoom(cmd))
}

func (c *generateCommand) readRoom(cmd *cobra.Command) error {
	if !cmd.Flags().Changed("room") {
		return nil
	}
	file, err := new(input).read(cmd, c.room)
	if err != nil {
		return err
	}
	if len(file.Levels) != 1 {
		return fmt.Errorf("%s has %d boards, and --room takes a file with one", file.name, len(file.Levels))
	}
	grid, err := level.ParseGrid(file.Levels[0].Rows)
	if err != nil {
		return inFile(file.name, err)
	}
	c.plan.Settings.Room = grid.Rows()
	if strings.ContainsAny(strings.Join(grid.Rows(), ""), "$.*+@") {
		cmd.PrintErrf("%s: --room keeps only the walls, and ignores the pieces and goals; --sketch keeps them\n",
			plain(file.name))
	}
	return nil
}

// readSketch needs the game, which decides what a row of the sketch looks like.
func (c *generateCommand) readSketch(cmd *cobra.Command) error {
	if !cmd.Flags().Changed("sketch") {
		return nil
	}
	name, read := c.sketch, func() ([]byte, error) { return os.ReadFile(c.sketch) }
	if c.sketch == "-" {
		name, read = "standard input", func() ([]byte, error) { return io.ReadAll(cmd.InOrStdin()) }
	}
	text, err := read()
	if err == nil {
		text, err = charset.Decode(text, "")
	}
	if err == nil {
		c.plan.Settings.Sketch, err = run.ReadSketch(string(text), c.plan.Game != nil)
	}
	if err != nil {
		return inFile(name, err)
	}
	return nil
}

func (c *generateCommand) toCollection(cmd *cobra.Command, bar *progress) (run.Summary, error) {
	c.plan.Progress = bar.showUnsaved
	pool, err := loadOrStart(c.path, collection.New())
	if err != nil {
		return run.Summary{}, err
	}
	c.plan.Game, err = c.game.over(cmd, pool.Game)
	if err != nil {
		return run.Summary{}, err
	}
	if err := c.readSketch(cmd); err != nil {
		return run.Summary{}, err
	}
	c.plan.Settings.Rules = c.rules.over(pool.Rules)
	c.plan.AsRecorded = hasOnlyFlags(cmd, "resume", "levels", "workers", "json")
	return run.Generate(cmd.Context(), fileAt(cmd, c.path), c.plan)
}

func (c *generateCommand) toStream(cmd *cobra.Command, bar *progress) (run.Summary, error) {
	if cmd.Flags().Changed("levels") {
		return run.Summary{}, errors.New("--stream writes to standard output, so it takes no --levels")
	}
	own, err := c.game.over(cmd, nil)
	if err != nil {
		return run.Summary{}, err
	}
	rules := c.rules.over(level.Rules{})
	c.plan.Game, c.plan.Settings.Rules, c.plan.Progress = own, rules, bar.show
	if err := c.readSketch(cmd); err != nil {
		return run.Summary{}, err
	}
	stream, written := collection.Collection{Game: c.plan.Game, Rules: rules}, 0
	return run.Stream(cmd.Context(), c.plan, func(l *record.Level) error {
		bar.clear()
		written++
		return printJSON(cmd.OutOrStdout(), stream.StreamLine(l, written == 1))
	})
}

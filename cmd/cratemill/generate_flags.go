package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/generator"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
)

func (c *generateCommand) addRunFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	addPositiveFlag(cmd, &c.plan.Count, "count", "how many new levels to make")
	flags.Func("seed", "the `N` that decides the levels (default random, and printed)", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("expected a whole number from 0 up")
		}
		c.plan.Seed = &seed
		return nil
	})
	flags.Func("shard", "make only part `I/N` of the --count levels, for import to merge", func(text string) error {
		return c.plan.Shard.UnmarshalText([]byte(text))
	})
	flags.StringArrayVar(&c.plan.Except, "except", nil, "make no near copy of a level in this `FILE` (repeatable)")
	flags.BoolVar(&c.plan.Resume, "resume", false, "finish the recorded run, or start it if there is none")
	flags.BoolVar(&c.stream, "stream", false, "write levels to standard output as JSON Lines, and to no file")
}

func (c *generateCommand) addSettingsFlags(cmd *cobra.Command) {
	flags, s := cmd.Flags(), &c.plan.Settings
	flags.Func("difficulty", "the `TIER`: easy, medium, hard or expert (default medium)", func(text string) error {
		t, err := tier.Parse(text)
		s.Difficulty = t
		return err
	})
	flags.Func("size", "the outer size at most, as `WxH` (default the tier's)", func(text string) (err error) {
		s.Width, s.Height, err = parseSize(text)
		return err
	})
	addPositiveFlag(cmd, &s.Crates, "crates", "crates in a level (default the tier's)")
	addPositiveFlag(cmd, &s.MinPar, "min-par", "keep only levels with at least this par")
	addPositiveFlag(cmd, &s.MaxPar, "max-par", "keep only levels with at most this par")
	addNamesFlag(cmd, &s.Motifs, "motif",
		"only levels that need this `MOTIF`, or several with commas: "+namesOf(motif.All())+ownMotifs)
	addBudgetFlag(cmd, &s.Budget)
	addGameBudgetFlag(cmd, &s.GameBudget)
}

func (c *generateCommand) addLookFlags(cmd *cobra.Command) {
	flags, s := cmd.Flags(), &c.plan.Settings
	flags.StringVar((*string)(&s.Style), "style", "",
		"the `KIND` of level: "+namesOf(generator.Styles())+" (default mixed, which has the other three)")
	flags.BoolVar(&s.Bounds, "bounds", false,
		"keep a level that is solvable but too large for a par; journeys then fill --size")
	flags.StringVar(&c.sketch, "sketch", "", "keep all that is drawn in this `FILE`, and decide each ?")
	flags.StringVar(&s.Symmetry, "symmetry", "",
		"the `KIND` of symmetry that all walls must have: mirror, flip, rotate, both or none")
	flags.StringVar(&c.room, "room", "", "keep the walls drawn in this `FILE`")
	flags.StringVar(&s.Goals, "goals", "",
		"how the goals lie: `figure|scattered|mixed` (default mixed, which is mostly figures)")
	flags.BoolVar(&s.CleanStart, "clean-start", false, "no crate and no player starts on a goal")
	addNamesFlag(cmd, &s.Tiles, "tiles",
		"build with these `KINDS` of special tile, with commas, in the order of a ramp's lessons: "+
			namesOf(generator.TileKinds()))
}

// addNamesFlag adds a flag that takes names with commas between them, and may be repeated.
func addNamesFlag[Name ~string](cmd *cobra.Command, names *[]Name, flag, usage string) {
	cmd.Flags().Func(flag, usage, func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			*names = append(*names, Name(strings.TrimSpace(name)))
		}
		return nil
	})
}

func (c *generateCommand) addKindFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&c.ramp, "ramp", false, "spread --count from one-crate lessons up to --difficulty")
	flags.StringVar(&c.plan.LeadUp, "lead-up", "",
		"make simpler levels that teach the motif of the level with this `ID` (3, without --count)")
	flags.StringVar(&c.plan.Like, "like", "",
		"make levels like those accepted and unlike those rejected, or siblings of one: `accepted|ID`")
	flags.StringVar(&c.from, "from", "",
		"look for --like and --lead-up in the collection at this `PATH` (default --levels)")
	flags.BoolVar(&c.plan.Settings.Plain, "plain", false,
		"only search backward and prove the par: fast and unmeasured, for data sets")
}

func addGameBudgetFlag(cmd *cobra.Command, budget *int) {
	addPositiveFlag(cmd, budget, "game-budget", "only levels that an unpruned search solves within this many positions")
}

func parseSize(text string) (width, height int, err error) {
	across, down, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	width, _ = strconv.Atoi(across)
	height, _ = strconv.Atoi(down)
	if width < 1 || height < 1 {
		return 0, 0, errors.New("expected a width and a height, such as 10x8")
	}
	return width, height, nil
}

// settingFlags has the flag of each setting that the generator may advise changing.
var settingFlags = map[string]string{
	"Budget": "--budget", "Crates": "--crates", "Difficulty": "--difficulty", "GameBudget": "--game-budget",
	"MaxPar": "--max-par", "MinPar": "--min-par", "Motifs": "--motif", "Room": "--room", "Size": "--size",
	"Tiles": "--tiles", "Style": "--style", "Bounds": "--bounds", "Sketch": "--sketch", "Symmetry": "--symmetry",
	"Goals": "--goals", "CleanStart": "--clean-start", "LeadUp": "--lead-up", "Plain": "--plain", "Like": "--like",
}

// withRemedies adds the generator's advice to an error, in terms of flags.
func withRemedies(err error) error {
	failure, ok := errors.AsType[*generator.Error](err)
	if !ok || len(failure.Remedies) == 0 {
		return err
	}
	var tries []string
	for _, remedy := range failure.Remedies {
		tries = append(tries, strings.TrimSpace(remedy.Change+" "+cmp.Or(settingFlags[remedy.Setting], remedy.Setting)))
	}
	return fmt.Errorf("%w\nTry %s", err, strings.Join(tries, ", or "))
}

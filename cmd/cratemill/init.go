package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cratemill/internal/guess"
	"cratemill/internal/output"
	"cratemill/internal/record"
	"cratemill/level/format"
)

type initCommand struct {
	input         input
	dryRun, force bool
	game          guess.Game
}

func newInitCommand() *cobra.Command {
	c := initCommand{game: guess.Game{Files: map[string][]byte{}}}
	cmd := &cobra.Command{
		Use:   "init PATH...",
		Short: "Work out how a game keeps its levels, and write cratemill.json",
		Long: `Work out the files, symbols and keys of a game's levels, and write them to
cratemill.json, so that "cratemill verify" alone gates the game.

PATH is a file or a folder. Only what is sure is written. The game's own constants
name its symbols, or else the parts that they alone can play. Any other symbol is left
out, so that verify stops at it. Where two readings remain, both are shown, for you to
choose. The flags below say what you know already. --config names another file to write.`,
		Example: "  cratemill init src/levels.js\n  cratemill init assets/maps --dry-run\n" +
			"  cratemill init maps --legend crate=3,crate-on-goal=5",
		RunE: c.run,
	}
	c.input.addTo(cmd)
	cmd.Flags().BoolVar(&c.input.layout.SpareCrates, "spare-crates", false, "there may be more crates than goals")
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "print the settings, and write nothing")
	cmd.Flags().BoolVar(&c.force, "force", false, "replace the file even if it has changed since cratemill wrote it")
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	target, _ := cmd.Flags().GetString("config") // the root has it
	target = cmp.Or(target, defaultConfig)
	if len(args) == 0 || slices.Contains(args, "-") {
		return errors.New("init takes the files or folders that hold a game's levels\nSee 'cratemill init --help'")
	}
	if err := c.load(args); err != nil {
		return err
	}
	c.game.Given, c.game.Sources = c.input.layout, c.sourcesAround(args[0])
	c.game.Given.Open = openPlainFile
	readings, err := c.game.Readings(cmd.Context())
	if unsettled, ok := errors.AsType[*guess.UnsettledError](err); ok {
		return fmt.Errorf("%w: run init again with --legend %s", err, shellWord("TILE="+unsettled.Symbol))
	}
	if errors.Is(err, guess.ErrNoReading) {
		readings, err = c.asItIs(err)
	}
	if err != nil {
		return err
	}
	reading, err := chooseReading(cmd, readings)
	if err != nil {
		return err
	}
	found := c.gather(reading.Layout, args)
	if len(found.files) == 0 && reading.LeftOut == nil {
		return errors.New("found no level that can be read in these files")
	}
	if len(found.files) == 0 {
		return fmt.Errorf("nothing says what %.20q stands for, and without that no level can be read: "+
			"run init again with %s, and add each, as in wall=…", reading.LeftOut, flagsOf(reading.Layout))
	}
	text, err := configText(reading.Layout, found, filepath.Dir(target))
	if err == nil && !c.dryRun {
		err = output.WriteFile(target, text, c.force)
	}
	if errors.Is(err, output.ErrChanged) {
		return fmt.Errorf("%w; --force replaces it, and --dry-run shows the settings", err)
	}
	if err != nil {
		return err
	}
	return c.report(cmd.OutOrStdout(), reading, found, target, text)
}

// asItIs is for files of which nothing is to be guessed. It takes them as they are if they have a valid level, as a
// PuzzleScript game does. Otherwise it says why a lone file is unreadable, or names an engine's scene among many.
func (c *initCommand) asItIs(noReading error) ([]guess.Reading, error) {
	var refusal error
	for _, path := range inNaturalOrder(c.paths()) {
		pack, err := c.read(c.input.layout, path)
		if err == nil && slices.ContainsFunc(pack.Levels, isValid) {
			return []guess.Reading{{Layout: c.input.layout}}, nil
		}
		isAboutLevels := len(c.game.Files) == 1 || errors.Is(err, record.ErrScene) || needs(err, "ListKeys")
		if refusal == nil && isUnreadable(err) && isAboutLevels {
			refusal = inFile(path, err)
		}
	}
	advice := "If the game's code places the pieces, those can't be read. Otherwise say what you know, " +
		"with --legend, --list-keys or --spare-crates"
	return nil, cmp.Or(refusal, fmt.Errorf("%w\n%s", noReading, advice))
}

// isUnreadable reports whether an error says more than that a file has no level in known symbols.
func isUnreadable(err error) bool {
	return err != nil && !needs(err, "Legend") && !errors.Is(err, record.ErrNoLevel)
}

func needs(err error, setting string) bool {
	fault, ok := errors.AsType[*record.Error](err)
	return ok && len(fault.Fixes) > 0 && fault.Fixes[0].Setting == setting
}

// chooseReading shows the readings if there are several, and asks which is right if a person is there to answer.
func chooseReading(cmd *cobra.Command, readings []guess.Reading) (guess.Reading, error) {
	const mostShown = 6
	if len(readings) == 1 {
		return readings[0], nil
	}
	cmd.PrintErrf("The levels can be read in %d ways, and nothing says which is right.\n", len(readings))
	readings = readings[:min(len(readings), mostShown)]
	for i, r := range readings {
		cmd.PrintErrf("\n%d) %s\n\n%s", i+1, flagsOf(r.Layout), picture(r.Rows))
	}
	cmd.PrintErr("\n" + pictureKey + "\n")
	if in, ok := cmd.InOrStdin().(*os.File); !ok || !term.IsTerminal(int(in.Fd())) {
		return guess.Reading{}, errors.New("nothing is written: run init again with the flags of the right reading")
	}
	cmd.PrintErrf("Which is right (1 to %d)? ", len(readings))
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		answers <- strings.TrimSpace(answer)
	}()
	select {
	case <-cmd.Context().Done():
		return guess.Reading{}, cmd.Context().Err()
	case answer := <-answers:
		if number, err := strconv.Atoi(answer); err == nil && 1 <= number && number <= len(readings) {
			return readings[number-1], nil
		}
	}
	return guess.Reading{}, errors.New("nothing is written, since no reading was chosen")
}

// flagsOf returns the flags by which one reading may differ from another.
func flagsOf(layout format.Layout) string {
	var flags []string
	if !layout.Legend.Empty() {
		flags = append(flags, "--legend "+shellWord(layout.Legend.String()))
	}
	if layout.RowFirst {
		flags = append(flags, "--row-first")
	}
	if layout.FromOne {
		flags = append(flags, "--from-one")
	}
	return cmp.Or(strings.Join(flags, " "), "as it is, which needs no flag")
}

const pictureKey = "  # wall  @ player  $ crate  . goal  * crate on a goal  + player on a goal  ? unknown\n"

func picture(rows []string) string {
	var out strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&out, strings.TrimRight("  "+plain(row), " "))
	}
	return out.String()
}

func (c *initCommand) report(w io.Writer, r guess.Reading, found holdings, target string, text []byte) error {
	const mostDoubts = 12
	var out strings.Builder
	all := placesIn(found.files)
	fmt.Fprintf(&out, "Found %s in %s. This is ", counted(len(all), "level"), counted(len(found.files), "file"))
	if at := slices.IndexFunc(all, func(p place) bool { return isValid(*p.level) }); at >= 0 {
		fmt.Fprintf(&out, "%s\n\n%s", all[at].file.where(*all[at].level), picture(all[at].level.Rows))
	} else {
		fmt.Fprintf(&out, "one of them\n\n%s", picture(r.Rows))
	}
	out.WriteString("\n" + pictureKey + "\n")
	doubts := slices.Concat(r.Notes, found.doubts)
	if len(r.LeftOut) > 0 {
		const leftOut = "nothing says what %.20q stands for, so verify stops there until you add it to the legend, " +
			"as in crate-on-goal=%.20s or ice=%.20[2]s"
		doubts = slices.Insert(doubts, 0, fmt.Sprintf(leftOut, r.LeftOut, r.LeftOut[0]))
	}
	if len(doubts) > mostDoubts {
		doubts = append(doubts[:mostDoubts], fmt.Sprintf("and %d more", len(doubts)-mostDoubts))
	}
	heading := "In doubt:"
	if len(doubts) == 0 {
		heading = "Nothing is in doubt."
	}
	fmt.Fprintln(&out, heading)
	for _, doubt := range doubts {
		fmt.Fprintf(&out, "  - %s\n", plain(doubt))
	}
	did, verify := "Wrote", "cratemill verify"
	if c.dryRun {
		did = "Would write"
	}
	if target != defaultConfig {
		verify += " --config " + shellWord(target)
	}
	fmt.Fprintf(&out, "\n%s %s, with which '%s' gates the game:\n%s",
		did, plain(target), verify, plainLines(string(text)))
	_, err := io.WriteString(w, out.String())
	return err
}

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver"
)

type replayCommand struct {
	input  input
	rules  ruleFlags
	moves  string
	asJSON bool
}

func newReplayCommand() *cobra.Command {
	var c replayCommand
	cmd := &cobra.Command{
		Use:   "replay FILE...",
		Short: "Play some moves on a level, and draw the board",
		Long: `Play --moves on one level of FILE, in any game, and draw the board. Play stops at a win.

The keys are l, u, r and d, and x for the action of a game that has one. Case
and white space don't matter. A move that can't be made is an error that gives
its position.`,
		Example: "  cratemill replay pack.xsb --level 3 --moves rrUl\n  cratemill replay game.txt --moves rrx --json",
		Args:    someFiles,
		RunE:    c.run,
	}
	c.input.addTo(cmd)
	c.input.game.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	cmd.Flags().StringVar(&c.moves, "moves", "", "the `KEYS` to play")
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

// replayLine is the output of "replay --json". A cell is the sorted names of its objects, with spaces between.
type replayLine struct {
	Won   bool       `json:"won"`
	Moves int        `json:"moves"`
	Cells [][]string `json:"cells"`
}

func (c *replayCommand) run(cmd *cobra.Command, args []string) error {
	q, err := c.input.askOne(cmd, args, solver.Options{})
	if err != nil {
		return err
	}
	if q.puzzle == nil {
		return shortfall(q.file.whyInvalid(*q.level))
	}
	puzzle, err := q.opts.Rules.Apply(q.puzzle)
	if err != nil {
		return err
	}
	play, err := game.Replay(puzzle, c.moves)
	if err != nil {
		return err
	}
	if c.asJSON {
		return printJSON(cmd.OutOrStdout(), replayLine{play.Won, len(play.Moves), cellsOf(puzzle.Frame(play.End()))})
	}
	outcome := "not won"
	if play.Won {
		outcome = "won"
	}
	board := plainLines(strings.Join(drawPlay(puzzle, play), "\n"))
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s after %s\n", board, outcome, counted(len(play.Moves), "move"))
	return err
}

func cellsOf(frame game.Frame) [][]string {
	rows := make([][]string, len(frame))
	for y, row := range frame {
		for _, names := range row {
			rows[y] = append(rows[y], strings.Join(slices.Sorted(slices.Values(names)), " "))
		}
	}
	return rows
}

// drawPlay returns the rows of the last position, and below them the meaning of each symbol that isn't the game's own.
func drawPlay(p game.Puzzle, play game.Play) []string {
	var drawing game.Drawing
	if rules, isSokoban := p.Game().(level.Rules); isSokoban { // its tiles have usual symbols that no palette lists
		b, _, _ := level.Sokoban(p)
		played, _ := rules.Replay(b, play.Moves) // they have been played once already
		drawing = b.At(played.End()).Drawing()
	} else {
		drawing = redraw(p, play.End())
	}
	var legend []string
	for symbol, meaning := range drawing.Legend {
		legend = append(legend, symbol+" = "+meaning)
	}
	slices.Sort(legend)
	return append(drawing.Rows, legend...)
}

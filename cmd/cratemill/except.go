package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/level/format"
)

// readExcepted reads the files of --except, in a game's own symbols if it has any. An invalid level can't be compared,
// so it is pointed out, and a file that has only such levels is refused.
func readExcepted(cmd *cobra.Command, own game.Game, paths ...string) (levels []format.Level, err error) {
	in := input{layout: format.Layout{Game: own}}
	files, err := in.readFiles(cmd, paths)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if own == nil && file.Game != nil && !slices.ContainsFunc(file.Levels, isSokoban) {
			return nil, fmt.Errorf("--except has no valid level: %s is a game with rules of its own", file.name)
		}
		invalid := slices.DeleteFunc(slices.Clone(file.Levels), func(l format.Level) bool { return l.Puzzle != nil })
		switch {
		case len(invalid) == 0:
		case len(invalid) == len(file.Levels):
			return nil, fmt.Errorf("--except has no valid level: %s", file.whyInvalid(invalid[0]))
		default:
			cmd.PrintErrf("warning: --except passes over %s, such as %s\n",
				counted(len(invalid), "invalid level"), file.whyInvalid(invalid[0]))
		}
		levels = append(levels, file.Levels...)
	}
	return levels, nil
}

func isSokoban(l format.Level) bool { return l.Board() != nil }

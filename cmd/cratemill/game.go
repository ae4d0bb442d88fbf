package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/charset"
	"cratemill/internal/record"
)

// gameFlag is --game: a PuzzleScript file with a game's own rules.
type gameFlag struct{ path string }

func (g *gameFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&g.path, "game", "",
		"a PuzzleScript `FILE` with the game's own rules (default those that the levels' file states)")
}

// over returns the game that the flag names, or else a collection's own, which is nil for Sokoban.
func (g *gameFlag) over(cmd *cobra.Command, own game.Game) (game.Game, error) {
	if g.path == "" {
		return own, nil
	}
	text, err := os.ReadFile(g.path)
	if err != nil {
		return nil, inFile(g.path, err)
	}
	encoding, _ := cmd.Flags().GetString("encoding") // empty for a command that lacks the flag
	script, err := compileGame(text, encoding)
	if err != nil {
		return nil, inFile(g.path, err)
	}
	return script, nil
}

func compileGame(text []byte, encoding string) (*puzzlescript.Game, error) {
	text, err := charset.Decode(text, encoding)
	switch {
	case err != nil:
		return nil, err
	case !puzzlescript.Detect(string(text)):
		return nil, errors.New("--game takes the source of a PuzzleScript game, and this has none of its sections")
	case bytes.ContainsRune(text, utf8.RuneError):
		return nil, errors.New("some bytes of the game's source don't decode: save it as UTF-8, or give --encoding")
	}
	return puzzlescript.Compile(string(text))
}

// checkRules refuses a file that states other rules than --game does, since the answers would be about the wrong game.
// A project's setting is for its collection and its bare rows, and not for each PuzzleScript file that is named.
func (in *input) checkRules(cmd *cobra.Command, file levelFile) error {
	switch {
	case in.game.path == "" || !file.hasOtherRules(in.layout.Game):
	case file.IsOurs():
		return fmt.Errorf("the game that %s keeps differs from %s; "+
			"'cratemill recompute --game %[2]s' brings it up to date", file.name, in.game.path)
	case givenByHand(cmd, "game"):
		return fmt.Errorf("%s has its own rules, and they are not those of %s", file.name, in.game.path)
	}
	return nil
}

// hasOtherRules reports whether a file states rules that aren't a game's.
func (f levelFile) hasOtherRules(own game.Game) bool {
	return (f.IsOurs() || f.Game != nil) && record.GameID(f.Game) != record.GameID(own)
}

package main

import (
	"bytes"
	"errors"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/charset"
)

// gameFlag is --game: a PuzzleScript file with a game's own rules.
type gameFlag struct{ path string }

func (g *gameFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&g.path, "game", "",
		"a PuzzleScript `FILE` with the game's own rules (a collection keeps its own)")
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

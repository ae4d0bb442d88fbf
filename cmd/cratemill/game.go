package main

import (
	"errors"
	"os"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cratemill/game"
	"cratemill/game/puzzlescript"
)

// gameFlag is --game: a PuzzleScript file with a game's own rules.
type gameFlag struct{ path string }

func (g *gameFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&g.path, "game", "", "a PuzzleScript `FILE` with the game's own rules (default the collection's)")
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
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	switch {
	case err != nil:
		return nil, err
	case !puzzlescript.Detect(string(text)):
		return nil, errors.New("--game takes the source of a PuzzleScript game, and this has none of its sections")
	case !utf8.Valid(text):
		return nil, errors.New("the game's source is not UTF-8: save it as UTF-8, or name its encoding with --encoding")
	}
	return puzzlescript.Compile(string(text))
}

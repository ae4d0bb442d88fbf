package collection

import (
	"errors"
	"fmt"
	"strings"

	"cratemill/game"
	"cratemill/game/puzzlescript"
)

// storedGame is a collection's own rules, as its file has them.
type storedGame struct {
	Name string `json:"name,omitempty"`
	// Source is PuzzleScript, one line an entry, so that a change can be judged in a pull request. A Go program's game
	// has none.
	Source []string `json:"source,omitempty"`
	// CRLF is set if the lines ended so in the maker's file.
	CRLF bool `json:"crlf,omitempty"`
}

func storedGameOf(own game.Game) *storedGame {
	if own == nil {
		return nil
	}
	stored := &storedGame{Name: own.Name()}
	if script, ok := own.(*puzzlescript.Game); ok {
		source := script.WithLevels(nil)
		stored.CRLF = strings.Contains(source, "\r\n")
		source = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)
		stored.Source = strings.Split(strings.TrimSuffix(source, "\n"), "\n")
	}
	return stored
}

func (s *storedGame) compile() (game.Game, error) {
	if s.Source != nil {
		source := strings.Join(s.Source, "\n") + "\n"
		if s.CRLF {
			source = strings.ReplaceAll(source, "\n", "\r\n")
		}
		script, err := puzzlescript.Compile(source)
		if err != nil {
			return nil, fmt.Errorf("its source: %w", err)
		}
		return script, nil
	}
	if s.Name == "" {
		return nil, errors.New(`a game has a "source" or a "name"`)
	}
	return absentGame(s.Name), nil
}

// absentGame stands for a game that a file names, but whose code is in a Go program.
type absentGame string

func (a absentGame) Name() string { return string(a) }

func (absentGame) Palette() game.Palette { return game.Palette{} }

func (a absentGame) Load(game.Drawing) (game.Puzzle, error) { return nil, a.Check() }

// Check says why the game can't be played.
func (a absentGame) Check() error {
	return fmt.Errorf("only the Go program that defines the game %q can play it", string(a))
}

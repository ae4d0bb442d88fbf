// Package compile turns the source of a PuzzleScript game into a program.
package compile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

// The limits of a game.
const (
	maxObjects = 1000
	maxLayers  = 200
	maxWins    = 1000
	// maxRules counts the rules once directions and properties are spelled out, and maxTerms the names in them.
	maxRules = 50_000
	maxTerms = 2_000_000
)

// Game is a compiled game.
type Game struct {
	*program.Program
	// Symbols are the characters that a level may use, in the order of their definition.
	Symbols []Symbol
}

// Symbol is a character in lower case, and the objects that it puts in its cell.
type Symbol struct {
	Char    rune
	Objects []program.Object
}

type compiler struct {
	*program.Program
	file  *syntax.File
	names map[string]*meaning
	// rules and terms count toward their limits.
	rules, terms int
	chances      []chance
}

// Compile compiles a game. Its errors are of type [*syntax.Error].
func Compile(file *syntax.File) (*Game, error) {
	c := &compiler{Program: &program.Program{}, file: file, names: map[string]*meaning{}}
	for _, step := range []func() error{c.readSettings, c.defineNames, c.findRoles, c.compileRules, c.refuseChance} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &Game{Program: c.Program, Symbols: c.symbols()}, nil
}

func (c *compiler) readSettings() error {
	settings := c.file.Settings
	if clock, found := settings["realtime_interval"]; found {
		return syntax.Errorf(clock.Line, "realtime_interval makes the game run by a clock, so its levels have no par")
	}
	for _, name := range []string{"background_color", "text_color"} {
		if colour, found := settings[name]; found && !syntax.IsColour(strings.ToLower(colour.Value)) {
			return syntax.Errorf(colour.Line, "%q is neither the name of a colour nor a code such as #1412fa",
				colour.Value)
		}
	}
	_, c.RulesAtStart = settings["run_rules_on_level_start"]
	_, c.PlayerMustMove = settings["require_player_movement"]
	return nil
}

// findRoles finds the player, the background and what wins.
func (c *compiler) findRoles() error {
	player, background := c.names["player"], c.names["background"]
	switch {
	case player == nil:
		return syntax.Errorf(0, "the game has no Player, among its objects or in its legend")
	case background == nil:
		return syntax.Errorf(0, "the game has no Background, among its objects or in its legend")
	case background.kind == aggregate:
		return syntax.Errorf(background.line, `the background can't be defined with "and"`)
	case background.layer < 0:
		return syntax.Errorf(background.line, "the objects of the background must share a collision layer")
	}
	c.Player = player.selector()
	c.Background = background.objects[0]
	for _, sound := range c.file.Sounding {
		if c.names[sound.Names[0]].kind == aggregate {
			return syntax.Errorf(sound.Line, `%q is defined with "and", so it can't have a sound`, sound.Names[0])
		}
	}
	if len(c.file.Wins) > maxWins {
		return syntax.Errorf(c.file.Wins[maxWins].Line, "the game passes the limit of %d win conditions", maxWins)
	}
	quantifiers := map[string]program.Quantifier{"no": program.No, "some": program.Some, "all": program.All}
	for _, win := range c.file.Wins {
		c.Wins = append(c.Wins, program.Condition{
			Quantifier: quantifiers[win.Quantifier],
			Subject:    c.names[win.Subject].selector(),
			On:         c.names[cmp.Or(win.On, win.Subject)].selector(),
		})
	}
	return nil
}

func (c *compiler) symbols() (symbols []Symbol) {
	var names []string
	for _, object := range c.file.Objects {
		names = append(names, object.Name)
	}
	for _, definition := range c.file.Legend {
		names = append(names, definition.Name)
	}
	for _, name := range names {
		if char, size := utf8.DecodeRuneInString(name); size == len(name) && c.names[name].kind != property {
			symbols = append(symbols, Symbol{Char: char, Objects: slices.Sorted(slices.Values(c.names[name].objects))})
		}
	}
	return symbols
}

// Package puzzlescript runs games that are written in PuzzleScript, as a [game.Game]. It covers all of the language
// that leaves nothing to chance or to a clock, and plays as PuzzleScript's own engine does.
//
// A turn is one key, with all the ticks that its again commands ask for. The keys are "l", "u", "r", "d", and "x" for
// the action unless the game has noaction. Its puzzles are [game.Reducible], [game.Separable], [game.Estimator] and
// [game.Locator], and [level.Sokoban] knows those that are Sokoban.
package puzzlescript

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/compile"
	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/sokoban"
	"cratemill/game/puzzlescript/internal/sprite"
	"cratemill/game/puzzlescript/internal/syntax"
)

// The limits of a level: its cells, and those times the runs of cells in the game's rules, each of which takes a bit.
const (
	maxCells    = 1 << 16
	maxRunCells = 1 << 30
)

// Error is a fault in a game's source, or what keeps it from having pars. Its fields are Line, which counts from 1 and
// is 0 if no one line is at fault, and Cause.
type Error = syntax.Error

// Game is a compiled game. It never changes, so goroutines may share it.
type Game struct {
	source  string
	file    *syntax.File
	program *program.Program
	symbols []compile.Symbol
	// objectsOf has the objects of each symbol.
	objectsOf map[rune][]program.Object
	keys      []game.Key
	colours   sprite.Colours
	mostCells int
	// These are worked out when they are first needed.
	palette    func() game.Palette
	rules      func() []game.Rule
	symmetries func() []program.Symmetry
	roles      func() []role
	sokoban    func() sokoban.Reader
}

// Detect reports whether text is meant as a PuzzleScript game, even if it has faults.
func Detect(text string) bool { return syntax.Detect(text) }

// Compile compiles a game, which need have no levels. Its errors are of type [*Error].
func Compile(source string) (*Game, error) {
	file, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	compiled, err := compile.Compile(file)
	if err != nil {
		return nil, err
	}
	g := &Game{
		source: source, file: file, program: compiled.Program, symbols: compiled.Symbols,
		objectsOf: map[rune][]program.Object{}, keys: []game.Key("lurdx"),
	}
	if _, found := file.Settings["noaction"]; found {
		g.keys = g.keys[:4:4]
	}
	for _, symbol := range g.symbols {
		g.objectsOf[symbol.Char] = symbol.Objects
	}
	g.mostCells = mostCells(g.program)
	g.colours, err = sprite.ColoursOf(file)
	if err != nil {
		return nil, err
	}
	g.palette = sync.OnceValue(g.makePalette)
	g.rules = sync.OnceValue(g.nameRules)
	g.symmetries = sync.OnceValue(g.program.Symmetries)
	g.roles = sync.OnceValue(g.findRoles)
	g.sokoban = sync.OnceValue(func() sokoban.Reader { return sokoban.Recognise(file, g.program) })
	for _, l := range file.Levels {
		if row, err := g.checkSymbols(l.Rows); err != nil {
			return nil, syntax.Errorf(l.Lines[row], "%v", err)
		}
	}
	return g, nil
}

func mostCells(p *program.Program) int {
	runs := 1
	for rule := range p.Rules {
		for _, pattern := range rule.Patterns {
			runs += len(pattern)
		}
	}
	return min(maxCells, maxRunCells/runs)
}

// Title returns the title in the game's prelude, if any.
func (g *Game) Title() string { return g.file.Settings["title"].Value }

// Author returns the author in the game's prelude, if any.
func (g *Game) Author() string { return g.file.Settings["author"].Value }

// Name returns the game's title, or "PuzzleScript" if it has none.
func (g *Game) Name() string { return cmp.Or(g.Title(), "PuzzleScript") }

// Keys returns the keys of every level: "l", "u", "r" and "d", and then "x" unless the game has noaction.
func (g *Game) Keys() []game.Key { return slices.Clone(g.keys) }

// Palette returns the game's objects and symbols. A symbol is in lower case, and a level may use it in either.
// Its objects include the game's first background, if it names none. A background's sprite is opaque, and shows the
// game's background_color where it draws nothing.
func (g *Game) Palette() game.Palette { return g.palette() }

func (g *Game) makePalette() (palette game.Palette) {
	substance := g.program.ScopeOfAnyLevel().Substance()
	for object, name := range g.program.Objects {
		backdrop := "transparent"
		if g.program.LayerOf[object] == g.program.LayerOf[g.program.Background] {
			backdrop = cmp.Or(strings.ToLower(g.file.Settings["background_color"].Value), "#000")
		}
		declared := slices.IndexFunc(g.file.Objects, func(o syntax.Object) bool { return o.Name == name })
		palette.Objects = append(palette.Objects, game.Object{
			Name:       name,
			Player:     slices.Contains(g.program.Player.Objects, program.Object(object)),
			Decoration: !substance.Objects[object],
			Sprite:     g.colours.Draw(g.file.Objects[declared], backdrop),
		})
	}
	for _, symbol := range g.symbols {
		cell := program.NewBoard(1, 1, len(g.program.Layers))
		g.put(cell.Objects, symbol.Objects)
		g.fillBackground(cell)
		palette.Symbols = append(palette.Symbols, game.Symbol{Char: symbol.Char, Objects: g.names(cell.Objects)})
	}
	return palette
}

func (g *Game) names(objects []program.Object) []string {
	names := make([]string, 0, len(objects))
	for _, object := range objects {
		if object != program.None {
			names = append(names, g.program.Objects[object])
		}
	}
	return names
}

// checkSymbols returns the first row that has a symbol with no meaning.
func (g *Game) checkSymbols(rows []string) (int, error) {
	for y, row := range rows {
		for _, char := range row {
			if g.objectsOf[unicode.ToLower(char)] == nil {
				return y, fmt.Errorf(`%q is no symbol of the legend, or is one defined with "or"`, string(char))
			}
		}
	}
	return 0, nil
}

// Load makes a level from rows in the game's symbols. As in PuzzleScript, the first row gives the width, and a
// shorter one goes on with its last symbol.
func (g *Game) Load(drawing game.Drawing) (game.Puzzle, error) {
	rows := drawing.Rows
	if len(rows) == 0 || slices.Contains(rows, "") {
		return nil, errors.New("a level needs at least one row, and a symbol in each")
	}
	width := utf8.RuneCountInString(rows[0])
	if width*len(rows) > g.mostCells {
		return nil, fmt.Errorf("the level is %d by %d, which is more than the limit of %d cells for this game",
			width, len(rows), g.mostCells)
	}
	board := program.NewBoard(width, len(rows), len(g.program.Layers))
	for y, row := range rows {
		var objects []program.Object
		for x := 0; x < width || row != ""; x++ {
			if row != "" {
				char, size := utf8.DecodeRuneInString(row)
				objects, row = g.objectsOf[unicode.ToLower(char)], row[size:]
			}
			if objects == nil {
				_, err := g.checkSymbols(rows)
				return nil, fmt.Errorf("row %d: %w", y+1, err)
			}
			if x < width {
				g.put(board.At(board.Index(x, y)), objects)
			}
		}
	}
	g.fillBackground(board)
	return &drawn{puzzle{game: g, program: g.program, level: board, rows: slices.Clone(rows)}}, nil
}

func (g *Game) put(cell, objects []program.Object) {
	for _, object := range objects {
		cell[g.program.LayerOf[object]] = object
	}
}

// fillBackground gives the cells that have no background the first one that the level draws.
func (g *Game) fillBackground(board program.Board) {
	background := g.program.Background
	layer := g.program.LayerOf[background]
	for cell := range board.Cells() {
		if board.At(cell)[layer] != program.None {
			background = board.At(cell)[layer]
			break
		}
	}
	for cell := range board.Cells() {
		if board.At(cell)[layer] == program.None {
			board.At(cell)[layer] = background
		}
	}
}

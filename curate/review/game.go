package review

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/record"
)

// shownGame is what the page needs to draw and to paint a game with its own rules.
type shownGame struct {
	Name string `json:"name"`
	// Stamp differs whenever the rules do.
	Stamp   string        `json:"stamp"`
	Keys    string        `json:"keys"`
	Objects []shownObject `json:"objects"`
	Symbols []shownSymbol `json:"symbols"`
}

type shownObject struct {
	Name   string `json:"name"`
	Player bool   `json:"player,omitempty"`
	// Sprite has rows of CSS colours. A clear pixel is empty.
	Sprite [][]string `json:"sprite"`
}

type shownSymbol struct {
	Char    string   `json:"char"`
	Objects []string `json:"objects"`
}

// showGame returns nil for Sokoban, which the page knows.
func showGame(c *collection.Collection) *shownGame {
	if c.Game == nil {
		return nil
	}
	shown := &shownGame{Name: c.Game.Name(), Stamp: record.GameID(c.Game)}
	palette := c.Game.Palette()
	for _, object := range palette.Objects {
		shown.Objects = append(shown.Objects, shownObject{object.Name, object.Player, pixelsOf(object.Sprite)})
	}
	for _, symbol := range palette.Symbols {
		shown.Symbols = append(shown.Symbols, shownSymbol{spelling(symbol.Char, c.Levels), symbol.Objects})
	}
	if keyed, ok := c.Game.(interface{ Keys() []game.Key }); ok {
		shown.Keys = string(keyed.Keys())
	}
	return shown
}

// spelling returns a symbol in the case that the first levels write it in.
func spelling(symbol rune, levels []*record.Level) string {
	capital := strings.ToUpper(string(symbol))
	for _, l := range levels[:min(len(levels), 20)] {
		if slices.ContainsFunc(l.Rows, func(row string) bool { return strings.Contains(row, capital) }) {
			return capital
		}
	}
	return string(symbol)
}

func pixelsOf(sprite image.Image) [][]string {
	if sprite == nil {
		return nil
	}
	bounds := sprite.Bounds()
	rows := make([][]string, bounds.Dy())
	for y := range rows {
		rows[y] = make([]string, bounds.Dx())
		for x := range rows[y] {
			pixel := color.NRGBAModel.Convert(sprite.At(bounds.Min.X+x, bounds.Min.Y+y)).(color.NRGBA)
			if pixel.A > 0 {
				rows[y][x] = fmt.Sprintf("#%02x%02x%02x%02x", pixel.R, pixel.G, pixel.B, pixel.A)
			}
		}
	}
	return rows
}

type motifWords struct {
	Name        motif.Motif `json:"name"`
	Label       string      `json:"label"`
	Description string      `json:"description"`
}

// motifsOf returns what the queue can be filtered by: Sokoban's ideas, or those of a game's rules that a level needs.
func motifsOf(c *collection.Collection) []motifWords {
	var motifs []motifWords
	if c.Game == nil {
		for _, m := range motif.All() {
			label, description := motif.Describe(m)
			motifs = append(motifs, motifWords{m, label, description})
		}
		return motifs
	}
	for _, rule := range neededRules(c.Levels) {
		motifs = append(motifs, motifWords{motif.Motif(rule.Name), fmt.Sprint("line ", rule.Line), rule.Text})
	}
	return motifs
}

func neededRules(levels []*record.Level) []game.Rule {
	byName := map[string]game.Rule{}
	for _, l := range levels {
		for _, rule := range l.Measures.Needs {
			byName[rule.Name] = rule
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b game.Rule) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Name, b.Name))
	})
}

// rectangle returns rows as PuzzleScript reads them: as wide as the first. A short one repeats its last symbol.
func rectangle(rows []string) []string {
	rows = slices.Clone(rows)
	for y, row := range rows {
		symbols, width := []rune(row), utf8.RuneCountInString(rows[0])
		for len(symbols) > 0 && len(symbols) < width {
			symbols = append(symbols, symbols[len(symbols)-1])
		}
		rows[y] = string(symbols[:min(width, len(symbols))])
	}
	return rows
}

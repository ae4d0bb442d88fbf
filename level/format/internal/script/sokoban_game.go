package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/sokoscript"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// signature is a comment in the prelude of every game that we write.
const signature = "Made with cratemill"

// design adds looks and sounds to the rules.
type design struct{ sokoscript.Design }

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

var (
	asFloor  = tile.Floor.Square()
	asWall   = tile.Wall.Square()
	asCrate  = tile.Crate.Square()
	asPlayer = tile.Player.Square()
)

// sokobanGame is a game to write for levels that have none. Each of its texts must be one line.
type sokobanGame struct {
	Title, Author string
	Rules         level.Rules
	// Notes become comments, and Ending the messages after the last level.
	Notes, Ending []string
	Stages        []stage
}

// stage is one level of a game, with the messages and the comments that come before it.
type stage struct {
	Messages, Notes []string
	Board           *level.Board
}

// Source returns the game's source.
func (g sokobanGame) Source() (string, error) {
	if err := g.Rules.Check(); err != nil {
		return "", err
	}
	if g.Rules.Pull {
		return "", errors.New("a PuzzleScript game can't be played with pulls: its only moves are the four arrow keys")
	}
	var glyphs glyphs
	var drawn []string
	for _, s := range g.Stages {
		drawn = append(drawn, messages(s.Messages)...)
		notes := each(s.Notes, sokoscript.Comment)
		drawn = append(drawn, strings.Join(append(notes, glyphs.draw(s.Board)...), "\n"))
	}
	d := newDesign(glyphs.squares, g.Rules)
	var out strings.Builder
	out.WriteString(strings.Join(g.prelude(d), "\n") + "\n")
	for _, section := range [...][2]string{
		{"OBJECTS", strings.Join(d.objects(), "\n\n")},
		{"LEGEND", strings.Join(append(glyphs.legend(), d.Groups()...), "\n")},
		{"SOUNDS", strings.Join(d.sounds(), "\n")},
		{"COLLISIONLAYERS", strings.Join(d.Layers(), "\n")},
		{"RULES", strings.Join(d.RuleLines(), "\n")},
		{"WINCONDITIONS", strings.Join(d.WinConditions(), "\n")},
		{"LEVELS", strings.Join(append(drawn, messages(g.Ending)...), "\n\n")},
	} {
		fmt.Fprintf(&out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", len(section[0])), section[0], section[1])
	}
	return out.String(), nil
}

func (g sokobanGame) prelude(d *design) []string {
	lines := []string{"title " + squareBrackets.Replace(g.Title)}
	if g.Author != "" {
		lines = append(lines, "author "+squareBrackets.Replace(g.Author))
	}
	lines = append(lines, "background_color "+backdrop, "noaction")
	if d.Slides() {
		lines = append(lines, "again_interval 0.05")
	}
	notes := each(append([]string{signature}, g.Notes...), sokoscript.Comment)
	return slices.Concat(lines, d.Settings(), []string{""}, notes)
}

var squareBrackets = strings.NewReplacer("(", "[", ")", "]")

// messages divides the texts so that each part fits the engine's screen, however its words fall.
func messages(texts []string) (lines []string) {
	const longest = 180
	for _, text := range texts {
		for rest := []rune(text); len(rest) > 0; {
			cut := min(len(rest), longest)
			for back := cut; len(rest) > longest && back > longest/2; back-- {
				if rest[back] == ' ' {
					cut = back
					break
				}
			}
			lines, rest = append(lines, "message "+strings.TrimSpace(string(rest[:cut]))), rest[cut:]
		}
	}
	return lines
}

// parts returns the floor of a square and its piece, either of which may be plain floor.
func parts(s tile.Square) []tile.Square {
	return []tile.Square{s.Bare(), {Player: s.Player, Crate: s.Crate, Color: s.Color}}
}

// newDesign has the tiles of the squares, and those that its rules name.
func newDesign(squares []tile.Square, rules level.Rules) *design {
	needed := []tile.Square{asFloor, asWall, asCrate, asPlayer}
	for _, s := range squares {
		needed = append(needed, parts(s)...)
		switch s.Ground {
		case tile.GroundFragile:
			needed = append(needed, tile.Square{Ground: tile.GroundHole})
		case tile.GroundGoal:
			needed = append(needed, tile.Square{Crate: true, Color: s.Label})
		}
	}
	tiles := slices.DeleteFunc(badge.Tiles(), func(square tile.Square) bool { return !slices.Contains(needed, square) })
	return &design{sokoscript.Design{Tiles: tiles, Rules: rules}}
}

func (d *design) objects() []string {
	defined := each(d.Tiles, func(square tile.Square) string {
		return sokoscript.ObjectName(square) + "\n" + spriteOf(square)
	})
	defined = append(defined, sokoscript.Outside+"\n"+backdrop)
	for _, door := range d.Floors(tile.GroundDoor) {
		defined = append(defined, sokoscript.BarsName(door)+"\n"+barsSprite.wearing(door.Label))
	}
	for _, marker := range d.Markers() {
		defined = append(defined, marker+"\ntransparent")
	}
	return defined
}

func (d *design) sounds() []string {
	lines := []string{d.AnyCrate() + " move 41506107", "endlevel 63150303"}
	if d.Has(tile.GroundHole, tile.GroundPit) {
		lines = append(lines, "sfx0 27418702")
	}
	return lines
}

// glyphs gives each square a character, in the order that they are met.
type glyphs struct {
	squares []tile.Square
	of      map[tile.Square]rune
	spent   int
}

const outsideGlyph = '_'

// usualGlyphs are those of PuzzleScript's own examples, where it has one.
var usualGlyphs = map[string]rune{
	"floor": '.', "wall": '#', "player": 'p', "crate": '*', "goal": 'o',
	"crate-on-goal": '@', "player-on-goal": '+', "ice": '~',
}

// spareGlyphs has no capitals, since the engine ignores case, no sign of its rules, and no m to spell "message" with.
const spareGlyphs = "abcdefghijklnqrstuwxyz0123456789!$%&:;?"

func (g *glyphs) glyph(s tile.Square) rune {
	if g.of == nil {
		g.of = map[tile.Square]rune{}
	}
	if g.of[s] == 0 {
		glyph, usual := usualGlyphs[s.String()]
		if !usual {
			glyph = '一' + rune(g.spent) // ideographs have no case either
			if g.spent < len(spareGlyphs) {
				glyph = rune(spareGlyphs[g.spent])
			}
			g.spent++
		}
		g.of[s], g.squares = glyph, append(g.squares, s)
	}
	return g.of[s]
}

func (g *glyphs) draw(b *level.Board) (rows []string) {
	for y, squares := range badge.Squares(&b.Grid) {
		row := make([]rune, len(squares))
		for x, s := range squares {
			row[x] = outsideGlyph
			if s != asFloor || b.Inside(level.Cell{X: x, Y: y}) {
				row[x] = g.glyph(s)
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

// legend names the floor for every glyph, or the engine might put Outside under it.
func (g *glyphs) legend() []string {
	lines := each(g.squares, func(s tile.Square) string {
		onFloor := slices.DeleteFunc(parts(s), func(part tile.Square) bool { return part == asFloor })
		names := each(append([]tile.Square{asFloor}, onFloor...), sokoscript.ObjectName)
		return fmt.Sprintf("%c = %s", g.of[s], strings.Join(names, " and "))
	})
	return append(lines, string(outsideGlyph)+" = Outside")
}

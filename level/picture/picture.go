// Package picture draws the levels of any game: many on a contact sheet, or one as an animation of its solution.
package picture

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"cratemill/game"
	"cratemill/level"
	"cratemill/level/internal/art"
)

// Card is a level and the two lines of text below it.
type Card struct {
	// Board is a [*level.Board], or a puzzle of any other game.
	Board          game.Puzzle
	Title, Caption string
}

var (
	pageInk    = rgb(0xf4f2ed)
	cardInk    = rgb(0xffffff)
	ruleInk    = rgb(0xdfdbd1)
	titleInk   = rgb(0x1f2530)
	captionInk = rgb(0x616875)
	barInk     = rgb(0x2f6fe4)
)

var errNoLevel = errors.New("a card has no level to draw")

// scene is a level and some turns of play, ready to draw.
type scene interface {
	// Size returns the columns and the rows.
	Size() image.Point
	Turns() int
	// Frames returns how many frames it takes to show a turn smoothly.
	Frames(turn int) int
	// Draw draws the level after so many turns, and so many frames into the next.
	Draw(dst *image.RGBA, origin image.Point, tile, turn, frame int)
}

// newScene gives Sokoban its own art, in which walls join and pieces glide. Any other game is drawn from its palette.
func newScene(p game.Puzzle, moves string, sprites art.Sprites) (scene, error) {
	if isNil(p) {
		return nil, errNoLevel
	}
	b, rules, hasBoard := level.Sokoban(p)
	if _, builtIn := p.Game().(level.Rules); builtIn && hasBoard {
		return art.NewScene(b, rules, moves, sprites)
	}
	return newSpriteScene(p, moves)
}

func isNil(p game.Puzzle) bool { return p == nil || p == (*level.Board)(nil) }

// tileToFit returns the largest tile, up to most, with which a scene fits in a square.
func tileToFit(s scene, side, most int) int {
	size := s.Size()
	return max(min(side/max(size.X, size.Y, 1), most), 1)
}

func fill(dst draw.Image, area image.Rectangle, ink color.Color) {
	draw.Draw(dst, area, image.NewUniform(ink), image.Point{}, draw.Src)
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

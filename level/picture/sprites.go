package picture

import (
	"image"
	"image/color"
	"image/draw"

	"cratemill/game"
	"cratemill/level/internal/badge"
)

// spriteScene draws any game from its frames and its palette.
type spriteScene struct {
	puzzle  game.Puzzle
	states  []game.State
	size    image.Point
	sprites map[string]image.Image
	// scaled has each sprite at the size of tile that was last drawn.
	scaled map[string]*image.RGBA
}

func newSpriteScene(p game.Puzzle, moves string) (*spriteScene, error) {
	play, err := game.Replay(p, moves)
	if err != nil {
		return nil, err
	}
	s := &spriteScene{
		puzzle: p, states: play.States, sprites: map[string]image.Image{}, scaled: map[string]*image.RGBA{},
	}
	for _, row := range p.Frame(play.States[0]) {
		s.size = image.Pt(max(s.size.X, len(row)), s.size.Y+1)
	}
	for i, object := range p.Game().Palette().Objects {
		s.sprites[object.Name] = object.Sprite
		if object.Sprite == nil {
			s.sprites[object.Name] = standIn(i)
		}
	}
	return s, nil
}

// standIn is the sprite of an object that has none: a square in a colour of its own. Later objects lie on top, so
// their squares are smaller.
func standIn(place int) image.Image {
	const side = 16
	sprite := image.NewRGBA(image.Rect(0, 0, side, side))
	fill(sprite, sprite.Rect.Inset(min(place, 5)), rgb(badge.Badge(place%badge.Count).Ink()))
	return sprite
}

func (s *spriteScene) Size() image.Point { return s.size }

func (s *spriteScene) Turns() int { return len(s.states) - 1 }

// Frames is always one, since a frame doesn't say which piece went where.
func (s *spriteScene) Frames(int) int { return 1 }

func (s *spriteScene) Draw(dst *image.RGBA, origin image.Point, tile, turn, _ int) {
	fill(dst, image.Rectangle{Max: s.size.Mul(tile)}.Add(origin), color.Black)
	for y, row := range s.puzzle.Frame(s.states[turn]) {
		for x, names := range row {
			cell := image.Rect(0, 0, tile, tile).Add(origin).Add(image.Pt(x, y).Mul(tile))
			for _, name := range names {
				if s.sprites[name] != nil {
					draw.Draw(dst, cell, s.spriteAt(name, tile), image.Point{}, draw.Over)
				}
			}
		}
	}
}

func (s *spriteScene) spriteAt(name string, tile int) *image.RGBA {
	if s.scaled[name] == nil || s.scaled[name].Rect.Dx() != tile {
		s.scaled[name] = scale(s.sprites[name], tile)
	}
	return s.scaled[name]
}

// scale keeps pixel art sharp: only a pixel that straddles an edge is a blend. It uses integers, so that every
// processor draws the same.
func scale(sprite image.Image, side int) *image.RGBA {
	const across = 4
	scaled, from := image.NewRGBA(image.Rect(0, 0, side, side)), sprite.Bounds()
	for pixel := range side * side {
		var sum [4]uint32
		for sample := range across * across {
			x, y := pixel%side*across+sample%across, pixel/side*across+sample/across
			at := from.Min.Add(image.Pt((2*x+1)*from.Dx(), (2*y+1)*from.Dy()).Div(2 * side * across))
			r, g, b, a := sprite.At(at.X, at.Y).RGBA()
			sum = [4]uint32{sum[0] + r, sum[1] + g, sum[2] + b, sum[3] + a}
		}
		for channel, total := range sum {
			scaled.Pix[4*pixel+channel] = uint8(total / (across * across) >> 8)
		}
	}
	return scaled
}

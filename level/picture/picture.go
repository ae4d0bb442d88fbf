// Package picture draws levels: many on a contact sheet, or one as an animation of its solution.
package picture

import (
	"image"
	"image/color"
	"image/draw"

	"cratemill/level"
)

// Card is a board and the two lines of text below it.
type Card struct {
	Board          *level.Board
	Title, Caption string
}

// painter draws boards at one size of tile.
type painter struct {
	tile int
	sprites
}

func newPainter(tile int) *painter { return &painter{tile, newSprites(tile)} }

// tileToFit returns the largest tile, up to most, with which b fits in a square.
func tileToFit(b *level.Board, side, most int) int {
	return max(min(side/max(b.Width(), b.Height()), most), 1)
}

func (p *painter) size(b *level.Board) image.Point {
	return image.Pt(b.Width(), b.Height()).Mul(p.tile)
}

func (p *painter) corner(c level.Cell) image.Point { return image.Pt(c.X, c.Y).Mul(p.tile) }

func stamp(dst draw.Image, at image.Point, sprite *image.RGBA) {
	draw.Draw(dst, sprite.Rect.Add(at), sprite, image.Point{}, draw.Over)
}

func fill(dst draw.Image, area image.Rectangle, ink color.Color) {
	draw.Draw(dst, area, image.NewUniform(ink), image.Point{}, draw.Src)
}

// drawRoom draws all that never moves, with its top left at origin.
func (p *painter) drawRoom(dst draw.Image, origin image.Point, b *level.Board) {
	for _, c := range b.Find(func(level.Tile) bool { return true }) {
		at := origin.Add(p.corner(c))
		isWall := func(d level.Direction) bool { return b.Contains(c.Next(d)) && b.Tile(c.Next(d)) == level.Wall }
		switch {
		case b.Tile(c) == level.Wall:
			var joins wallJoins
			for _, d := range level.Directions() {
				joins[d] = isWall(d)
			}
			p.drawFloorBeneathWall(dst, at, b, c)
			stamp(dst, at, p.wall(joins))
		case b.Inside(c):
			stamp(dst, at, p.floors[(c.X+c.Y)%2])
		}
		if b.Tile(c).HasGoal() {
			stamp(dst, at, p.goal)
		}
	}
}

// drawFloorBeneathWall fills the quarters of a wall's cell that face the room, which show at its rounded corners.
func (p *painter) drawFloorBeneathWall(dst draw.Image, at image.Point, b *level.Board, c level.Cell) {
	for _, quarter := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		beside, beyond := level.Cell{X: c.X + 2*quarter.X - 1, Y: c.Y}, level.Cell{X: c.X, Y: c.Y + 2*quarter.Y - 1}
		if b.Inside(beside) && b.Inside(beyond) {
			area := image.Rectangle{Min: quarter.Mul(p.tile).Div(2), Max: quarter.Add(image.Pt(1, 1)).Mul(p.tile).Div(2)}
			fill(dst, area.Add(at), floorInk)
		}
	}
}

// motion is a moment between two positions: part of the way, out of parts.
type motion struct {
	from, to    level.Position
	part, parts int
}

func still(p level.Position) motion { return motion{p, p, 1, 1} }

// drawPieces draws the crates and the player.
func (p *painter) drawPieces(dst draw.Image, origin image.Point, b *level.Board, m motion) {
	between := func(from, to level.Cell) image.Point {
		return origin.Add(p.corner(from).Mul(m.parts - m.part).Add(p.corner(to).Mul(m.part)).Div(m.parts))
	}
	for _, c := range m.to.Crates() {
		from, sprite := m.crateSource(c), p.crate
		if b.Tile(c).HasGoal() && (from == c || m.part == m.parts) {
			sprite = p.placedCrate
		}
		stamp(dst, between(from, c), sprite)
	}
	stamp(dst, between(m.from.Player, m.to.Player), p.player)
	if b.Tile(m.to.Player).HasGoal() && m.part == m.parts {
		stamp(dst, between(m.from.Player, m.to.Player), p.goalBeneath)
	}
}

// crateSource returns where the crate that ends on c has come from. In a chain, each crate takes the next one's place.
func (m motion) crateSource(c level.Cell) level.Cell {
	step := image.Pt(m.to.Player.X-m.from.Player.X, m.to.Player.Y-m.from.Player.Y)
	behind := func(c level.Cell) level.Cell { return level.Cell{X: c.X - step.X, Y: c.Y - step.Y} }
	if m.part == m.parts || step == (image.Point{}) {
		return c
	}
	if !m.from.HasCrate(c) {
		for from, n := behind(c), 0; n < level.MaxSide; from, n = behind(from), n+1 {
			if m.from.HasCrate(from) {
				return from
			}
		}
	}
	for from := behind(c); m.from.HasCrate(from); from = behind(from) {
		if from == m.to.Player {
			return behind(c)
		}
	}
	return c
}

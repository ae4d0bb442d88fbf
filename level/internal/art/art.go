// Package art draws Sokoban: its tiles, a board, and the pieces on their way through a move.
package art

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// Sprites keeps the tiles that have been drawn, at each size, since drawing one is slow.
type Sprites map[sized]*image.RGBA

type sized struct {
	look
	side int
}

// painter draws boards at one size of tile.
type painter struct {
	tile    int
	sprites Sprites
}

func (p *painter) corner(c level.Cell) image.Point { return image.Pt(c.X, c.Y).Mul(p.tile) }

func (p *painter) cell(at image.Point) image.Rectangle {
	return image.Rect(0, 0, p.tile, p.tile).Add(at)
}

func (p *painter) stamp(dst draw.Image, at image.Point, l look) {
	key := sized{l, p.tile}
	if p.sprites[key] == nil {
		p.sprites[key] = l.render(p.tile)
	}
	draw.Draw(dst, p.cell(at), p.sprites[key], image.Point{}, draw.Over)
}

func fill(dst draw.Image, area image.Rectangle, ink color.Color) {
	draw.Draw(dst, area, image.NewUniform(ink), image.Point{}, draw.Src)
}

// drawRoom draws the floors and the walls, with the top left at origin.
func (p *painter) drawRoom(dst draw.Image, origin image.Point, b *level.Board) {
	for y, row := range badge.Squares(&b.Grid) {
		for x, square := range row {
			c, floor := level.Cell{X: x, Y: y}, look{Square: square.Bare()}
			at := origin.Add(p.corner(c))
			switch {
			case square.Ground == tile.GroundWall:
				for _, d := range lurd.Directions() {
					floor.joins[d] = b.Contains(c.Next(d)) && b.Tile(c.Next(d)) == tile.Wall
				}
				p.drawFloorBeneathWall(dst, at, b, c)
			case b.Inside(c):
				fill(dst, p.cell(at), [...]color.RGBA{floorInk, chequerInk}[(x+y)%2])
			}
			floor.open = square.Ground == tile.GroundDoor && b.Open(b.Square(c).Label)
			p.stamp(dst, at, floor)
		}
	}
}

// drawFloorBeneathWall fills the quarters of a wall's cell that face the room, which show at its rounded corners.
func (p *painter) drawFloorBeneathWall(dst draw.Image, at image.Point, b *level.Board, c level.Cell) {
	for _, quarter := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		beside, beyond := level.Cell{X: c.X + 2*quarter.X - 1, Y: c.Y}, level.Cell{X: c.X, Y: c.Y + 2*quarter.Y - 1}
		if b.Inside(beside) && b.Inside(beyond) {
			area := image.Rectangle{Min: quarter, Max: quarter.Add(image.Pt(1, 1))}
			area.Min, area.Max = area.Min.Mul(p.tile).Div(2), area.Max.Mul(p.tile).Div(2)
			fill(dst, area.Add(at), floorInk)
		}
	}
}

// drawPieces draws the crates and the player at rest, but for those in the cells given.
func (p *painter) drawPieces(dst draw.Image, origin image.Point, b *level.Board, except ...level.Cell) {
	for y, row := range badge.Squares(&b.Grid) {
		for x, square := range row {
			if c := (level.Cell{X: x, Y: y}); square != square.Bare() && !slices.Contains(except, c) {
				p.stamp(dst, origin.Add(p.corner(c)), look{Square: square})
			}
		}
	}
}

// Tileset draws squares in rows of the given length, each so many pixels across, for a game or an editor to use.
// Behind a piece on plain floor it is clear, so that the piece can be laid over any floor.
func Tileset(squares []tile.Square, columns, side int) *image.RGBA {
	columns, side = max(columns, 1), max(side, 1)
	p, rename := painter{side, Sprites{}}, badge.Renamer(squares)
	sheet := image.NewRGBA(image.Rect(0, 0, columns*side, (len(squares)+columns-1)/columns*side))
	for i, square := range squares {
		square = rename(square)
		at, hasPiece := p.corner(level.Cell{X: i % columns, Y: i / columns}), square != square.Bare()
		if !hasPiece || square.Ground != tile.GroundFloor {
			fill(sheet, p.cell(at), floorInk)
			p.stamp(sheet, at, look{Square: square.Bare(), joins: wallJoins{true, true, true, true}})
		}
		if hasPiece {
			p.stamp(sheet, at, look{Square: square})
		}
	}
	return sheet
}

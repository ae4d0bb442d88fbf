package level

import (
	"image"

	"cratemill/game"
	"cratemill/internal/tile"
)

// Frame returns a position's objects under the names that a [Legend] has for them, such as "ice", "door:a" and
// "crate:red". Below all else in the player's area lies "floor".
func (b *Board) Frame(s game.State) game.Frame {
	now := b.At(unpack(s))
	frame := make(game.Frame, b.height)
	for y := range frame {
		frame[y] = make([][]string, b.width)
		for x := range frame[y] {
			frame[y][x] = objectsOf(now.Square(Cell{x, y}), b.Inside(Cell{x, y}))
		}
	}
	return frame
}

func objectsOf(s tile.Square, onFloor bool) []string {
	names := []string{}
	if onFloor {
		names = append(names, tile.GroundFloor.String())
	}
	if s.Ground != tile.GroundFloor {
		names = append(names, s.Bare().String())
	}
	if s.Player || s.Crate {
		names = append(names, tile.Square{Player: s.Player, Crate: s.Crate, Color: s.Color}.String())
	}
	return names
}

// Players appends the player's cell, as a [game.Locator].
func (b *Board) Players(dst []image.Point, s game.State) []image.Point {
	return append(dst, image.Point(unpack(s).Player))
}

// Palette has each kind of floor, the crate and the player, and the seven symbols of XSB. In a frame, a direction, a
// colour or a name may follow an object's name, after a colon.
func (Rules) Palette() game.Palette {
	var palette game.Palette
	for ground := range tile.GroundDoor + 1 {
		palette.Objects = append(palette.Objects, game.Object{Name: ground.String()})
	}
	palette.Objects = append(palette.Objects, game.Object{Name: "crate"}, game.Object{Name: "player", Player: true})
	for _, t := range []tile.Tile("# .$*@+") {
		symbol := game.Symbol{Char: rune(t), Objects: objectsOf(t.Square(), t != tile.Wall)}
		palette.Symbols = append(palette.Symbols, symbol)
	}
	return palette
}

package game

import "image"

// Frame is a picture of a position: rows of cells from the top, and in each cell the names of its objects, lowest
// first.
type Frame [][][]string

// Palette is what pictures, the editor and the generator need to know of a game.
type Palette struct {
	// Objects are in the order in which they are drawn, lowest first.
	Objects []Object
	// Symbols are those that a drawing may use with no legend.
	Symbols []Symbol
}

// Object is a kind of thing that can be in a cell.
type Object struct {
	// Name is in lower case.
	Name string
	// Player is set if the keys move it.
	Player bool
	// Decoration is set if it makes no difference to play.
	Decoration bool
	// Sprite is square, and transparent where what lies below shows through. It may be nil.
	Sprite image.Image
}

// Symbol is a character of a drawing, with the objects that it puts in its cell.
type Symbol struct {
	Char    rune
	Objects []string
}

// Package tile says what one cell of a Sokoban level may hold: the seven tiles of XSB, and the special floors and
// coloured crates that a legend can name.
package tile

// Tile is what one cell of a classic level holds, as its XSB character. [Square] has the special tiles too.
type Tile byte

// The seven tiles.
const (
	Wall         Tile = '#'
	Floor        Tile = ' '
	Goal         Tile = '.'
	Crate        Tile = '$'
	CrateOnGoal  Tile = '*'
	Player       Tile = '@'
	PlayerOnGoal Tile = '+'
)

// HasGoal reports whether the tile is a goal, covered or not.
func (t Tile) HasGoal() bool { return t == Goal || t == CrateOnGoal || t == PlayerOnGoal }

// HasCrate reports whether a crate stands on the tile.
func (t Tile) HasCrate() bool { return t == Crate || t == CrateOnGoal }

// HasPlayer reports whether the player stands on the tile.
func (t Tile) HasPlayer() bool { return t == Player || t == PlayerOnGoal }

// Square returns the tile as a floor and a piece.
func (t Tile) Square() Square { return classicSquares[t] }

var classicSquares = [256]Square{
	Wall: {Ground: GroundWall}, Crate: {Crate: true}, Player: {Player: true},
	Goal:         {Ground: GroundGoal},
	CrateOnGoal:  {Ground: GroundGoal, Crate: true},
	PlayerOnGoal: {Ground: GroundGoal, Player: true},
}

// IsXSB reports whether a symbol is one of the seven tiles.
func IsXSB(symbol rune) bool {
	switch symbol {
	case '#', ' ', '.', '$', '*', '@', '+':
		return true
	}
	return false
}

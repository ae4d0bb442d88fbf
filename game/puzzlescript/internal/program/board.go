package program

import "slices"

// Board is the objects in the cells of a level. Cells are numbered down each column in turn, from the left, since
// that is the order in which objects move.
type Board struct {
	Width, Height, Layers int
	// Objects has what each layer holds, cell after cell.
	Objects []Object
}

// NewBoard returns an empty board.
func NewBoard(width, height, layers int) Board {
	return Board{width, height, layers, slices.Repeat([]Object{None}, width*height*layers)}
}

// Cells returns the number of cells.
func (b Board) Cells() int { return b.Width * b.Height }

// Index returns the number of a cell.
func (b Board) Index(x, y int) int { return x*b.Height + y }

// At returns what each layer of a cell holds. A change to it changes the board.
func (b Board) At(cell int) []Object { return b.Objects[cell*b.Layers:][:b.Layers] }

// Clone returns a copy.
func (b Board) Clone() Board {
	b.Objects = slices.Clone(b.Objects)
	return b
}

// Position is all that the rest of play depends on.
type Position struct {
	Board Board
	// Saved is the board that a restart command brings back.
	Saved Board
}

// Outcome is how a turn ends.
type Outcome uint8

// The outcomes.
const (
	Settled Outcome = iota
	Won
	// Endless is a turn whose again commands come back to a position that they had.
	Endless
	// TooLong is a turn that was given up at a limit.
	TooLong
)

// The limits of one turn.
const (
	// MaxTicks is how often a turn may run the rules by again commands.
	MaxTicks = 100_000
	// MaxWork is how many tests a turn may make, each of one rule on up to 64 cells.
	MaxWork = 50_000_000
	// MaxMatches is how many matches one pattern may have at once.
	MaxMatches = 1_000_000
)

package lurd

import "strings"

// Move is one step of the player, as its letter in a solution: "lurd" walks, "LURD" pushes, and the compass points
// "WNES" step left, up, right and down while pulling a crate. So a solution has one letter a move, and one capital
// a push.
type Move byte

// The letters of each kind of move, in the order of the directions.
const (
	Walks  = "lurd"
	Pushes = "LURD"
	Pulls  = "WNES"
)

// lowerCase is the bit that makes a letter small.
const lowerCase = 'a' - 'A'

// Walk returns the move that steps in direction d and moves no crate.
func (d Direction) Walk() Move { return Move(Walks[d]) }

// Push returns the move that steps in direction d and pushes.
func (d Direction) Push() Move { return Move(Pushes[d]) }

// Pull returns the move that steps in direction d and drags the crate behind.
func (d Direction) Pull() Move { return Move(Pulls[d]) }

// Direction returns the way that the player steps. It means nothing for a byte that is no move.
func (m Move) Direction() Direction { return directionOf[m|lowerCase] }

var directionOf = [256]Direction{'l': Left, 'u': Up, 'r': Right, 'd': Down, 'w': Left, 'n': Up, 'e': Right, 's': Down}

// Key returns the key that makes the move, which is its letter in lower case.
func (m Move) Key() byte { return byte(m | lowerCase) }

// MovesCrate reports whether m is a push or a pull.
func (m Move) MovesCrate() bool { return 'A' <= m && m <= 'Z' }

// IsPull reports whether m drags a crate.
func (m Move) IsPull() bool { return strings.IndexByte(Pulls, byte(m)) >= 0 }

// String returns the move's letter.
func (m Move) String() string { return string(rune(m)) }

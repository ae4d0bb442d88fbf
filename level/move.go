package level

import "strings"

// Move is one step of the player, as its letter in a solution: "lurd" walks, "LURD" pushes, and the compass points
// "WNES" step left, up, right and down while pulling a crate. So a solution has one letter a move, and one capital
// a push.
type Move byte

const (
	walkLetters = "lurd"
	pushLetters = "LURD"
	pullLetters = "WNES"
	// lowerCase is the bit that makes a letter small.
	lowerCase = 'a' - 'A'
)

// Walk returns the move that steps in direction d and moves no crate.
func (d Direction) Walk() Move { return Move(walkLetters[d]) }

// Push returns the move that steps in direction d and pushes.
func (d Direction) Push() Move { return Move(pushLetters[d]) }

// Pull returns the move that steps in direction d and drags the crate behind.
func (d Direction) Pull() Move { return Move(pullLetters[d]) }

// Direction returns the way that the player steps. It means nothing for a byte that is no move.
func (m Move) Direction() Direction { return directionOf[m|lowerCase] }

var directionOf = [256]Direction{'l': Left, 'u': Up, 'r': Right, 'd': Down, 'w': Left, 'n': Up, 'e': Right, 's': Down}

// MovesCrate reports whether m is a push or a pull.
func (m Move) MovesCrate() bool { return 'A' <= m && m <= 'Z' }

// IsPull reports whether m drags a crate.
func (m Move) IsPull() bool { return strings.IndexByte(pullLetters, byte(m)) >= 0 }

// String returns the move's letter.
func (m Move) String() string { return string(rune(m)) }

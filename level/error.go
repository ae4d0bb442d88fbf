package level

import (
	"errors"
	"fmt"
)

// The kinds of [Error] that a setting could mend, for [errors.Is].
var (
	// ErrSpareCrates is a level that needs [Rules.SpareCrates].
	ErrSpareCrates = errors.New("there must be as many crates as goals")
	// ErrOpenEdge is a level whose floor runs off the grid.
	ErrOpenEdge = errors.New("the player's area is not enclosed by walls")
	// ErrUnknownSymbol is a row with a symbol that neither XSB nor the legend explains.
	ErrUnknownSymbol = errors.New("is not a tile")
)

// Error says why some rows are not a board. A reader of files turns Row into a line of its file.
type Error struct {
	Row    int // from 1; 0 when the board as a whole is at fault
	Column int // from 1; 0 when a whole row is at fault
	Cause  string
	kind   error
}

func (e *Error) Error() string {
	switch {
	case e.Row == 0:
		return e.Cause
	case e.Column == 0:
		return fmt.Sprintf("row %d: %s", e.Row, e.Cause)
	}
	return fmt.Sprintf("row %d, column %d: %s", e.Row, e.Column, e.Cause)
}

// Unwrap returns the kind of the error, if it is one of those above.
func (e *Error) Unwrap() error { return e.kind }

// errorOf takes a kind under the verb %w.
func errorOf(format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Cause: cause.Error(), kind: errors.Unwrap(cause)}
}

func errorAt(c Cell, format string, args ...any) *Error {
	e := errorOf(format, args...)
	e.Row, e.Column = c.Y+1, c.X+1
	return e
}

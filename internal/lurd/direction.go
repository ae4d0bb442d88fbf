// Package lurd has the four directions, and the letters in which Sokoban's moves are written.
package lurd

// Direction is one of the four ways to step.
type Direction uint8

// The directions, in the order in which every search tries them.
const (
	Left Direction = iota
	Up
	Right
	Down
)

// Directions returns left, up, right and down, in that order.
func Directions() [4]Direction { return [4]Direction{Left, Up, Right, Down} }

// Opposite returns the direction that leads back.
func (d Direction) Opposite() Direction { return d ^ 2 }

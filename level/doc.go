// Package level defines Sokoban boards, the rules of play and the replay of moves.
//
// Boards are written in XSB, one string a row:
//
//	#  wall      $  crate     *  crate on a goal
//	.  goal      @  player    +  player on a goal
//
// and a space for floor. A [Board] is checked once, by [Parse], and never changes afterwards, so goroutines may
// share it. What does change during play is a [Position], and [Rules.Steps] is the one definition of how.
package level

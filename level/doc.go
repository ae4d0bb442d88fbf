// Package level is Sokoban: its boards, its rules and the replay of moves. [Rules] is a [game.Game], and a [Board] is a
// [game.Puzzle].
//
// Boards are written in XSB, one string a row:
//
//	#  wall      $  crate     *  crate on a goal
//	.  goal      @  player    +  player on a goal
//
// and a space for floor. A [Legend] adds symbols for special tiles, such as ice, holes and coloured crates. Each cell
// is then a [tile.Square]: a floor, and at most one piece on it.
//
// A [Board] is checked once, by [Parse] or [Rules.Parse], and never changes afterwards, so goroutines may share it.
// What does change during play is a [Position], and [Rules.Steps] is the one definition of how.
package level

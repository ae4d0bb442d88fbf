package near

import (
	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
)

// ShapeOfLevel returns the shape of a level, given its puzzle and a solution. It reports false for a level that isn't
// compared: an invalid one, whose puzzle is nil, or one that may resemble others on purpose. Those are lead-ups, and
// lessons that have one crate or teach a game's own rule.
func ShapeOfLevel(l *record.Level, p game.Puzzle, rules level.Rules, solution string) (Shape, bool) {
	b, isLesson := record.BoardOf(p), l.Origin != nil && l.Origin.Lesson
	switch {
	case p == nil, p == (*level.Board)(nil), l.Origin != nil && l.Origin.LeadsUp():
		return Shape{}, false
	case b == nil:
		return ShapeOfPuzzle(p, solution), !isLesson
	}
	return ShapeOf(b, rules, solution), !isLesson || len(b.Start().Crates()) != 1
}

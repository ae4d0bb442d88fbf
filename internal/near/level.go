package near

import (
	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
)

// ShapeOfLevel returns the shape of a level, given its puzzle and a solution. It reports false for a level that isn't
// compared: an invalid one, whose puzzle is nil, or a lead-up or one-crate lesson, which may resemble others on
// purpose.
func ShapeOfLevel(l *record.Level, p game.Puzzle, rules level.Rules, solution string) (Shape, bool) {
	b := record.BoardOf(p)
	if b == nil || l.Origin != nil && (l.Origin.LeadsUp() || l.Origin.Lesson && len(b.Start().Crates()) == 1) {
		return Shape{}, false
	}
	return ShapeOf(b, rules, solution), true
}

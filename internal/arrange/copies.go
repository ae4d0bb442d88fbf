package arrange

import (
	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/near"
	"cratemill/internal/record"
	"cratemill/level"
)

// copies finds the near copies among the levels of a game, and of others that it must not repeat.
type copies struct {
	collection *collection.Collection
	index      near.Index[*record.Level]
}

// mayResemble reports whether a level may be like others on purpose, as lead-ups and levels with one crate are.
func (e *entry) mayResemble() bool { return e.leadsUpTo != "" || e.crates == 1 }

// find returns the level of which e is a near copy, or nil.
func (c *copies) find(e *entry) (original *record.Level) {
	if shape, compared := c.shapeOf(e); compared {
		original, _ = c.index.Find(shape)
	}
	return original
}

func (c *copies) add(e *entry) {
	if shape, compared := c.shapeOf(e); compared {
		c.index.Add(shape, e.Level)
	}
}

// addOther adds a level of another file, which must be loaded.
func (c *copies) addOther(l *record.Level) {
	if shape, compared := shapeOf(l.Puzzle, c.collection.Rules, l.Solution); compared {
		c.index.Add(shape, l)
	}
}

func (c *copies) shapeOf(e *entry) (shape near.Shape, compared bool) {
	if e.mayResemble() {
		return shape, false
	}
	p, _ := c.collection.Load(e.Level) // a broken board has no shape
	return shapeOf(p, c.collection.Rules, e.Solution)
}

func shapeOf(p game.Puzzle, rules level.Rules, solution string) (shape near.Shape, compared bool) {
	b := record.BoardOf(p)
	if b == nil {
		return shape, false
	}
	return near.ShapeOf(b, rules, solution), true
}

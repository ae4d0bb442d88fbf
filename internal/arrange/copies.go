package arrange

import (
	"cratemill/internal/collection"
	"cratemill/internal/near"
	"cratemill/internal/record"
)

// copies finds the near copies among the levels of a game, and of others that it must not repeat.
type copies struct {
	collection *collection.Collection
	index      near.Index[*record.Level]
}

// find returns the level of which e is a near copy, or nil.
func (c *copies) find(e *entry) (original *record.Level) {
	if shape, isCompared := c.shapeOf(e); isCompared {
		original, _ = c.index.Find(shape)
	}
	return original
}

func (c *copies) add(e *entry) {
	if shape, isCompared := c.shapeOf(e); isCompared {
		c.index.Add(shape, e.Level)
	}
}

// addOther adds a level of another file, which must be loaded.
func (c *copies) addOther(l *record.Level) {
	if shape, isCompared := near.ShapeOfLevel(l, l.Puzzle, c.collection.Rules, l.Solution); isCompared {
		c.index.Add(shape, l)
	}
}

// shapeOf takes any level with one crate for a lesson, since one that was drawn by hand doesn't say that it is.
func (c *copies) shapeOf(e *entry) (shape near.Shape, isCompared bool) {
	p, err := c.collection.Load(e.Level)
	if err != nil || e.crates == 1 {
		return shape, false
	}
	return near.ShapeOfLevel(e.Level, p, c.collection.Rules, e.Solution)
}

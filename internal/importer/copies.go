package importer

import (
	"cratemill/internal/collection"
	"cratemill/internal/near"
	"cratemill/internal/record"
)

// shapesOf indexes a collection's levels, to find the near copies of new ones.
func shapesOf(c *collection.Collection) *near.Index[*record.Level] {
	var shapes near.Index[*record.Level]
	for _, l := range c.Levels {
		p, _ := c.Load(l) // an invalid level has no shape
		if shape, compared := near.ShapeOfLevel(l, p, c.Rules, l.Solution); compared {
			shapes.Add(shape, l)
		}
	}
	return &shapes
}

// isNearDuplicate reports whether a proven candidate is to be left out as a near copy, and otherwise adds it to the
// shapes. Only a generated level that nobody has worked on is left out, as its run would have done. That is how merged
// shards come to equal one run. A person's own near copy may be meant, so it is only pointed out.
func (in *candidate) isNearDuplicate(c *collection.Collection, shapes *near.Index[*record.Level]) bool {
	l := in.level
	shape, compared := near.ShapeOfLevel(l, in.Level.Puzzle, c.Rules, l.Solution)
	if !compared {
		return false
	}
	if first, found := shapes.Find(shape); found {
		in.Remarks = append(in.Remarks, "it is a near copy of "+first.ID)
		untouched := l.Status == record.Pending && l.Title == "" && l.Note == "" && l.World == 0 &&
			len(l.Earlier)+len(l.Playtests)+len(l.Own) == 0
		if l.Origin != nil && untouched {
			in.becomes(Duplicate, first)
			return true
		}
	}
	shapes.Add(shape, l)
	return false
}

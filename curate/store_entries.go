package curate

import (
	"cmp"

	"cratemill/level/format"
)

// Entries returns the levels as [format.Read] gives those of any file, for the [Gate] and for [Import].
func (c *Collection) Entries() []format.Level {
	entries := make([]format.Level, len(c.Levels))
	for i, l := range c.Levels {
		entries[i] = l.entry(i + 1)
	}
	return entries
}

func (l *Level) entry(index int) format.Level {
	e := format.Level{
		Index: index, Line: l.stored.line, ID: cmp.Or(l.stored.repeatedID, l.ID),
		Title: l.Title, Author: l.Author, Copyright: l.Copyright, Comment: l.Comment, World: l.World,
		Rows: l.Rows, Legend: l.drawing().legend, Par: l.Par, Solution: l.Solution, Best: l.Best, AtLeast: l.AtLeast,
		Status: string(l.Status), Object: l.stored.text,
	}
	e.Board, e.Err = l.Board()
	return e
}

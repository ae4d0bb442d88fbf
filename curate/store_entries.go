package curate

import (
	"cmp"
	"errors"

	"cratemill/level"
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
		Index: index, Line: l.stored.line, ID: cmp.Or(l.stored.repeatedID, l.ID), Title: l.Title, Author: l.Author,
		Rows: l.Rows, Par: l.Par, Solution: l.Solution, Status: string(l.Status), Object: l.stored.text,
	}
	e.Board, e.Err = l.Board()
	return e
}

// Board parses the level's rows. If the level came from a file, an error is a [*format.Error] with the line.
func (l *Level) Board() (*level.Board, error) {
	b, err := level.Parse(l.Rows)
	bad, ok := errors.AsType[*level.Error](err)
	if !ok || l.stored.line == 0 {
		return b, err
	}
	if l.Rows == nil {
		bad.Cause = `a level needs "rows", a list of strings`
	}
	return nil, faultAt(l.stored.lineOfRow(bad.Row), "%v", bad)
}

// Package draft is where every reader puts what it finds in a file: levels, and doubts about what it didn't read.
package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level"
)

// Builder gathers the levels of a file, checks each one, and keeps the whole within the limits.
type Builder struct {
	record.Pack
	Layout Layout
	// MostLines is how many lines of text there may be.
	MostLines int
	// Grids are the first of all that may be boards, read or not, in the file's own symbols.
	Grids []grid.Grid
	// room is how many more bytes the boards and solutions may take.
	room int64
}

// New returns a builder for a text of some size, which took storedSize bytes before it was unpacked.
func New(layout Layout, size int, storedSize int64) *Builder {
	return &Builder{
		Layout:    layout,
		MostLines: int(min(freeLines+maxLinesPerByte*storedSize, MaxLines)),
		room:      FreeGrowth + maxGrowthRatio*int64(size),
	}
}

// Trial returns an empty builder with the same layout and limits, for a reading that may be dropped.
func (b *Builder) Trial() *Builder {
	return &Builder{Layout: b.Layout, MostLines: b.MostLines, room: b.room}
}

// Expect makes room for some more levels at once, since a level is large and each step of growth copies them all.
func (b *Builder) Expect(count int) {
	b.Levels = slices.Grow(b.Levels, min(count, maxLevels, b.MostLines/leastLinesALevel))
}

// AddGrid adds the level that a grid stands for. A grid that is no level makes an invalid one, and so does a level
// that has an error already.
func (b *Builder) AddGrid(l record.Level, g grid.Grid) error {
	b.PassOver(g)
	if l.Err != nil {
		return b.Add(l)
	}
	if b.Layout.Game != nil {
		return b.addInOwnSymbols(l, g)
	}
	rules := b.ValidityRules()
	drawing, fault := grid.Reading{
		Legend: b.Layout.Legend, RowFirst: b.Layout.RowFirst, FromOne: b.Layout.FromOne,
		EdgeIsWall: b.Layout.EdgeIsWall, SpareCrates: rules.SpareCrates,
	}.Draw(g)
	l.Rows, l.Legend = drawing.Rows, drawing.Legend
	if fault != nil {
		fault.Line = cmp.Or(fault.Line, l.Line)
		l.Err = fault
	} else {
		l.Puzzle = drawing.Board
	}
	return b.Add(l)
}

// addInOwnSymbols adds a level of a game with its own rules, which alone knows what the symbols mean.
func (b *Builder) addInOwnSymbols(l record.Level, g grid.Grid) error {
	b.Game = b.Layout.Game
	isWord := func(cell string) bool { return utf8.RuneCountInString(cell) != 1 }
	hasWords := func(row grid.Row) bool { return slices.ContainsFunc(row.Cells, isWord) }
	if len(g.Layers) != 1 || len(g.Lists) > 0 || slices.ContainsFunc(g.Layers[0], hasWords) {
		l.Err = record.ErrorAt(l.Line, "a level of the game %q is one grid of its symbols", b.Game.Name())
		return b.Add(l)
	}
	for _, row := range g.Layers[0] {
		l.Rows = append(l.Rows, cmp.Or(strings.Join(row.Cells, ""), row.Text))
	}
	l.Puzzle, l.Err = l.Load(b.Game, l.Drawing())
	return b.Add(l)
}

// Add appends a level, which has its puzzle or its error.
func (b *Builder) Add(l record.Level) error {
	switch len(b.Levels) {
	case maxLevels:
		return BeyondLimit("it has more than %d levels", maxLevels)
	case b.MostLines / leastLinesALevel:
		return BeyondLimit("it has more than %d levels, which is out of proportion to its size", len(b.Levels))
	}
	l.Index = len(b.Levels) + 1
	b.Levels = append(b.Levels, l)
	width := 0
	for _, row := range l.Rows {
		width = max(width, len(row))
	}
	return b.Spend(min(width, level.MaxSide) * min(len(l.Rows), level.MaxSide))
}

// ValidityRules are the rules that decide what is a valid level.
func (b *Builder) ValidityRules() level.Rules {
	return level.Rules{SpareCrates: b.Layout.SpareCrates || b.Rules.SpareCrates}
}

// HasValid reports whether some level is valid.
func (b *Builder) HasValid() bool {
	return slices.ContainsFunc(b.Levels, func(l record.Level) bool { return l.Err == nil })
}

// Spend counts bytes that the file expands to, and fails once they are out of proportion to its size.
func (b *Builder) Spend(size int) error {
	b.room -= int64(size)
	if b.room < 0 {
		return BeyondLimit("its boards and solutions expand to more than %d times its size", maxGrowthRatio)
	}
	return nil
}

// Warn notes something that a person should know, and that fails no gate.
func (b *Builder) Warn(line int, format string, args ...any) {
	b.Warnings = append(b.Warnings, record.ErrorAt(line, format, args...).Error())
}

// Doubt is a warning that fails a gate. Line 0 stands for the whole file. The fixes may be nil.
func (b *Builder) Doubt(kind record.DoubtKind, line int, fixes []record.Fix, format string, args ...any) {
	if len(b.Doubts) == maxDoubts {
		return
	}
	d := record.Doubt{Kind: kind, Line: line, Cause: fmt.Sprintf(format, args...), Fixes: fixes}
	b.Doubts, b.Warnings = append(b.Doubts, d), append(b.Warnings, d.String())
}

// Fix returns the fixes of a doubt or an error that one setting would settle.
func Fix(setting, value string) []record.Fix { return []record.Fix{{Setting: setting, Value: value}} }

// DoubtGrid doubts what looks like a board in unknown symbols. It says so once for a file.
func (b *Builder) DoubtGrid(g grid.Grid) {
	b.PassOver(g)
	const cause = "this looks like a board in other symbols, and is not read as one"
	b.DoubtOnce(record.Unread, g.Line(), Fix("Legend", ""), cause)
}

// DoubtNumber doubts a number under a key for which [MayBePar] holds. It says so once for each key.
func (b *Builder) DoubtNumber(line int, key string) {
	limits := strings.TrimPrefix(b.Layout.LimitKey+","+key, ",")
	fixes := append(Fix("ParKey", key), Fix("LimitKey", limits)...)
	b.DoubtOnce(record.Unread, line, fixes, fmt.Sprintf("%.40q may be a par or a move limit, and is not read", key))
}

// DoubtOnce is like Doubt, unless the file has a doubt of that cause already.
func (b *Builder) DoubtOnce(kind record.DoubtKind, line int, fixes []record.Fix, cause string) {
	if !slices.ContainsFunc(b.Doubts, func(d record.Doubt) bool { return d.Cause == cause }) {
		b.Doubt(kind, line, fixes, "%s", cause)
	}
}

// PassOver notes a grid that may be a board or any other table, without doubting it.
func (b *Builder) PassOver(g grid.Grid) {
	if len(b.Grids) < maxGrids && g.Line() > 0 && g.Oversize() == nil {
		b.Grids = append(b.Grids, g)
	}
}

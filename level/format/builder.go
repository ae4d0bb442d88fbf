package format

import (
	"cmp"
	"fmt"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
)

// builder gathers the levels of a file, checks each one, and keeps the whole within the limits.
type builder struct {
	Pack
	layout Layout
	// room is how many more bytes the boards and solutions may take.
	room int64
	// mostLines is how many lines of text there may be.
	mostLines int
	// sketches, if set, takes the grids of a file whose symbols are not known yet.
	sketches *sketches
}

func newBuilder(layout Layout, src source) *builder {
	return &builder{
		layout:    layout,
		room:      freeGrowth + maxGrowthRatio*int64(len(src.text)),
		mostLines: int(min(freeLines+maxLinesPerByte*src.storedSize, maxLines)),
	}
}

// add appends a level, which has its board or its error.
func (b *builder) add(l Level) error {
	if len(b.Levels) == b.mostLevels() {
		return b.tooMany("levels")
	}
	l.Index = len(b.Levels) + 1
	b.Levels = append(b.Levels, l)
	width := 0
	for _, row := range l.Rows {
		width = max(width, len(row))
	}
	return b.spend(min(width, level.MaxSide) * min(len(l.Rows), level.MaxSide))
}

func (b *builder) mostLevels() int { return min(b.mostLines/leastLinesALevel, maxLevels) }

func (b *builder) tooMany(what string) error {
	if b.mostLevels() < maxLevels {
		return beyondLimit("it has more than %d %s, which is out of proportion to its size", b.mostLevels(), what)
	}
	return beyondLimit("it has more than %d %s", maxLevels, what)
}

// rules are those that decide what is a valid level.
func (b *builder) rules() level.Rules {
	return level.Rules{SpareCrates: b.layout.SpareCrates || b.Rules.SpareCrates}
}

func (b *builder) warn(line int, format string, args ...any) {
	b.Warnings = append(b.Warnings, errorAt(line, format, args...).Error())
}

// doubt is a warning that fails a gate. Line 0 stands for the whole file.
func (b *builder) doubt(kind record.DoubtKind, line int, format string, args ...any) {
	if len(b.Doubts) == maxDoubts {
		return
	}
	d := record.Doubt{Kind: kind, Line: line, Cause: fmt.Sprintf(format, args...)}
	b.Doubts, b.Warnings = append(b.Doubts, d), append(b.Warnings, d.String())
}

func (b *builder) spend(size int) error {
	if b.room -= int64(size); b.room < 0 {
		return beyondLimit("its boards and solutions expand to more than %d times its size", maxGrowthRatio)
	}
	return nil
}

func (b *builder) finish() (*Pack, error) {
	if len(b.Levels) == 0 {
		if len(b.Doubts) > 0 {
			return nil, fmt.Errorf("found no level: %v", b.Doubts[0])
		}
		return nil, errNoLevels
	}
	for i := range b.Levels {
		inherit(&b.Levels[i], &b.Pack)
	}
	return &b.Pack, nil
}

// inherit gives a level the credit and the terms of its pack, so that they travel with it.
func inherit(l *Level, pack *Pack) {
	l.Author, l.Copyright = cmp.Or(l.Author, pack.Author), cmp.Or(l.Copyright, pack.Copyright)
	switch {
	case l.Comment == "":
		l.Comment = pack.Comment
	case !strings.Contains(l.Comment, pack.Comment):
		l.Comment = pack.Comment + "\n" + l.Comment
	}
}

var errorAt = record.ErrorAt

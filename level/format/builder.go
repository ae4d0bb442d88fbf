package format

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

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

// add appends a level, and parses its rows unless it has an error already. rowLines has the line of each row.
func (b *builder) add(l Level, rowLines []int) error {
	if len(b.Levels) == maxLevels {
		return beyondLimit("it has more than %d levels", maxLevels)
	}
	l.Index = len(b.Levels) + 1
	if l.Err == nil && l.Board == nil {
		l.parse(rowLines)
	}
	b.Levels = append(b.Levels, l)
	width := 0
	for _, row := range l.Rows {
		width = max(width, len(row))
	}
	return b.spend(min(width, level.MaxSide) * min(len(l.Rows), level.MaxSide))
}

// parse sets the board or the error. Floor at the end of a row means nothing to a level, and is dropped; other rows
// keep it, since a maze without walls ends where its floor does.
func (l *Level) parse(rowLines []int) {
	trimmed := make([]string, len(l.Rows))
	for y, row := range l.Rows {
		trimmed[y] = strings.TrimRight(row, " ")
	}
	board, err := level.Parse(trimmed)
	fault, invalid := errors.AsType[*level.Error](err)
	switch {
	case !invalid:
		l.Board, l.Rows = board, trimmed
	case 0 < fault.Row && fault.Row <= len(rowLines):
		l.Err = &Error{Line: rowLines[fault.Row-1], Cause: fault.Error()}
	default:
		l.Err = &Error{Line: l.Line, Cause: fault.Error()}
	}
}

// rules are those that decide what is a valid level.
func (b *builder) rules() level.Rules {
	return level.Rules{SpareCrates: b.layout.SpareCrates || b.Rules.SpareCrates}
}

func (b *builder) warn(line int, format string, args ...any) {
	b.Warnings = append(b.Warnings, errorAt(line, format, args...).Error())
}

// doubt is a warning that fails a gate. Line 0 stands for the whole file.
func (b *builder) doubt(kind DoubtKind, line int, format string, args ...any) {
	if len(b.Doubts) == maxDoubts {
		return
	}
	d := Doubt{Kind: kind, Line: line, Cause: fmt.Sprintf(format, args...)}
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
		b.Levels[i].inherit(&b.Pack)
	}
	return &b.Pack, nil
}

// inherit gives a level the credit and the terms of its pack, so that they travel with it.
func (l *Level) inherit(pack *Pack) {
	l.Author, l.Copyright = cmp.Or(l.Author, pack.Author), cmp.Or(l.Copyright, pack.Copyright)
	switch {
	case l.Comment == "":
		l.Comment = pack.Comment
	case !strings.Contains(l.Comment, pack.Comment):
		l.Comment = pack.Comment + "\n" + l.Comment
	}
}

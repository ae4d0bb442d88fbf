package gamefile

import (
	"bytes"
	"strings"

	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/tree"
)

var (
	// walledPlayer matches the heart of a board in XSB, and bareRow a line that is nothing but such a row.
	walledPlayer = lazy.Regexp(`#[ .$*_-]*[@+][ .$*_-]*#`)
	bareRow      = lazy.Regexp(`^[ #.$*@+_-]+$`)
	comment      = lazy.Regexp(`^\s*(--|\*|#[ \t]|#["'\[])|//`)
)

// DoubtLeftovers doubts a row of a board in source code that is in none of the boards that were read. It reports
// whether the file is rather a plain text with some stray quotes in it: one with a bare row, and no board in a list.
func (r *Reader) DoubtLeftovers() (isText bool) {
	if r.b.Layout.LevelsKey != "" || len(r.b.Levels) == 0 {
		return false
	}
	rest := []byte(r.file.Text)
	blank := func(start, end int) { copy(rest[start:end], bytes.Repeat([]byte{'\n'}, end-start)) }
	for _, v := range r.covered {
		blank(int(v.Start), int(v.End))
	}
	for _, span := range r.file.Comments {
		blank(span[0], span[1])
	}
	for _, match := range walledPlayer().FindAllIndex(rest, -1) {
		const longest = 1000
		before := rest[max(match[0]-longest, 0):match[0]]
		before = before[bytes.LastIndexAny(before, "\r\n")+1:]
		if comment().Match(before) {
			continue
		}
		r.b.Doubt(record.Unread, r.file.Line(int32(match[0])), nil,
			"this looks like a row of a board, but is not in a list or a string that could be read")
		line, _, _ := strings.Cut(r.file.Text[match[0]-len(before):], "\n")
		return !r.HasBrackets() && bareRow().MatchString(strings.TrimSpace(line))
	}
	return false
}

// HasBrackets reports whether some level is a list or an object, or stands in one, as no mere quotation does.
func (r *Reader) HasBrackets() bool {
	for v := range r.holders {
		if v.Kind == tree.Object || v.Kind == tree.List && v.Bracket != '(' {
			return true
		}
	}
	return false
}

package gamefile

import (
	"bytes"
	"regexp"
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
	// setsCell matches `levels[1].map[2][3] =`, and addsCopy `levels.push(mirrored(levels[`.
	setsCell = lazy.Regexp(`^(\w+)[\w.\[\]"']*\[\d+\]\[\d+\] *=[^=]`)
	addsCopy = lazy.Regexp(`^\w+(?:\.(?:push|append|unshift|insert|extend)\(| *\+=)[^\n;]*?\b(\w+)\[`)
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
	r.doubtChanges(rest)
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

// doubtChanges doubts a statement at the top of the code that edits a cell of a level, or adds one made from another.
// Statements within a function are more likely the game's play.
func (r *Reader) doubtChanges(code []byte) {
	offset := 0
	for line := range bytes.Lines(code) {
		if bytes.ContainsRune(line, '[') && (r.namesLevelsIn(setsCell(), line) || r.namesLevelsIn(addsCopy(), line)) {
			const cause = "this changes the levels, and is not read, since it is no literal"
			r.b.Doubt(record.Unread, r.file.Line(int32(offset)), nil, cause)
		}
		offset += len(line)
	}
}

// namesLevelsIn reports whether a pattern matches a line, with a variable that holds levels as its group.
func (r *Reader) namesLevelsIn(pattern *regexp.Regexp, line []byte) bool {
	match := pattern.FindSubmatch(line)
	return match != nil && r.holders[r.declared[string(match[1])]]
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

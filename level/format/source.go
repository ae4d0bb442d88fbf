package format

import (
	"bytes"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/level/format/internal/literal"
)

// readSource reads the levels in a game's source code, whose literals have the same shapes as JSON. If it finds none,
// or the file is better read as plain text, it returns nil and has added nothing to b. Nor is there a
// reader for Tiled's maps, which it adds.
func readSource(b *builder, text []byte) (*jsonReader, error) {
	if !bytes.ContainsAny(text, "\"'`[{") {
		return nil, nil
	}
	file, err := literal.Parse(viewAsString(text))
	if err != nil {
		return nil, beyondLimit("%v", err)
	}
	if found, err := readMapsInSource(b, text, &file); found {
		return nil, err
	}
	return readLiterals(b, text, file)
}

var (
	markupStart = pattern(`^\s*<[A-Za-z?!]`)
	// notPlainXML matches SLC, which has a reader of its own, a page, whose levels are in its scripts, and a picture.
	notPlainXML = pattern(`(?i)<(\w+:)?(L|SokobanLevels|script|svg)[\s>]`)
)

// readXML reads a game's own XML, and reports whether the text is that.
func readXML(b *builder, text []byte) (bool, error) {
	if !markupStart().Match(sniffed(text)) || notPlainXML().Match(text) {
		return false, nil
	}
	text = unixLines(xmlAsUTF8(text))
	file, ok := literal.ParseXML(viewAsString(text))
	if !ok {
		return false, nil
	}
	return readAsLiterals(b, text, file, SLC)
}

// readLabelled reads a text that gives tiles by their coordinates, and reports whether it is one.
func readLabelled(b *builder, text []byte) (bool, error) {
	file, ok := literal.ParseLabelled(viewAsString(text), func(text string) bool {
		return line{spelt: text}.isDrawn() && strings.Trim(text, " ,") != "" && text[0] != ';' && !fewNumbers().MatchString(text)
	}, func(label string) bool {
		_, named := b.layout.ListKeys.squares[label]
		return len(label) > 1 && (named || listKeys[listName(label)] != 0 || isSpecialList(label) || members{{key: label}}.under(keysOr(b.layout.ParKey, usualParKeys)) != nil)
	})
	if !ok {
		return false, nil
	}
	return readAsLiterals(b, text, file, XSB)
}

// readAsLiterals is for a format that only has their shapes, and so no place for a par that the reader knows.
func readAsLiterals(b *builder, text []byte, file literal.File, format Format) (bool, error) {
	r, err := readLiterals(b, text, file)
	if r != nil {
		b.Format = format
	}
	return r != nil || err != nil, err
}

func readLiterals(b *builder, text []byte, file literal.File) (*jsonReader, error) {
	trial := *b
	r := newJSONReader(&trial, text)
	r.Format, r.text, r.declared = JS, text, map[string]*literal.Value{}
	r.declare(&file.Top)
	top := r.valueOf(&file.Top)
	r.places = withoutCopies(r, r.search(top, r.layout.LevelsKey == ""))
	if len(r.places) == 0 {
		return nil, nil
	}
	if r.overfull {
		return nil, r.tooMany("members in one list")
	}
	if err := r.addFound(); err != nil {
		return nil, err
	}
	if isText, err := r.reportUnread(file.Remarks); isText || err != nil {
		return nil, err
	}
	r.doubtOtherPars(top)
	*b, r.builder = trial, b
	return r, r.checkExplained()
}

func (r *jsonReader) addFound() error {
	found := r.places
	r.places = nil
	for _, v := range found {
		var err error
		if text, line := r.scalar(v), r.lineAt(v.start); r.isPack(v) {
			r.drawn, v = append(r.drawn, span{v.start, v.end}), value{}
			err = readText(r.builder, string(asUTF8([]byte(text))), line)
		} else {
			err = r.addLevel(v, r.children(v))
		}
		if err != nil {
			return err
		}
		for len(r.places) < len(r.Levels) {
			r.places = append(r.places, v)
		}
	}
	return nil
}

// declare notes the literals that have a name, so that `map: CELLAR` can be followed. A name that is given twice
// stands for nothing.
func (r *jsonReader) declare(code *literal.Value) {
	for i := range code.Children {
		child := &code.Children[i]
		if _, twice := r.declared[child.Key]; code.Kind == literal.Code && child.Key != "" && twice {
			r.declared[child.Key] = nil
		} else if code.Kind == literal.Code && child.Key != "" {
			r.declared[child.Key] = child
		}
		r.declare(child)
	}
}

// withoutCopies leaves out a board that has a name of its own and is also part of a level.
func withoutCopies(r *jsonReader, found members) members {
	used := map[int]bool{}
	for _, v := range found {
		if !r.mayBeBoard(v) {
			for _, board := range r.boardsAmong(r.children(v)) {
				used[board.start] = true
			}
		}
	}
	return slices.DeleteFunc(found, func(v value) bool { return r.mayBeBoard(v) && used[v.start] })
}

var (
	commentStart = pattern(`^\s*(//|--|\*|#[ \t]|#["'\[])`)
	rowOfRemark  = pattern(`^\s*# `)
)

// reportUnread doubts any board that is left once those that were read are taken out. If one lies bare in the file,
// and no board was in a list, the file is a text with some stray quotes in it.
func (r *jsonReader) reportUnread(remarks [][2]int) (isText bool, err error) {
	if r.sketches != nil {
		return false, nil
	}
	rest := slices.Clone(r.text)
	onlyStrings := !slices.ContainsFunc(r.drawn, func(s span) bool { return bytes.ContainsAny(rest[s.start:s.start+1], "[{(") })
	for _, remark := range remarks {
		r.drawn = append(r.drawn, span{remark[0], remark[1]})
	}
	for _, s := range r.drawn {
		for i := s.start; i < s.end; i++ {
			if rest[i] != '\n' && rest[i] != '\r' {
				rest[i] = 0 // which can't be seen
			}
		}
	}
	cut, err := r.cut(viewAsString(unixLines(rest)), 1)
	if err != nil {
		return false, err
	}
	for _, board := range cut.boards {
		isRemark := !slices.ContainsFunc(board, func(l line) bool { return !rowOfRemark().MatchString(l.spelt) })
		if board.hasAny("@+") && board.hasAny("$*") && !isRemark && r.layout.LevelsKey == "" {
			r.doubt(record.Unread, board[0].number, "this looks like a board, but is not in a list or a string that could be read")
			return onlyStrings, nil
		}
	}
	if at := slices.IndexFunc(cut.all, func(l line) bool { return l.hidesPlayer() && !isRemarked(l.spelt) }); at >= 0 && r.layout.LevelsKey == "" {
		r.doubt(record.Unread, cut.all[at].number, "this looks like a row of a board, but is not in a list or a string that could be read")
	}
	return false, nil
}

func isRemarked(text string) bool {
	before := walledPlayer().Split(text, 2)[0]
	return commentStart().MatchString(text) || strings.Contains(before, "//")
}

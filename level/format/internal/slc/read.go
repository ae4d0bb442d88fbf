// Package slc reads and writes the XML format of Sokoban packs. No DTD is fetched, and no entity that one declares is
// expanded.
//
//	<SokobanLevels>
//	  <Title>Pack</Title>
//	  <Description>Terms</Description>
//	  <LevelCollection Copyright="Author">
//	    <Level Id="Title" Copyright="Author"><L>#####</L>…</Level>
package slc

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/textfile"
)

type reader struct {
	b       *draft.Builder
	decoder *xml.Decoder
	depth   int
	text    []byte // since the last tag
	author  string // of the open LevelCollection
	level   *openLevel
	// described has the notes that the Description gives each level, by position, and under 0 the pack's.
	described map[int]notes.Notes
}

type openLevel struct {
	line          int
	title, author string
	// notes are its other attributes and elements.
	notes   notes.Notes
	rows    grid.Layer
	rowOpen bool
	fault   error
}

// schemaAttributes are those that SLC gives a level. Any other is a note.
var schemaAttributes = []string{"Id", "Copyright", "Width", "Height"}

// Read adds the levels of a text.
func Read(b *draft.Builder, text []byte) error {
	r := reader{b: b, decoder: textfile.XMLDecoder(text)}
	b.Expect(bytes.Count(text, []byte("</Level>")))
	// Real packs have a bare & in a description, and HTML's entities.
	r.decoder.Strict, r.decoder.Entity = false, xml.HTMLEntity
	for {
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return record.ErrorAt(syntax.Line, "not valid XML: %s", syntax.Msg)
		}
		if err != nil {
			return err
		}
		if err := r.take(token); err != nil {
			return err
		}
	}
	if len(b.Levels) == 0 {
		return errors.New("found no level: expected SLC, with a <Level> for each and an <L> for each row")
	}
	return nil
}

func (r *reader) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		r.depth++
		r.text = r.text[:0]
		return r.open(token)
	case xml.CharData:
		r.text = append(r.text, token...)
	case xml.Comment:
		if r.level != nil {
			r.level.note("note", string(token), r.line())
		}
	case xml.EndElement:
		text := string(r.text)
		r.depth--
		r.text = r.text[:0]
		return r.close(token.Name.Local, text)
	}
	return nil
}

func (r *reader) line() int {
	line, _ := r.decoder.InputPos()
	return line
}

func (r *reader) open(element xml.StartElement) error {
	name, line := strings.ToLower(element.Name.Local), r.line()
	switch {
	case r.depth > draft.MaxNesting:
		return draft.BeyondLimit("its elements nest more than %d deep", draft.MaxNesting)
	case name == "levelcollection":
		r.author = authorOf(element)
		if len(r.b.Levels) == 0 {
			r.b.Author = r.author
		}
	case name == "level" && r.level != nil:
		return record.ErrorAt(line, "not valid XML: the <Level> of line %d is still open", r.level.line)
	case name == "level":
		r.level = &openLevel{line: line, title: attribute(element, "Id"), author: cmp.Or(authorOf(element), r.author)}
		for _, attr := range element.Attr {
			isAttr := func(name string) bool { return strings.EqualFold(name, attr.Name.Local) }
			if !slices.ContainsFunc(schemaAttributes, isAttr) {
				r.level.note(attr.Name.Local, attr.Value, line)
			}
		}
	case name == "l" && r.level == nil:
		return record.ErrorAt(line, "the row <L> is outside any <Level>")
	case name == "l":
		r.level.openRow(line)
	case r.level != nil:
		for _, attr := range element.Attr {
			r.level.note(element.Name.Local+"."+attr.Name.Local, attr.Value, line)
		}
	}
	return nil
}

func (l *openLevel) note(key, value string, line int) {
	const mostNotes = 1000
	value = strings.TrimSpace(value)
	if value != "" && len(l.notes) < mostNotes {
		l.notes = append(l.notes, notes.Note{Key: key, Value: value, Line: line})
	}
}

func (l *openLevel) openRow(line int) {
	if l.rowOpen && l.fault == nil {
		l.fault = record.ErrorAt(line, "the row <L> before this one is still open")
	}
	l.rowOpen = true
	if len(l.rows) <= level.MaxSide { // one too many is enough to refuse it
		l.rows = append(l.rows, grid.Row{Line: line})
	}
}

func (r *reader) close(element, text string) error {
	switch name := strings.ToLower(element); {
	case r.level == nil && name == "title":
		r.b.Title = strings.TrimSpace(text)
	case r.level == nil && name == "description":
		r.readDescription(text)
	case r.level == nil:
		notes.Notes{{Key: element, Value: strings.TrimSpace(text), Line: r.line()}}.DoubtClaims(r.b)
	case name == "l":
		r.level.rows[len(r.level.rows)-1].Text = grid.AsSeen(text)
		r.level.rowOpen = false
	case name == "level":
		return r.addLevel()
	default:
		r.level.note(element, text, r.line())
	}
	return nil
}

func (r *reader) addLevel() error {
	open := r.level
	r.level = nil
	about := slices.Concat(open.notes, r.described[len(r.b.Levels)+1])
	l := about.Level(r.b, open.line)
	l.Title, l.Author, l.Err = cmp.Or(l.Title, open.title), cmp.Or(l.Author, open.author), open.fault
	l.Solution = about.Solution()
	if len(open.rows) == 0 {
		l.Err = record.ErrorAt(l.Line, "the level has no <L> rows")
	}
	return r.b.AddGrid(l, plain.Grid(grid.Legend{}, open.rows))
}

// levelHeading is the line of a Description above the notes of one level.
var levelHeading = lazy.Regexp(`^Level (\d{1,9}) \(.*\):$`)

// readDescription takes the text for the pack's comment, since that is where packs state their terms. Only what
// [Write] puts there is told apart.
func (r *reader) readDescription(text string) {
	const mostLines = 100_000
	position, count := 0, 0
	r.described = map[int]notes.Notes{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if heading := levelHeading().FindStringSubmatch(line); heading != nil {
			position, _ = strconv.Atoi(heading[1]) // the pattern admits only what fits
			continue
		}
		count++
		if count > mostLines {
			r.b.Warn(r.line(), "the Description has more than %d lines, and the rest are not kept", mostLines)
			break
		}
		key, value, ok := notes.Cut(line)
		isOurs := key == "copyright" || key == "comment" || key == "rules" || key == "world" && position > 0
		if !ok || !isOurs {
			key, value = "comment", line
		}
		r.described[position] = append(r.described[position], notes.Note{Key: key, Value: value})
	}
	r.b.Copyright, r.b.Comment = r.described[0].Terms()
}

// authorOf reads the attribute Copyright, which is where SLC has the author.
func authorOf(element xml.StartElement) string {
	author := cmp.Or(attribute(element, "Copyright"), attribute(element, "Author"))
	if author == noAuthor {
		return ""
	}
	return author
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if strings.EqualFold(attr.Name.Local, name) {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

package format

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"cratemill/level"
)

// slcReader reads the XML format. No DTD is fetched, and no entity that one declares is expanded.
//
//	<SokobanLevels>
//	  <Title>Pack</Title>
//	  <Description>Terms</Description>
//	  <LevelCollection Copyright="Author">
//	    <Level Id="Title" Copyright="Author"><L>#####</L>…</Level>
type slcReader struct {
	*builder
	decoder *xml.Decoder
	depth   int
	author  string // of the open LevelCollection
	// level is the open Level, or nil, and rowOpen is set while the last of its rows is open.
	level   *Level
	rows    layer
	rowOpen bool
	text    strings.Builder // since the last opening tag
	// terms are those that the Description gives single levels, by position.
	terms map[int][]string
}

func readSLC(b *builder, text []byte) error {
	b.Format = SLC
	r := slcReader{builder: b, decoder: xml.NewDecoder(bytes.NewReader(unixLines(xmlAsUTF8(text))))}
	// Real packs have a bare & in a description, and HTML's entities.
	r.decoder.Strict, r.decoder.Entity = false, xml.HTMLEntity
	r.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := r.decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return errorAt(syntax.Line, "not valid XML: %s", syntax.Msg)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err = cmp.Or(err, r.take(token)); err != nil {
			return err
		}
	}
	if len(b.Levels) == 0 {
		return errors.New("found no level: expected SLC, with a <Level> for each and an <L> for each row")
	}
	return nil
}

var declaredEncoding = pattern(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// xmlAsUTF8 believes the declaration only where the bytes aren't UTF-8, since editors change those and leave it.
func xmlAsUTF8(text []byte) []byte {
	if declared := declaredEncoding().FindSubmatch(text); declared != nil && !utf8.Valid(text) {
		name := strings.ToLower(string(declared[1]))
		if legacy, err := htmlindex.Get(name); err == nil && !strings.HasPrefix(name, "utf") {
			text, _ = legacy.NewDecoder().Bytes(text) // it replaces what is malformed
		}
	}
	return bytes.TrimRight(asUTF8(text), padding)
}

func (r *slcReader) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return r.open(token)
	case xml.CharData:
		r.text.Write(token)
	case xml.EndElement:
		r.depth--
		return r.close(strings.ToLower(token.Name.Local))
	}
	return nil
}

func (r *slcReader) open(element xml.StartElement) error {
	if r.depth++; r.depth > maxNesting {
		return beyondLimit("its elements nest more than %d deep", maxNesting)
	}
	line := r.lineNow()
	author := cmp.Or(attribute(element, "Copyright"), attribute(element, "Author"))
	if author == noAuthor {
		author = ""
	}
	r.text.Reset()
	switch strings.ToLower(element.Name.Local) {
	case "levelcollection":
		r.author = author
		if len(r.Levels) == 0 {
			r.Author = author
		}
	case "level":
		if r.level != nil {
			return errorAt(line, "not valid XML: the <Level> of line %d is still open", r.level.Line)
		}
		title := cmp.Or(attribute(element, "Title"), attribute(element, "Name"), attribute(element, "Id"))
		r.level, r.rows = &Level{Line: line, Title: title, Author: cmp.Or(author, r.author)}, nil
		r.level.Copyright, r.level.Comment = fieldsAmong(r.terms[len(r.Levels)+1], line).terms()
	case "l":
		if r.level == nil {
			return errorAt(line, "the row <L> is outside any <Level>")
		}
		if r.rowOpen && r.level.Err == nil {
			r.level.Err = errorAt(line, "the row <L> before this one is still open")
		}
		if r.rowOpen = true; len(r.rows) <= level.MaxSide { // one too many is enough to refuse it
			r.rows = append(r.rows, symbolRow{line: line})
		}
	}
	return nil
}

func (r *slcReader) close(name string) error {
	switch {
	case name == "title" && r.level == nil:
		r.Title = strings.TrimSpace(r.text.String())
	case name == "description" && r.level == nil:
		r.readDescription(r.text.String())
	case r.level == nil:
	case name == "title":
		r.level.Title = cmp.Or(strings.TrimSpace(r.text.String()), r.level.Title)
	case name == "author":
		r.level.Author = cmp.Or(strings.TrimSpace(r.text.String()), r.level.Author)
	case name == "l" && len(r.rows) > 0:
		r.rows[len(r.rows)-1].text, r.rowOpen = asSeen(r.text.String()), false
	case name == "level":
		l := *r.level
		if r.level = nil; len(r.rows) == 0 {
			l.Err = errorAt(l.Line, "the level has no <L> rows")
		}
		return r.addGrid(l, grid{layers: []layer{r.rows}, legend: sokLetters})
	}
	return nil
}

// levelHeading is the line of a Description above the terms of one level.
var levelHeading = pattern(`^Level (\d{1,9}) \(.*\):$`)

// readDescription takes the whole text for the pack's comment, since that is where packs state their terms. Only what
// slcText puts there is told apart.
func (r *slcReader) readDescription(text string) {
	const mostLines = 100_000
	position, count := 0, 0
	r.terms = map[int][]string{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, _, _ := cutField(line)
		if heading := levelHeading().FindStringSubmatch(line); heading != nil {
			position, _ = strconv.Atoi(heading[1]) // the pattern admits only what fits
			continue
		}
		if count++; count > mostLines {
			r.warn(r.lineNow(), "the Description has more than %d lines, and the rest are not kept", mostLines)
			break
		}
		if key != "copyright" && key != "comment" && key != "rules" && key != "world" {
			line = "Comment: " + line
		}
		r.terms[position] = append(r.terms[position], line)
	}
	r.Copyright, r.Comment = fieldsAmong(r.terms[0], 0).terms()
}

func (r *slcReader) lineNow() int {
	line, _ := r.decoder.InputPos()
	return line
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if strings.EqualFold(attr.Name.Local, name) {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

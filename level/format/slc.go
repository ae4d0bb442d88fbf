package format

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// slcReader reads the XML format. No DTD is fetched, and no entity that one declares is expanded.
//
//	<SokobanLevels>
//	  <Title>Pack</Title>
//	  <LevelCollection Copyright="Author">
//	    <Level Id="Title" Copyright="Author"><L>#####</L>…</Level>
type slcReader struct {
	*builder
	decoder *xml.Decoder
	depth   int
	author  string // of the open LevelCollection
	// level is the open Level, or nil.
	level    *Level
	rowLines []int
	text     strings.Builder // since the last opening tag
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

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// xmlAsUTF8 believes the declaration only where the bytes aren't UTF-8, since editors change those and leave it.
func xmlAsUTF8(text []byte) []byte {
	if declared := declaredEncoding.FindSubmatch(text); declared != nil && !utf8.Valid(text) {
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
	line, _ := r.decoder.InputPos()
	author := cmp.Or(attribute(element, "Copyright"), attribute(element, "Author"))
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
		r.level, r.rowLines = &Level{Line: line, Title: title, Author: cmp.Or(author, r.author)}, nil
	case "l":
		if r.level == nil {
			return errorAt(line, "the row <L> is outside any <Level>")
		}
		if len(r.rowLines) > len(r.level.Rows) && r.level.Err == nil {
			r.level.Err = errorAt(line, "the row <L> before this one is still open")
		}
		r.rowLines = append(r.rowLines, line)
	}
	return nil
}

func (r *slcReader) close(name string) error {
	switch {
	case name == "title" && r.level == nil:
		r.Title = strings.TrimSpace(r.text.String())
	case r.level == nil:
	case name == "title":
		r.level.Title = cmp.Or(strings.TrimSpace(r.text.String()), r.level.Title)
	case name == "author":
		r.level.Author = cmp.Or(strings.TrimSpace(r.text.String()), r.level.Author)
	case name == "l":
		r.level.Rows = append(r.level.Rows, standardRow(asSeen(r.text.String())))
	case name == "level":
		l := *r.level
		if r.level = nil; len(l.Rows) == 0 {
			l.Err = errorAt(l.Line, "the level has no <L> rows")
		}
		return r.add(l, r.rowLines)
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if strings.EqualFold(attr.Name.Local, name) {
			return strings.TrimSpace(attr.Value)
		}
	}
	return ""
}

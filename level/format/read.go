package format

import (
	"bytes"
	"errors"
	"io"
	"regexp"
)

// Read reads a file of any known format. It fails if the file is unreadable, ambiguous or holds no level at all.
func Read(r io.Reader) (*Pack, error) { return Layout{}.Read(r) }

// Read is like the function [Read], and takes a game's JSON to be laid out so. Other formats don't use the layout.
func (layout Layout) Read(r io.Reader) (*Pack, error) {
	src, err := load(r)
	if err != nil {
		return nil, err
	}
	if layout.Intercept != nil {
		var known Format
		if isCollection(src.text) {
			known = Collection
		}
		if pack, err := layout.Intercept(src.text, known); pack != nil || err != nil {
			return pack, err
		}
	}
	return layout.parse(src.text)
}

var (
	errEmpty    = errors.New("the file is empty: " + expected)
	errNoLevels = errors.New("found no level: " + expected)
)

const expected = "expected boards drawn with # @ $ . * + (XSB, SOK, Boxoban), SLC, PuzzleScript or JSON"

func (layout Layout) parse(text []byte) (*Pack, error) {
	b := newBuilder(layout, len(text))
	var err error
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		err = errEmpty
	case isJSON(text):
		err = newJSONReader(b, text).read()
	case isXML(text):
		err = readSLC(b, text)
	default:
		err = readLines(b, text)
	}
	if err != nil {
		return nil, err
	}
	return b.finish()
}

// readLines reads the formats that go line by line.
func readLines(b *builder, text []byte) error {
	whole := unixLines(asUTF8(text))
	if bytes.Count(whole, []byte("\n")) > maxLines {
		return beyondLimit("it has more than %d lines", maxLines)
	}
	if isPuzzleScript(whole) {
		return readPuzzleScript(b, string(whole))
	}
	return readText(b, string(whole))
}

// These look further than the first character, since a text pack may begin "[My levels]" or "<< My levels >>".
// JSON behind a comment or a Markdown fence counts, so that the error names those.
var (
	jsonStart = regexp.MustCompile(`^\s*((//.*|/\*(?s:.*?)\*/|\x60{3}.*)\s*)*(\{\s*["}/]|\[\s*[\[\]{"/]|[\[{]\s*(<{7}|$))`)
	xmlStart  = regexp.MustCompile(`(?is)^\s*(<!--.*?-->\s*)*<(\?xml|(!DOCTYPE\s+)?(\w+:)?(SokobanLevels|LevelCollection|Level\s+\w+=|Level>))`)
)

func isJSON(text []byte) bool { return jsonStart.Match(sniffed(text)) }

func isXML(text []byte) bool { return xmlStart.Match(sniffed(text)) }

func sniffed(text []byte) []byte {
	text = bytes.TrimLeft(text, jsonSpace)
	return text[:min(len(text), sniffSize)]
}

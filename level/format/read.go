package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"cratemill/internal/collection"
)

// Read reads a file of any known format. It fails if the file is unreadable, ambiguous or holds no level at all.
func Read(r io.Reader) (*Pack, error) { return Layout{}.Read(r) }

// Read is like the function [Read], and takes a game's own file to be laid out so.
func (layout Layout) Read(r io.Reader) (*Pack, error) {
	src, err := layout.load(r)
	if err != nil {
		return nil, err
	}
	if collection.Detect(src.text) {
		c, err := collection.Parse(src.text)
		if err != nil {
			return nil, err
		}
		return c.Pack(), nil
	}
	b := newBuilder(layout, src)
	if _, err := b.read(src.text); err != nil {
		return nil, err
	}
	return b.finish()
}

var (
	errEmpty    = errors.New("the file is empty: " + expected)
	errNoLevels = errors.New("found no level: " + expected + " (" + legendAdvice + ")")
)

const expected = "expected boards drawn with # @ $ . * + (XSB, SOK, Boxoban), SLC, PuzzleScript, Tiled, JSON or source code"

// read adds the levels of a text. If they are JSON or source code, it returns the reader that knows their places.
func (b *builder) read(text []byte) (r *jsonReader, err error) {
	if at := unlikeLatin1(text); at >= 0 && !isXML(text) {
		b.warn(1+bytes.Count(text[:at], []byte("\n")), "these bytes are not UTF-8, and are read as Latin-1, which is unlikely: --encoding names another, such as shift_jis")
	}
	switch {
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errEmpty
	case isTiled(text):
		err = readTiled(b, text)
	case isJSON(text):
		r = newJSONReader(b, text)
		err = r.read()
	default:
		r, err = b.readMarkupOrLines(text)
	}
	if !b.hasValid() {
		err = cmp.Or(refuseScene(text), err)
	}
	return r, err
}

func (b *builder) hasValid() bool {
	return slices.ContainsFunc(b.Levels, func(l Level) bool { return l.Board() != nil })
}

func (b *builder) readMarkupOrLines(text []byte) (*jsonReader, error) {
	if taken, err := readXML(b, text); taken {
		return nil, err
	}
	if isXML(text) {
		return nil, readSLC(b, text)
	}
	return b.readLines(text)
}

// readLines reads the formats that go line by line.
func (b *builder) readLines(text []byte) (*jsonReader, error) {
	whole := unixLines(asUTF8(text))
	if bytes.Count(whole, []byte("\n")) > maxLines {
		return nil, beyondLimit("it has more than %d lines", maxLines)
	}
	if isPuzzleScript(whole) {
		return nil, readPuzzleScript(b, viewAsString(whole))
	}
	// A long text may be too much as source code, and still be a pack.
	r, sourceErr := readSource(b, text)
	if r != nil || b.Format == Tiled || sourceErr != nil && !errors.Is(sourceErr, ErrLimit) {
		return r, sourceErr
	}
	// Plain boards are far more common than coordinates, and so are tried first, unless no symbol is known.
	labelled := *b
	if b.sketches != nil {
		if taken, err := readLabelled(b, whole); taken {
			return nil, err
		}
	}
	b.Format = XSB
	err := readText(b, viewAsString(whole), 1)
	if b.sketches == nil && !b.hasValid() {
		if taken, err := readLabelled(&labelled, whole); taken {
			*b = labelled
			return nil, err
		}
	}
	if len(b.Levels) == 0 {
		err = cmp.Or(sourceErr, err)
	}
	return nil, err
}

// These look further than the first character, since a text pack may begin "[My levels]" or "<< My levels >>".
// JSON behind a comment or a Markdown fence counts, so that the error names those.
var (
	jsonStart = pattern(`^\s*((//.*\n|/\*([^*]|\*+[^*/])*\*+/|\x60{3}.*\n)\s*)*((\[\s*)*\{\s*["}/]|(\[\s*)+[\]"/]|(\[\s*){2,}([-\d]|null)|[\[{][\[{\s]*(<{7}|$))`)
	xmlStart  = pattern(`(?is)^\s*(<!--.*?-->\s*)*<(\?xml|(!DOCTYPE\s+)?(\w+:)?(SokobanLevels|LevelCollection|Level\s+\w+=|Level>))`)
)

func isJSON(text []byte) bool { return jsonStart().Match(sniffed(text)) }

func isXML(text []byte) bool { return xmlStart().Match(sniffed(text)) }

func sniffed(text []byte) []byte {
	text = bytes.TrimLeft(text, jsonSpace)
	return text[:min(len(text), sniffSize)]
}

package curate

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"cratemill/internal/jsonedit"
)

const emptyFile = `{
  "format": "cratemill",
  "version": 1,
  "rules": {"metric": "moves"},
  "levels": []
}
`

// levelDepth is how far a level is indented: inside the outer object, and inside its list.
const levelDepth = 2

var encodeOptions = json.JoinOptions(
	json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsonv1.OmitEmptyWithLegacySemantics(true))

func newCollection() *Collection {
	c, err := Parse([]byte(emptyFile))
	if err != nil {
		panic(err)
	}
	return c
}

func (c *Collection) encodeHeader() ([]byte, error) {
	return json.Marshal(header{formatName, c.stored.version, c.Rules, c.Legend, c.Runs}, encodeOptions)
}

// settleVersion gives the file the version that its content needs, and reports whether that is another.
func (c *Collection) settleVersion() bool {
	was := c.stored.version
	c.stored.version = classicVersion
	if c.Rules.SpareCrates || len(c.Legend) > 0 && c.Legend.Check() == nil || slices.ContainsFunc(c.Levels, func(l *Level) bool {
		return len(l.drawing().legend) > 0 || len(l.EarlierLegends) > 0
	}) {
		c.stored.version = tilesVersion
	}
	return c.stored.version != was
}

// encode returns the text of the file, in pieces. The caller vouches that all but the touched levels are as they were
// last read or encoded, which spares comparing them.
func (c *Collection) encode(touched []*Level) ([][]byte, error) {
	file := &c.stored
	c.adoptAppended()
	for _, l := range touched {
		if err := l.refresh(file.style); err != nil {
			return nil, fmt.Errorf("level %s: %w", l.ID, err)
		}
	}
	head, err := c.encodeHeader()
	if err != nil {
		return nil, err
	}
	file.skeleton, file.header = file.style.Patch(file.skeleton, file.header, head), head

	list := jsonedit.Container{Open: '[', Items: make([]jsonedit.Item, len(c.Levels))}
	margin := file.style.Break(levelDepth)
	for i, l := range c.Levels {
		if l.stored.lead == nil { // the level is new to this file
			l.stored.lead, l.stored.text = margin, file.style.Block(l.stored.text, margin)
			file.closing = file.style.Break(levelDepth - 1)
		}
		list.Items[i] = jsonedit.Item{Lead: l.stored.lead, Value: l.stored.text, Trail: l.stored.trail}
	}
	list.Closing = file.closing
	at := jsonedit.Split(file.skeleton).Member("levels").Offset
	return slices.Concat(
		[][]byte{file.prefix, file.skeleton[:at]}, list.Pieces(), [][]byte{file.skeleton[at+len("[]"):], file.suffix}), nil
}

// refresh brings the level's text up to date with its fields.
func (l *Level) refresh(style jsonedit.Style) error {
	if _, err := ParseStatus(string(l.Status)); err != nil {
		return err
	}
	now, err := json.Marshal(l, encodeOptions)
	if err != nil || jsonedit.Same(l.stored.text, now) {
		return err
	}
	if l.stored.text == nil {
		l.stored.text = now
		return nil
	}
	was, err := decodeLevel(l.stored.text, l.stored.line)
	if err != nil {
		return err
	}
	before, err := json.Marshal(was, encodeOptions)
	if err != nil {
		return err
	}
	// An id that is only implied is no change in itself, but is written along with any other.
	if l.stored.impliedID != "" {
		was.ID = l.stored.impliedID
		if implied, err := json.Marshal(was, encodeOptions); err != nil || bytes.Equal(implied, now) {
			return err
		}
	}
	l.stored.text, l.stored.impliedID, l.stored.repeatedID = style.Patch(l.stored.text, before, now), "", ""
	return nil
}

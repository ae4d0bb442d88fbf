package collection

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
	"cratemill/level"
)

// header is all that a file holds but its levels.
type header struct {
	Format  record.Format  `json:"format"`
	Version int            `json:"version"`
	Rules   level.Rules    `json:"rules"`
	Game    *storedGame    `json:"game,omitempty"`
	Legend  level.Legend   `json:"legend,omitempty"`
	Runs    []record.Run   `json:"runs,omitempty"`
	Order   []record.World `json:"order,omitempty"`
}

// fileText is what a collection remembers of its text, so as to write it back as it was.
type fileText struct {
	prefix, suffix []byte // around the outer braces
	skeleton       []byte // the outer object, with nothing in its list of levels
	header         []byte // as it was last encoded
	closing        []byte // the white space after the last level
	style          jsonedit.Style
	// margins has an entry for each level that the text holds.
	margins    map[*record.Level]margin
	impliedIDs map[*record.Level]impliedID
	isStream   bool
}

// margin is the white space on either side of a level.
type margin struct{ lead, trail []byte }

// impliedID is the id that a level goes by, where what is written is empty or another level's.
type impliedID struct{ id, written string }

func (t *fileText) imply(l *record.Level, written string) {
	if t.impliedIDs == nil {
		t.impliedIDs = map[*record.Level]impliedID{}
	}
	t.impliedIDs[l] = impliedID{l.ID, written}
}

// WriteAllIDs has the next write store the ids that levels only go by, even where nothing else of them has changed.
func (c *Collection) WriteAllIDs() { c.text.impliedIDs = nil }

// levelDepth is how far a level is indented: inside the outer object, and inside its list.
const levelDepth = 2

var encodeOptions = json.JoinOptions(
	json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsonv1.OmitEmptyWithLegacySemantics(true))

// Marshal encodes a value as a collection's file has it.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, encodeOptions) }

func (c *Collection) encodeHeader() ([]byte, error) {
	return Marshal(header{record.Collection, version, c.Rules, storedGameOf(c.Game), c.Legend, c.Runs, c.Order})
}

// Encode returns the text of the file, in pieces. The caller vouches that all but the touched levels are as they were
// last read or encoded, which spares comparing them.
func (c *Collection) Encode(touched []*record.Level) ([][]byte, error) {
	file := &c.text
	c.reindex()
	for _, l := range touched {
		if err := file.refresh(l); err != nil {
			return nil, fmt.Errorf("level %s: %w", l.ID, err)
		}
	}
	head, err := c.encodeHeader()
	if err != nil {
		return nil, err
	}
	file.skeleton, file.header = file.style.Patch(file.skeleton, file.header, head), head

	list := jsonedit.Container{Open: '[', Items: make([]jsonedit.Item, len(c.Levels))}
	for i, l := range c.Levels {
		around, known := file.margins[l]
		if !known {
			around.lead = file.style.Break(levelDepth)
			l.Text, file.margins[l] = file.style.Block(l.Text, around.lead), around
			file.closing = file.style.Break(levelDepth - 1)
		}
		list.Items[i] = jsonedit.Item{Lead: around.lead, Value: l.Text, Trail: around.trail}
	}
	list.Closing = file.closing
	at := jsonedit.Split(file.skeleton).Member("levels").Offset
	before, after := file.skeleton[:at], file.skeleton[at+len("[]"):]
	return slices.Concat([][]byte{file.prefix, before}, list.Pieces(), [][]byte{after, file.suffix}), nil
}

// refresh brings a level's text up to date with its fields.
func (t *fileText) refresh(l *record.Level) error {
	if _, err := record.ParseStatus(string(l.Status)); err != nil {
		return err
	}
	now, err := Marshal(l)
	if err != nil || jsonedit.Same(l.Text, now) {
		return err
	}
	if l.Text == nil {
		l.Text = now
		return nil
	}
	was, err := decodeLevel(l.Text, l.Line)
	if err != nil {
		return err
	}
	before, err := Marshal(was)
	if err != nil {
		return err
	}
	// An id that is only implied is no change in itself, but is written along with any other.
	if implied, has := t.impliedIDs[l]; has {
		was.ID = implied.id
		if withID, err := Marshal(was); err != nil || bytes.Equal(withID, now) {
			return err
		}
	}
	l.Text = t.style.Patch(makeRoom(l.Text, before, now), before, now)
	delete(t.impliedIDs, l)
	return nil
}

// makeRoom moves aside a person's own value under one of the [sharedKeys], if the level now needs that key.
func makeRoom(text, before, now []byte) []byte {
	object, known := jsonedit.Split(text), jsonedit.Split(before)
	for _, needed := range jsonedit.Split(now).Items {
		held := object.Member(needed.Name)
		if held != nil && known.Member(needed.Name) == nil && sharedKeys.MatchString("/"+needed.Name) &&
			!slices.Contains([]string{`""`, "0", "null", "[]", "{}"}, string(held.Value)) {
			moveAside(object, needed.Name)
		}
	}
	return object.Join()
}

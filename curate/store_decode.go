package curate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/internal/jsonedit"
	"cratemill/level"
)

const (
	formatName = "cratemill"
	jsonSpace  = " \t\r\n"
	utf8BOM    = "\ufeff"
)

// A file has the lowest version that holds its content, so that earlier releases read what they can, and refuse what
// they would misread.
const (
	classicVersion = 1
	tilesVersion   = 2 // has a legend, or the rule of spare crates
)

// ErrNotCollection is the error for a file that doesn't say it is ours, such as a game's own levels.json.
var ErrNotCollection = errors.New(`not a cratemill collection, which has "format": "cratemill"`)

// header is all that a file holds but its levels.
type header struct {
	Format  string       `json:"format"`
	Version int          `json:"version"`
	Rules   level.Rules  `json:"rules"`
	Legend  level.Legend `json:"legend,omitempty"`
	Runs    []Run        `json:"runs,omitempty"`
}

// storedFile is what a collection remembers of its text, so as to write it back as it was.
type storedFile struct {
	prefix, suffix []byte // around the outer braces
	skeleton       []byte // the outer object, with nothing in its list of levels
	header         []byte // as encoded when it was read
	closing        []byte // the white space after the last level
	style          jsonedit.Style
	version        int
}

// storedLevel is the same for one level.
type storedLevel struct {
	lead, text, trail []byte
	line              int
	// home has the rules and the legend that the level is read with.
	home *Collection
	// impliedID is the id that the level goes by, if the file gives it none, or gives it another level's.
	impliedID, repeatedID string
}

// lineOfRow returns the line of a row, counted from 1, or that of the level's start for row 0.
func (s storedLevel) lineOfRow(row int) int {
	rows := jsonedit.Split(s.text).Member("rows")
	if row == 0 || rows == nil || rows.Value[0] != '[' {
		return s.line
	}
	items := jsonedit.Split(rows.Value).Items
	if row > len(items) {
		return s.line
	}
	return s.line + jsonedit.Line(s.text, rows.Offset+items[row-1].Offset) - 1
}

// Parse reads a collection from the text of its file. Errors give the line. A level whose board is broken is no
// error here: see [Level.Board].
func Parse(text []byte) (*Collection, error) {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, errors.New("the file is UTF-16; save it as UTF-8")
	}
	if bytes.HasPrefix(text, []byte("\x1f\x8b")) {
		return nil, errors.New("the file is gzipped; unpack it first")
	}
	if isStream(text) {
		return nil, errStream
	}
	body := bytes.TrimPrefix(text, []byte(utf8BOM))
	object := bytes.TrimLeft(body, jsonSpace)
	if len(object) > 0 && object[0] != '{' && !bytes.Contains(object, []byte(`"`+formatName+`"`)) {
		return nil, ErrNotCollection
	}
	if err := jsonedit.Check(body); err != nil {
		return nil, err
	}
	if object[0] != '{' {
		return nil, ErrNotCollection
	}
	start := len(text) - len(object)
	object = bytes.TrimRight(object, jsonSpace)
	outer := jsonedit.Split(object)
	lineOf := func(item *jsonedit.Item) int { return jsonedit.Line(text, start+item.Offset) }

	c := &Collection{stored: storedFile{prefix: text[:start], suffix: text[start+len(object):], style: jsonedit.StyleOf(outer)}}
	if err := c.decodeHeader(outer, lineOf); err != nil {
		return nil, err
	}
	list := outer.Member("levels")
	if list == nil || list.Value[0] != '[' {
		return nil, errors.New(`a collection needs "levels", a list`)
	}
	if err := c.decodeLevels(list.Value, lineOf(list)); err != nil {
		return nil, err
	}
	list.Value = []byte("[]")
	c.stored.skeleton = outer.Join()
	var err error
	c.stored.header, err = c.encodeHeader()
	return c, err
}

// decodeHeader goes key by key, since nothing else can be trusted before the format and the version are.
func (c *Collection) decodeHeader(outer jsonedit.Container, lineOf func(*jsonedit.Item) int) error {
	decode := func(key string, into any) error {
		if item := outer.Member(key); item != nil {
			return explain(json.Unmarshal(item.Value, into, looseOptions), key, item.Value, lineOf(item))
		}
		return nil
	}
	read := header{Version: classicVersion}
	if decode("format", &read.Format) != nil || read.Format != formatName {
		return ErrNotCollection
	}
	if err := decode("version", &read.Version); err != nil {
		return err
	}
	if read.Version > tilesVersion {
		return fmt.Errorf("the file is version %d, and this cratemill knows only up to version %d; use a newer one", read.Version, tilesVersion)
	}
	if read.Version < 1 {
		return faultAt(lineOf(outer.Member("version")), "versions count from 1")
	}
	c.stored.version = read.Version
	if decode("legend", &c.Legend) != nil {
		c.Legend = nil // a person's own: see laterKeys
	}
	if err := cmp.Or(decode("rules", &c.Rules), decode("runs", &c.Runs)); err != nil {
		return err
	}
	for i := range c.Runs {
		c.Runs[i].shareRules()
	}
	if slices.ContainsFunc(c.Runs, func(r Run) bool { return min(r.Target, r.Kept, r.Next) < 0 }) {
		return faultAt(lineOf(outer.Member("runs")), "the numbers of a run can't be negative")
	}
	return nil
}

func (c *Collection) decodeLevels(text []byte, line int) error {
	list, counted := jsonedit.Split(text), 0
	c.Levels, c.stored.closing = make([]*Level, len(list.Items)), list.Closing
	for i, item := range list.Items {
		line, counted = line+bytes.Count(text[counted:item.Offset], []byte{'\n'}), item.Offset
		l, err := decodeLevel(item.Value, line)
		if err != nil {
			return err
		}
		l.stored.lead, l.stored.trail = item.Lead, item.Trail
		c.Levels[i] = l
	}
	c.nameLevels()
	return nil
}

// nameLevels indexes the ids that the file gives, and only then makes up the others, so that none is displaced.
func (c *Collection) nameLevels() {
	c.byID, c.boards, c.indexed = make(map[string]*Level, len(c.Levels)), nil, c.Levels
	for _, l := range c.Levels {
		l.Status, l.stored.home = cmp.Or(l.Status, Pending), c
		if l.ID != "" && c.byID[l.ID] == nil {
			c.byID[l.ID] = l
		}
	}
	for _, l := range c.Levels {
		if c.byID[l.ID] != l {
			l.stored.repeatedID = l.ID
			c.name(l, l.drawing().fingerprint())
			l.stored.impliedID = l.ID
		}
	}
}

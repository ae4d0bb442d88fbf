package collection

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
)

// version is that of the files that this release writes.
const version = 3

const (
	jsonSpace = " \t\r\n"
	utf8BOM   = "\ufeff"
)

// ErrNotCollection is the error for a file that doesn't say it is ours, such as a game's own levels.json.
var ErrNotCollection = errors.New(`not a cratemill collection, which has "format": "cratemill"`)

const emptyFile = `{
  "format": "cratemill",
  "version": 3,
  "rules": {"metric": "moves"},
  "levels": []
}
`

// New returns an empty collection of classic Sokoban.
func New() *Collection {
	c, err := Parse([]byte(emptyFile))
	if err != nil {
		panic(err)
	}
	return c
}

var formatKey = regexp.MustCompile(`"format"\s*:\s*"cratemill"`)

// Detect reports whether a text is for [Parse]: a stream of levels, or JSON whose top level says "format": "cratemill".
// Where the JSON breaks before that key, as in a merge conflict or a text that is cut short, the key may stand
// anywhere.
func Detect(text []byte) bool {
	text = bytes.TrimLeft(bytes.TrimPrefix(text, []byte(utf8BOM)), jsonSpace)
	if !bytes.HasPrefix(text, []byte("{")) && !bytes.HasPrefix(text, []byte("<<<<<<<")) {
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), decodeOptions)
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != '}' {
		var key string
		var value jsontext.Value
		err = json.UnmarshalDecode(decoder, &key)
		if err == nil {
			value, err = decoder.ReadValue()
		}
		if key == "format" && string(value) == `"cratemill"` {
			return true
		}
	}
	return isStream(text) || err != nil && formatKey.Match(text)
}

// Parse reads a collection, or a stream of levels, from its text. Errors give the line. A level whose rows are broken
// is no error here: see [Collection.Load].
func Parse(text []byte) (*Collection, error) {
	switch {
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")):
		return nil, errors.New("the file is UTF-16; save it as UTF-8")
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return nil, errors.New("the file is gzipped; unpack it first")
	case isStream(text):
		return parseStream(text)
	}
	body := bytes.TrimPrefix(text, []byte(utf8BOM))
	object := bytes.TrimLeft(body, jsonSpace)
	if len(object) > 0 && object[0] != '{' && !bytes.Contains(object, []byte(`"cratemill"`)) {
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
	p := parser{Collection: new(Collection), source: text, start: start, outer: jsonedit.Split(object)}
	p.text = fileText{prefix: text[:start], suffix: text[start+len(object):], style: jsonedit.StyleOf(p.outer)}
	if err := p.parse(); err != nil {
		return nil, err
	}
	return p.Collection, nil
}

// parser fills in a collection from the outer object of its file, which begins at an offset of the source.
type parser struct {
	*Collection
	source  []byte
	start   int
	outer   jsonedit.Container
	version int
}

// parse goes key by key, since nothing else can be trusted before the format and the version are.
func (p *parser) parse() error {
	if err := p.readVersion(); err != nil {
		return err
	}
	if err := p.readLevels(); err != nil {
		return err
	}
	p.upgrade()
	if err := p.readHeader(); err != nil {
		return err
	}
	p.reindex()
	p.outer.Member("levels").Value = []byte("[]")
	header, err := p.encodeHeader()
	p.text.header, p.text.skeleton = header, p.withVersion(p.outer.Join())
	return err
}

func (p *parser) lineOf(key string) int {
	return jsonedit.Line(p.source, p.start+p.outer.Member(key).Offset)
}

// decode reads the value of a key, if the file has it.
func (p *parser) decode(key string, into any) error {
	item := p.outer.Member(key)
	if item == nil {
		return nil
	}
	if err := json.Unmarshal(item.Value, into, looseOptions); err != nil {
		return explain(err, key, item.Value, p.lineOf(key))
	}
	return nil
}

func (p *parser) readVersion() error {
	var format record.Format
	if p.decode("format", &format) != nil || format != record.Collection {
		return ErrNotCollection
	}
	p.version = 1
	switch err := p.decode("version", &p.version); {
	case err != nil:
		return err
	case p.version > version:
		return fmt.Errorf("the file is version %d, and this cratemill knows only up to version %d; use a newer one",
			p.version, version)
	case p.version < 1:
		return record.ErrorAt(p.lineOf("version"), "versions count from 1")
	}
	return nil
}

func (p *parser) readHeader() error {
	var own *storedGame
	err := cmp.Or(p.decode("rules", &p.Rules), p.decode("legend", &p.Legend), p.decode("runs", &p.Runs),
		p.decode("order", &p.Order), p.decode("game", &own))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(p.Runs, func(r record.Run) bool { return min(r.Target, r.Kept, r.Next) < 0 }) {
		return record.ErrorAt(p.lineOf("runs"), "the numbers of a run can't be negative")
	}
	if err := checkOpenPlaces(p.Order); err != nil {
		return record.ErrorAt(p.lineOf("order"), "%v", err)
	}
	p.SetOrder(p.Order)
	if own != nil {
		p.Game, err = own.compile()
		if err != nil {
			return record.ErrorAt(p.lineOf("game"), `in "game": %v`, err)
		}
	}
	return nil
}

func (p *parser) readLevels() error {
	member := p.outer.Member("levels")
	if member == nil || member.Value[0] != '[' {
		return cmp.Or(p.readHeader(), errors.New(`a collection needs "levels", a list`))
	}
	list := jsonedit.Split(member.Value)
	p.Levels = make([]*record.Level, len(list.Items))
	p.text.closing, p.text.margins = list.Closing, make(map[*record.Level]margin, len(list.Items))
	line, counted := p.lineOf("levels"), 0
	for i, item := range list.Items {
		line += bytes.Count(member.Value[counted:item.Offset], []byte{'\n'})
		counted = item.Offset
		l, err := decodeLevel(item.Value, line)
		if err != nil {
			return err
		}
		p.Levels[i], p.text.margins[l] = l, margin{item.Lead, item.Trail}
	}
	return nil
}

package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/level"
	"cratemill/level/format/internal/literal"
)

// document is JSON text. Its values are places in that text, and are taken apart only on demand: so a par can be
// changed without touching another byte, and a large file never becomes a tree. It may also be source code, whose
// values are places too, and have been taken apart already.
type document struct {
	text    []byte
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	// The last answer of lineAt, from which it counts on.
	offset, line int
	newline      []byte
	// scanned is how far valueAt went before its last error.
	scanned int
	// overfull is set once children has stopped short, at mostMembers.
	mostMembers int
	overfull    bool
	// declared has the literals of source code by their names.
	declared map[string]*literal.Value
}

// value is a place in a document. A member of an object also has its key, and the place of that.
type value struct {
	start, end       int
	key              string
	keyStart, keyEnd int
	node             *literal.Value // in source code
}

func newDocument(text []byte) *document {
	d := &document{text: bytes.TrimRight(text, padding), line: 1, mostMembers: maxLevels, newline: []byte("\n")}
	if !bytes.Contains(text, d.newline) {
		d.newline = []byte("\r")
	}
	return d
}

func (d *document) lineAt(offset int) int {
	if offset >= d.offset {
		d.line += bytes.Count(d.text[d.offset:offset], d.newline)
	} else {
		d.line -= bytes.Count(d.text[offset:d.offset], d.newline)
	}
	d.offset = offset
	return d.line
}

// decodeFrom aims the decoder at some of the text. It reads a bytes.Buffer in place.
func (d *document) decodeFrom(start, end int) {
	d.buffer = *bytes.NewBuffer(d.text[start:end:end])
	d.decoder.Reset(&d.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (d *document) readValue(base int) (value, error) {
	raw, err := d.decoder.ReadValue()
	end := base + int(d.decoder.InputOffset())
	return value{start: end - len(raw), end: end}, err
}

// valueAt checks and returns the first value from an offset on. After the last one it returns io.EOF.
func (d *document) valueAt(offset int) (value, error) {
	d.decodeFrom(offset, len(d.text))
	v, err := d.readValue(offset)
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return v, err
	}
	at := min(offset+int(syntax.ByteOffset), len(d.text))
	d.scanned = at - offset
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return v, errorAt(d.lineAt(len(bytes.TrimRight(d.text, jsonSpace))), "not valid JSON: it is cut short")
	}
	if strings.Contains(syntax.Err.Error(), "max depth") {
		return v, beyondLimit("its values nest more than 10000 deep")
	}
	return v, errorAt(d.lineAt(at), "not valid JSON: %s", cmp.Or(commonSlip(d.text[:at], d.text[at:]), syntax.Err.Error()))
}

const jsonSpace = " \t\r\n"

func (d *document) raw(v value) []byte { return d.text[v.start:v.end:v.end] }

// kind is a value's first character in JSON, with '0' for every number. Source code also has 'w' for a name, and 'c'
// for code.
func (d *document) kind(v value) jsontext.Kind {
	switch {
	case v.node == nil:
		return jsontext.Value(d.raw(v)).Kind()
	case v.node.Kind == literal.Name && slices.Contains([]string{"null", "nil", "None", "undefined"}, v.node.Text):
		return 'n'
	}
	return jsontext.Kind(v.node.Kind)
}

func (d *document) valueOf(node *literal.Value) value {
	return value{start: int(node.Start), end: int(node.End), key: string(asUTF8([]byte(node.Key))), keyStart: int(node.KeyStart), node: node}
}

// resolved returns the literal that a name stands for, under the name's own key.
func (d *document) resolved(v value) value {
	if d.kind(v) == 'w' && d.declared[v.node.Text] != nil {
		named := d.valueOf(d.declared[v.node.Text])
		named.key = v.key
		return named
	}
	return v
}

// members are the children of an object or an array.
type members []value

// children returns the members of an object or an array. Of a long run of tiny ones it returns only enough to show that
// they are too many for a board: they can't be levels either.
func (d *document) children(v value) (children members) {
	const tiny = 12
	if v.node != nil && len(v.node.Children) > 0 {
		children = make(members, 0, len(v.node.Children))
	}
	for child := range d.each(v) {
		if len(children) == d.mostMembers {
			d.overfull = true
			break
		}
		if len(children) > level.MaxSide*level.MaxSide && child.start-v.start < tiny*len(children) && d.kind(v) == '[' {
			break
		}
		children = append(children, child)
	}
	return children
}

// first returns the first member, or a value of no kind.
func (d *document) first(v value) value {
	for child := range d.each(v) {
		return child
	}
	return value{}
}

// each shares the decoder, so nothing else may be taken apart until it ends. Since valueAt has checked the members,
// reading can't fail.
func (d *document) each(v value) iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.node != nil {
			for i := 0; i < len(v.node.Children) && yield(d.valueOf(&v.node.Children[i])); {
				i++
			}
			return
		}
		kind := d.kind(v)
		if kind != '{' && kind != '[' {
			return
		}
		d.decodeFrom(v.start, v.end)
		_, err := d.decoder.ReadToken()
		for err == nil && d.decoder.PeekKind() != '}' && d.decoder.PeekKind() != ']' {
			var key, child value
			if kind == '{' {
				key, _ = d.readValue(v.start)
			}
			child, err = d.readValue(v.start)
			child.key, child.keyStart, child.keyEnd = d.scalar(key), key.start, key.end
			if err == nil && !yield(child) {
				return
			}
		}
	}
}

// scalar returns the text of a string or a number, and nothing for other values.
func (d *document) scalar(v value) string {
	if v.node != nil {
		if kind := d.kind(v); kind != '0' && kind != '"' {
			return ""
		} else if !utf8.ValidString(v.node.Text) {
			return string(asUTF8([]byte(v.node.Text)))
		}
		return v.node.Text
	}
	switch raw := d.raw(v); d.kind(v) {
	case '0':
		return string(raw)
	case '"':
		text, _ := jsontext.AppendUnquote(nil, asUTF8(raw)) // it replaces a lone surrogate, and goes on
		return string(text)
	}
	return ""
}

// symbol returns what a cell holds. 1.0 is 1, and null is nothing.
func (d *document) symbol(v value) string {
	switch text := d.scalar(v); d.kind(v) {
	case '0':
		if number, ok := wholeNumber(text); ok && !madeOf(text, digits) {
			return strconv.Itoa(number)
		}
		return text
	case '"', 'n':
		return text
	}
	// A cell such as {Ground, true} is named "Ground+true", since a legend's symbol has no comma.
	return strings.Join(strings.FieldsFunc(string(d.raw(v)), func(char rune) bool { return char <= ' ' || strings.ContainsRune(`,"'[]{}()`, char) }), "+")
}

const digits = "0123456789"

// wholeNumber reads 2, 2.0 and 0x2.
func wholeNumber(text string) (int, bool) {
	if text == "" {
		return 0, false
	}
	if hex, ok := strings.CutPrefix(text, "0x"); ok {
		number, err := strconv.ParseInt(hex, 16, 32)
		return int(number), err == nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return 0, false
	}
	return int(number), true
}

// get returns the member under the first of the keys that is present. Of two under one key the last counts, as in
// JavaScript.
func (ms members) get(keys ...string) (value, bool) {
	for _, key := range keys {
		for i := len(ms) - 1; i >= 0; i-- {
			if sameKey(ms[i].key, key) {
				return ms[i], true
			}
		}
	}
	return value{}, false
}

// sameKey takes parMoves, ParMoves and par_moves for one key.
func sameKey(a, b string) bool {
	return a == b || a != "" && b != "" && a[0]|0x20 == b[0]|0x20 && plainKey(a) == plainKey(b)
}

// fitsKey is sameKey, where a * in the wanted key stands for any text.
func fitsKey(key, wanted string) bool {
	before, after, isPattern := strings.Cut(wanted, "*")
	return sameKey(key, wanted) || isPattern && key != "" && strings.HasPrefix(key, before) && strings.HasSuffix(key[len(before):], after)
}

// under returns the members that have one of the keys.
func (ms members) under(keys []string) (found members) {
	for _, v := range ms {
		if slices.ContainsFunc(keys, func(key string) bool { return fitsKey(v.key, key) }) {
			found = append(found, v)
		}
	}
	return found
}

func (d *document) textUnder(ms members, keys ...string) string {
	v, _ := ms.get(keys...)
	return d.scalar(v)
}

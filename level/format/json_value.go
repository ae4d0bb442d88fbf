package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// document is JSON text. Its values are places in that text, and are taken apart only on demand: so a par can be
// changed without touching another byte, and a large file never becomes a tree.
type document struct {
	text    []byte
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	// The last answer of lineAt, from which it counts on.
	offset, line int
	newline      []byte
	// scanned is how far valueAt went before its last error.
	scanned int
	// overfull is set once children has stopped short.
	overfull bool
}

// value is a place in a document. A member of an object also has its key, and the place of that.
type value struct {
	start, end       int
	key              string
	keyStart, keyEnd int
}

func newDocument(text []byte) *document {
	d := &document{text: bytes.TrimRight(text, padding), line: 1, newline: []byte("\n")}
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

// commonSlip names a fault that people often make, from the text before it and from it on.
func commonSlip(before, rest []byte) string {
	startsWith := func(text string) bool { return bytes.HasPrefix(rest, []byte(text)) }
	switch {
	case startsWith("<<<<<<<"):
		return "a merge conflict starts here"
	case startsWith("/"):
		return "it can't have comments"
	case startsWith("```"):
		return "remove the Markdown fence around it"
	case (startsWith("]") || startsWith("}")) && bytes.HasSuffix(bytes.TrimRight(before, jsonSpace), []byte(",")):
		return "remove the comma before this closing bracket"
	}
	return ""
}

const jsonSpace = " \t\r\n"

func (d *document) raw(v value) []byte { return d.text[v.start:v.end:v.end] }

func (d *document) kind(v value) jsontext.Kind { return jsontext.Value(d.raw(v)).Kind() }

// members are the children of an object or an array.
type members []value

// children returns the members of an object or an array. Since valueAt has checked them, reading can't fail.
func (d *document) children(v value) (children members) {
	kind := d.kind(v)
	if kind != '{' && kind != '[' {
		return nil
	}
	d.decodeFrom(v.start, v.end)
	_, err := d.decoder.ReadToken()
	for err == nil && d.decoder.PeekKind() != '}' && d.decoder.PeekKind() != ']' {
		if len(children) == maxLevels {
			d.overfull = true
			break
		}
		var key, child value
		if kind == '{' {
			key, _ = d.readValue(v.start)
		}
		if child, err = d.readValue(v.start); err == nil {
			child.key, child.keyStart, child.keyEnd = d.scalar(key), key.start, key.end
			children = append(children, child)
		}
	}
	return children
}

// scalar returns the text of a string or a number, and nothing for other values.
func (d *document) scalar(v value) string {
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
	return string(d.raw(v))
}

const digits = "0123456789"

// wholeNumber reads 2, 2.0 and 0x2.
func wholeNumber(text string) (int, bool) {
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
			if ms[i].key == key {
				return ms[i], true
			}
		}
	}
	return value{}, false
}

func (d *document) textUnder(ms members, keys ...string) string {
	v, _ := ms.get(keys...)
	return d.scalar(v)
}

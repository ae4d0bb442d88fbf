// Package jsonedit changes values in a JSON text and leaves every other byte as it was: key order, white space,
// unknown keys and the spelling of numbers. Its functions take valid JSON; [Check] says whether a text is.
package jsonedit

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

const space = " \t\r\n"

// Container is an object or an array, taken apart. Its slices point into the text that it came from.
type Container struct {
	Open  byte // '{' or '['
	Items []Item
	// Closing is the white space before the closing bracket.
	Closing []byte
}

// Item is a member of an object, or an element of an array.
type Item struct {
	Name string
	// Lead and Trail are the white space on either side, and Key is all from the name's quote up to the value.
	Lead, Key, Value, Trail []byte
	// Offset is where Value begins in the container's text.
	Offset int
}

// Split takes apart the object or array that text begins with.
func Split(text []byte) Container {
	c := Container{Open: text[0]}
	// The text is valid, so the decoder has no error to give.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	_, _ = decoder.ReadToken()
	for kind := decoder.PeekKind(); kind != 0 && byte(kind) != closer(c.Open); kind = decoder.PeekKind() {
		at := int(decoder.InputOffset())
		if len(c.Items) > 0 {
			trail := spaceAt(text, at)
			c.Items[len(c.Items)-1].Trail = trail
			at += len(trail) + len(",")
		}
		item := Item{Lead: spaceAt(text, at)}
		if c.Open == '{' {
			name, _ := decoder.ReadToken()
			item.Name = name.String()
		}
		value, _ := decoder.ReadValue()
		end := int(decoder.InputOffset())
		item.Offset = end - len(value)
		item.Key, item.Value = text[at+len(item.Lead):item.Offset], text[item.Offset:end]
		c.Items = append(c.Items, item)
	}
	c.Closing = spaceAt(text, int(decoder.InputOffset()))
	return c
}

// spaceAt returns the white space that begins at an offset.
func spaceAt(text []byte, at int) []byte {
	return text[at : len(text)-len(bytes.TrimLeft(text[at:], space))]
}

// Rename gives a member another name, and leaves the space around its colon.
func (item *Item) Rename(name string) {
	item.Name, item.Key = name, append([]byte(Quote(name)), item.Key[bytes.LastIndexByte(item.Key, '"')+1:]...)
}

// Member returns the member with the given name, or nil.
func (c Container) Member(name string) *Item {
	if i := c.index(name); i >= 0 {
		return &c.Items[i]
	}
	return nil
}

func (c Container) index(name string) int {
	return slices.IndexFunc(c.Items, func(item Item) bool { return item.Name == name })
}

// Join puts the container together again.
func (c Container) Join() []byte { return bytes.Join(c.Pieces(), nil) }

// Pieces returns the container's text in parts, so that a large one can be written without being copied.
func (c Container) Pieces() [][]byte {
	pieces, comma := append(make([][]byte, 0, 5*len(c.Items)+3), []byte{c.Open}), []byte{','}
	for i, item := range c.Items {
		if i > 0 {
			pieces = append(pieces, c.Items[i-1].Trail, comma)
		}
		pieces = append(pieces, item.Lead, item.Key, item.Value)
	}
	return append(pieces, c.Closing, []byte{closer(c.Open)})
}

// Same reports whether two values differ in white space at most.
func Same(a, b []byte) bool { return bytes.Equal(a, b) || bytes.Equal(compact(a), compact(b)) }

func compact(value []byte) []byte {
	compacted := jsontext.Value(value).Clone()
	_ = compacted.Compact() // only an empty text fails, and it stays empty
	return compacted
}

func closer(open byte) byte {
	if open == '{' {
		return '}'
	}
	return ']'
}

func begins(value []byte, with byte) bool { return len(value) > 0 && value[0] == with }

// Quote returns a text as a JSON string. Bytes that aren't UTF-8 become U+FFFD.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // the error only says that it has replaced some
	return string(quoted)
}

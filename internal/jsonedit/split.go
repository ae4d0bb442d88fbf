// Package jsonedit changes values in a JSON text and leaves every other byte as it was: key order, white space,
// unknown keys and the spelling of numbers. Its functions take valid JSON; [Check] says whether a text is.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"slices"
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
	for at := 1; ; at++ {
		start := skipSpace(text, at)
		if text[start] == closer(c.Open) {
			c.Closing = text[at:start]
			return c
		}
		item := Item{Lead: text[at:start], Offset: start}
		if c.Open == '{' {
			nameEnd := skipString(text, start)
			item.Offset = skipSpace(text, skipSpace(text, nameEnd)+1)
			item.Name, item.Key = unquote(text[start:nameEnd]), text[start:item.Offset]
		}
		end := skipValue(text, item.Offset)
		at = skipSpace(text, end)
		item.Value = text[item.Offset:end]
		if text[at] != ',' {
			c.Items, c.Closing = append(c.Items, item), text[end:at]
			return c
		}
		item.Trail = text[end:at]
		c.Items = append(c.Items, item)
	}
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
func Same(a, b []byte) bool {
	i, j := 0, 0
	for {
		i, j = skipSpace(a, i), skipSpace(b, j)
		switch {
		case i == len(a) || j == len(b):
			return i == len(a) && j == len(b)
		case a[i] != b[j]:
			return false
		}
		length := 1
		if a[i] == '"' {
			length = skipString(a, i) - i
			if !bytes.HasPrefix(b[j:], a[i:i+length]) {
				return false
			}
		}
		i, j = i+length, j+length
	}
}

func closer(open byte) byte {
	if open == '{' {
		return '}'
	}
	return ']'
}

func isContainer(value []byte) bool { return begins(value, '{') || begins(value, '[') }

func begins(value []byte, with byte) bool { return len(value) > 0 && value[0] == with }

func unquote(quoted []byte) string {
	name := string(quoted[1 : len(quoted)-1])
	if bytes.IndexByte(quoted, '\\') >= 0 {
		_ = json.Unmarshal(quoted, &name) // the text is valid
	}
	return name
}

// Outside a string, valid JSON has no byte up to ' ' that isn't white space.
func skipSpace(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}

func skipString(text []byte, at int) int {
	for at++; text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

func skipValue(text []byte, at int) int {
	if text[at] == '"' {
		return skipString(text, at)
	}
	if !isContainer(text[at:]) {
		return at + bytes.IndexAny(text[at:], space+",]}")
	}
	for depth := 0; ; at++ {
		switch text[at] {
		case '"':
			at = skipString(text, at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
}

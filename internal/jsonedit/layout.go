package jsonedit

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Style is how a text breaks and indents its lines.
type Style struct{ Newline, Indent string }

// StyleOf returns the style of an object's first member, or two spaces and LF if that shares the bracket's line.
func StyleOf(object Container) Style {
	style := Style{"\n", "  "}
	if len(object.Items) == 0 {
		return style
	}
	lead := object.Items[0].Lead
	if bytes.Contains(lead, []byte("\r\n")) {
		style.Newline = "\r\n"
	}
	if indent, ok := indentIn(lead); ok {
		style.Indent = indent
	}
	return style
}

// indentIn returns what follows the last line break in some white space, if there is one.
func indentIn(lead []byte) (string, bool) {
	at := bytes.LastIndexAny(lead, "\r\n")
	return string(lead[at+1:]), at >= 0
}

// Break returns a line break and the indentation of the given depth.
func (s Style) Break(depth int) []byte {
	return append([]byte(s.Newline), bytes.Repeat([]byte(s.Indent), depth)...)
}

// Block lays out an object or an array with one item a line, and so the arrays in it. The objects in it take one
// line each, unless they hold a long list of texts. Margin is the break that begins the line on which the value stands.
func (s Style) Block(value, margin []byte) []byte {
	c := Split(value)
	inner := append(bytes.Clone(margin), s.Indent...)
	for i, item := range c.Items {
		c.Items[i] = Item{Lead: inner, Key: spacedKey(item.Key), Value: s.after(inner, item.Value)}
	}
	c.Closing = nil
	if len(c.Items) > 0 {
		c.Closing = margin
	}
	return c.Join()
}

// after lays out a value to suit the white space that leads its item.
func (s Style) after(lead, value []byte) []byte {
	if indent, ownLine := indentIn(lead); ownLine && (begins(value, '[') || holdsLongList(value)) {
		return s.Block(value, []byte(s.Newline+indent))
	}
	return inline(value)
}

// longList is how many items make a list too long for one line.
const longList = 24

// holdsLongList reports whether an object is better laid out as a block, so that a change to it is easy to see.
func holdsLongList(value []byte) bool {
	return begins(value, '{') && slices.ContainsFunc(Split(value).Items, func(member Item) bool {
		return begins(member.Value, '[') && bytes.Count(member.Value, []byte(`","`)) >= longList
	})
}

// inline lays out a value on one line, with a space after each colon and comma.
func inline(value []byte) []byte {
	line := jsontext.Value(value).Clone()
	_ = line.Compact(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)) // the value is valid
	return line
}

// spacedKey returns a member's name and colon, with one space after them. An array's element has no key.
func spacedKey(key []byte) []byte {
	if len(key) == 0 {
		return nil
	}
	return slices.Concat(bytes.TrimRight(key, space+":"), []byte(": "))
}

// Compact returns a value without its white space.
func Compact(value []byte) []byte {
	line := jsontext.Value(value).Clone()
	_ = line.Compact(jsontext.AllowDuplicateNames(true)) // the value is valid
	return line
}

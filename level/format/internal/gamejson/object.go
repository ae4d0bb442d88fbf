package gamejson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
	"cratemill/level/format/internal/notes"
)

// object is a JSON object that keeps its keys in order.
type object []member

// member has a value, which is JSON, or else an object inside it. With neither, it only reserves its key.
type member struct {
	key, value string
	inner      object
}

func (o object) find(key string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.key == key })
}

// set puts a value at a path such as "meta.par". It reports false if the place is taken.
func (o *object) set(path, value string) bool {
	key, rest, nests := strings.Cut(path, ".")
	at := o.find(key)
	switch {
	case at >= 0:
		m := &(*o)[at]
		return nests && m.inner != nil && m.inner.set(rest, value)
	case nests:
		m := member{key: key}
		m.inner.set(rest, value)
		*o = append(*o, m)
	default:
		*o = append(*o, member{key: key, value: value})
	}
	return true
}

// readBack are keys that would be taken for ours when the file is read, even where we have written none.
var readBack = []string{"world", "rows", "legend", "par", "best", "atLeast", "solution"}

// addOwn adds the members of a JSON object wherever their places are free, under the names that they came in with.
func (o *object) addOwn(own jsontext.Value) {
	for key, value := range jsonedit.Members(own) {
		name := record.KeyBeforeImport(key)
		if at := o.find(name); at >= 0 && key == "ownId" {
			(*o)[at].value = oneLine(value) // the game knows the level by its own id
			continue
		}
		if o.find(name) < 0 && !slices.Contains(readBack, name) {
			key = name
		}
		if at := o.find(key); at < 0 {
			*o = append(*o, member{key: key, value: oneLine(value)})
		} else if (*o)[at].inner != nil {
			(*o)[at].inner.addOwn(value)
		}
	}
}

// String returns nothing for an object that has no value at all.
func (o object) String() string {
	var members []string
	for _, m := range o {
		if value := m.value + m.inner.String(); value != "" {
			members = append(members, quote(m.key)+": "+value)
		}
	}
	if members == nil {
		return ""
	}
	return block("{", members, "}")
}

// block puts each item on a line of its own, indented.
func block(open string, items []string, end string) string {
	return open + strings.ReplaceAll("\n"+strings.Join(items, ",\n"), "\n", "\n  ") + "\n" + end
}

func quote(text string) string { return escaped(jsonedit.Quote(text)) }

// oneLine formats valid JSON.
func oneLine(value jsontext.Value) string {
	value = value.Clone()
	_ = value.Format(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return escaped(string(value))
}

// escaped makes a line of JSON safe inside a <script> element, and on a terminal.
func escaped(line string) string {
	var safe strings.Builder
	for _, char := range line {
		if notes.IsControl(char) || strings.ContainsRune("<>&", char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

package tree

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// ParseXML reads well-formed XML, or returns false. An element is its text, or a list if all that it has is elements of
// one name, or else an object. There, the elements that share a name are one list. The top of the tree is Code.
func ParseXML(source string) (file *File, ok bool) {
	const mostBytes = 8 << 20
	if len(source) > mostBytes {
		return nil, false
	}
	source = strings.ToValidUTF8(strings.TrimRight(source, "\x00\x1a"), "\ufffd")
	file = &File{Syntax: XML, Text: source}
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []element{{}}
	for len(open) <= maxDepth {
		start := int32(decoder.InputOffset())
		token, err := decoder.Token()
		end, inner := int32(decoder.InputOffset()), &open[len(open)-1]
		if err != nil {
			file.Top = Value{Kind: Code, End: end, Children: inner.children}
			hasOnlyElements := len(inner.children) > 0 && strings.TrimSpace(string(inner.text)) == ""
			return file, errors.Is(err, io.EOF) && hasOnlyElements
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{name: token.Name.Local, start: start}
			for _, attr := range token.Attr {
				if attr.Name.Space != "xmlns" && attr.Name.Local != "xmlns" {
					e.attributes = append(e.attributes, scalar(attr.Value).at(attr.Name.Local, start, end))
				}
			}
			open = append(open, e)
		case xml.CharData:
			inner.text = append(inner.text, token...)
		case xml.Comment:
			file.Comments = append(file.Comments, [2]int{int(start), int(end)})
		case xml.EndElement:
			open = open[:len(open)-1]
			open[len(open)-1].children = append(open[len(open)-1].children, inner.value(end))
		}
	}
	return file, false
}

type element struct {
	name                 string
	start                int32
	text                 []byte
	attributes, children []Value
}

func (v Value) at(key string, start, end int32) Value {
	v.Key, v.KeyStart, v.Start, v.End = key, start, start, end
	return v
}

// scalar takes a long run of digits for a row, and not for a number.
func scalar(text string) Value {
	const longestNumber = 4
	number := strings.TrimSpace(text)
	_, err := strconv.Atoi(number)
	if err == nil && len(number) <= longestNumber && (len(text) <= longestNumber || strings.Contains(text, "\n")) {
		return Value{Kind: Number, Text: number}
	}
	return Value{Kind: String, Text: text}
}

func (e *element) value(end int32) Value {
	text := string(e.text)
	if isEncoded(text) {
		text = ""
	}
	isPlaced := slices.ContainsFunc(e.attributes, func(v Value) bool { return v.Key == "x" || v.Key == "col" })
	isBlank := strings.TrimSpace(text) == ""
	isNamedRow := strings.EqualFold(e.name, "row") || strings.EqualFold(e.name, "line")
	isRow := isNamedRow && !isBlank && !isPlaced && !strings.Contains(text, "\n")
	if len(e.children) == 0 && (len(e.attributes) == 0 || isRow) {
		return scalar(text).at(e.name, e.start, end)
	}
	groups := grouped(e.children)
	if len(e.attributes) == 0 && len(groups) == 1 && isBlank {
		return listOf(e.children).at(e.name, e.start, end)
	}
	fields := slices.Concat(e.attributes, groups)
	if !isBlank {
		fields = append(fields, scalar(text).at(e.name, e.start, end))
	}
	return Value{Kind: Object, Bracket: '{', Children: fields}.at(e.name, e.start, end)
}

// isEncoded reports whether a text is a long run of base64, which has more kinds of character than any board.
func isEncoded(text string) bool {
	const long, mostKinds = 1000, 50
	if len(text) < long || strings.ContainsAny(text, "#.,") {
		return false
	}
	kinds := map[rune]bool{}
	for _, char := range text {
		kinds[char] = true
		if len(kinds) > mostKinds {
			return true
		}
	}
	return false
}

// grouped makes one list of the values that share a key.
func grouped(values []Value) (groups []Value) {
	var keys []string
	byKey := map[string][]Value{}
	for _, v := range values {
		if byKey[v.Key] == nil {
			keys = append(keys, v.Key)
		}
		byKey[v.Key] = append(byKey[v.Key], v)
	}
	for _, key := range keys {
		if alike := byKey[key]; len(alike) == 1 {
			groups = append(groups, alike[0])
		} else {
			groups = append(groups, listOf(alike).at(key, alike[0].Start, alike[len(alike)-1].End))
		}
	}
	return groups
}

func listOf(values []Value) Value {
	values = slices.Clone(values)
	for i := range values {
		values[i].Key = ""
	}
	return Value{Kind: List, Bracket: '<', Children: values}
}

package tree

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/record"
)

const jsonSpace = " \t\r\n"

// ParseJSON reads JSON of less than 2 GiB. Objects that follow one another, as in JSON Lines, become a list.
// A fault in the syntax is a [*record.Error].
func ParseJSON(text string) (*File, error) {
	p := jsonParser{File: &File{Syntax: JSON, Text: strings.TrimRight(text, "\x00\x1a"+jsonSpace)}}
	p.decoder.Reset(strings.NewReader(p.Text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var values []Value
	for {
		v, err := p.value()
		switch {
		case errors.Is(err, io.EOF) && len(values) == 1:
			p.Top = values[0]
			return p.File, nil
		case errors.Is(err, io.EOF):
			p.Top = Value{Kind: List, End: int32(len(p.Text)), Children: values}
			return p.File, nil
		case err != nil:
			return nil, p.explain(err)
		case len(values) > 0 && (v.Kind != Object || values[0].Kind != Object):
			return nil, record.ErrorAt(p.Line(v.Start), "not valid JSON: there is more after the end")
		}
		values = append(values, v)
	}
}

type jsonParser struct {
	*File
	decoder jsontext.Decoder
	// members has those of all the open lists and objects, so that each gets a slice of its exact size.
	members []Value
	count   int
}

func (p *jsonParser) offset() int32 { return int32(p.decoder.InputOffset()) }

func (p *jsonParser) value() (Value, error) {
	kind := p.decoder.PeekKind()
	if kind == '[' || kind == '{' {
		return p.container(Kind(kind))
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return Value{}, err
	}
	v := Value{Kind: Kind(kind), Start: p.offset() - int32(len(raw)), End: p.offset()}
	v.Text = p.Raw(&v)
	switch {
	case kind == 't' || kind == 'f':
		v.Kind = Name
	case kind == 'n':
		v.Text = ""
	case kind == '"' && strings.Contains(v.Text, `\`):
		text, _ := jsontext.AppendUnquote(nil, raw) // it replaces a lone surrogate, and goes on
		v.Text = string(text)
	case kind == '"':
		v.Text = v.Text[1 : len(v.Text)-1]
	}
	return v, nil
}

func (p *jsonParser) container(kind Kind) (Value, error) {
	if p.decoder.StackDepth() == maxDepth {
		return Value{}, errTooDeep
	}
	_, err := p.decoder.ReadToken()
	v, first := Value{Kind: kind, Bracket: byte(kind), Start: p.offset() - 1}, len(p.members)
	for err == nil && p.decoder.PeekKind() != ']' && p.decoder.PeekKind() != '}' {
		var member Value
		member, err = p.member(kind)
		if kind == Object || !isSurplus(member, p.members[first:], v.Start) {
			p.members = append(p.members, member)
			p.count++
		}
		if p.count > maxValues {
			return v, errTooMany
		}
	}
	if err != nil {
		return v, err
	}
	_, err = p.decoder.ReadToken()
	v.End, v.Children = p.offset(), slices.Clone(p.members[first:])
	p.members = p.members[:first]
	return v, err
}

func (p *jsonParser) member(of Kind) (member Value, err error) {
	var key Value
	if of == Object {
		key, err = p.value()
		if err != nil {
			return member, err
		}
	}
	member, err = p.value()
	member.Key, member.KeyStart = key.Text, key.Start
	return member, err
}

func (p *jsonParser) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return record.ErrorAt(p.Line(int32(len(p.Text))), "not valid JSON: it is cut short")
	}
	at := min(int(syntax.ByteOffset), len(p.Text))
	if rest := strings.TrimLeft(strings.TrimPrefix(p.Text[at:], ","), jsonSpace); rest != "" && p.Text[at] == ',' {
		at = len(p.Text) - len(rest) // the fault is in what follows the comma
	}
	cause := cmp.Or(commonSlip(p.Text[:at], p.Text[at:]), syntax.Err.Error())
	return record.ErrorAt(p.Line(int32(at)), "not valid JSON: %s", cause)
}

// commonSlip names a fault that people often make, from the text before it and from it on.
func commonSlip(before, rest string) string {
	closes := strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}")
	switch {
	case strings.HasPrefix(rest, "<<<<<<<"):
		return "a merge conflict starts here"
	case strings.HasPrefix(rest, "/"):
		return "it can't have comments"
	case strings.HasPrefix(rest, "```"):
		return "remove the Markdown fence around it"
	case closes && strings.HasSuffix(strings.TrimRight(before, jsonSpace), ","):
		return "remove the comma before this closing bracket"
	}
	return ""
}

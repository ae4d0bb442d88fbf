package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/level/format/internal/notes"
)

func unmarshal(text []byte, into any) error {
	return json.Unmarshal(text, into, json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))
}

// DecodeJSON decodes a TMJ map.
func DecodeJSON(text []byte, open Opener) (*Map, error) {
	if isTooLarge(text) {
		return nil, errTooLarge
	}
	var stored storedMap
	err := unmarshal(text, &stored)
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return nil, fmt.Errorf("not a valid map: %.60q has the wrong kind of value", wrong.JSONPointer)
	}
	if err != nil {
		return nil, fmt.Errorf("not a valid map: %w", err)
	}
	return flatten(&stored, open)
}

func (*present) UnmarshalJSON([]byte) error { return nil }

func (d *data) UnmarshalJSON(text []byte) error {
	if list, ok := bytes.CutPrefix(text, []byte("[")); ok {
		d.text = string(list[:len(list)-1]) // which is CSV
		return nil
	}
	return unmarshal(text, &d.text)
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (p *properties) UnmarshalJSON(text []byte) error {
	if jsontext.Value(text).Kind() == '{' {
		for key, value := range jsonedit.Members(text) {
			p.add(key, value)
		}
		return nil
	}
	var list []struct {
		Name  string
		Value jsontext.Value
	}
	err := unmarshal(text, &list)
	for _, property := range list {
		p.add(property.Name, property.Value)
	}
	return err
}

func (p *properties) add(key string, value jsontext.Value) {
	const deepest = 8
	if value.Kind() == '{' && strings.Count(key, ".") < deepest {
		for member, inner := range jsonedit.Members(value) {
			p.add(key+"."+member, inner)
		}
		return
	}
	var text string
	if unmarshal(value, &text) != nil {
		text = string(value)
	}
	*p = append(*p, notes.Note{Key: key, Value: strings.TrimSpace(text)})
}

// UnmarshalJSON takes a list, or the object that Tiled wrote before 1.2.
func (list *tileList) UnmarshalJSON(text []byte) error {
	if jsontext.Value(text).Kind() != '{' {
		return unmarshal(text, (*[]tile)(list))
	}
	var byID map[uint32]tile
	err := unmarshal(text, &byID)
	for id, t := range byID {
		t.ID = id
		*list = append(*list, t)
	}
	return err
}

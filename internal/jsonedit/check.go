package jsonedit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// Check returns nil if text is one JSON value with no key repeated, and otherwise the line and the likely cause.
func Check(text []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	_, err := decoder.ReadValue()
	at := int(decoder.InputOffset())
	if err == nil {
		rest := bytes.TrimLeft(text[at:], space)
		if len(rest) == 0 {
			return nil
		}
		at, err = len(text)-len(rest), errors.New("there is more after the closing bracket")
	}
	if marker := conflictMarker.FindIndex(text); marker != nil {
		return fmt.Errorf("line %d: a merge-conflict marker; finish the merge first", Line(text, marker[0]))
	}
	if errors.Is(err, io.EOF) {
		return errors.New("line 1: the file is empty")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("line %d: the file ends too soon; was it truncated?",
			Line(text, len(bytes.TrimRight(text, space))))
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = min(int(syntax.ByteOffset), len(text)), syntax.Err
		if errors.Is(err, jsontext.ErrDuplicateName) {
			err = fmt.Errorf("the key %q is there twice", syntax.JSONPointer.LastToken())
		} else if char, size := utf8.DecodeRune(text[at:]); char == utf8.RuneError && size == 1 {
			err = errors.New("a character is not UTF-8; save the file as UTF-8")
		}
	}
	return fmt.Errorf("line %d: bad JSON: %w", Line(text, at), err)
}

// Line returns the line, from 1, on which a byte of text stands.
func Line(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte{'\n'}) }

package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
)

// firstGarbled returns the line of the first bytes that didn't decode, or 0.
func firstGarbled(text []byte) int {
	if utf8.Valid(text) && !bytes.Contains(text, []byte(string(utf8.RuneError))) {
		return 0
	}
	return 1 + bytes.Count(UnixLines(text[:bytes.IndexRune(text, utf8.RuneError)]), []byte("\n"))
}

func isGarbled(text string) bool { return strings.ContainsRune(text, utf8.RuneError) }

// realEscape matches a backslash that escapes another, or a quote in the middle of a string.
var realEscape = lazy.Regexp(`^\\(\\|["'] *[^ ,;:)\]}\r\n])`)

// WithoutFalseEscapes hides each backslash that is the second byte of a character which didn't decode, as in the
// Shift-JIS for ソ, since it would break the string that it stands in. No offset changes.
func WithoutFalseEscapes(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	text = bytes.Clone(text)
	for i := 1; i < len(text); i++ {
		if text[i] != '\\' || text[i-1] < utf8.RuneSelf {
			continue
		}
		if before, _ := utf8.DecodeLastRune(text[:i]); before == utf8.RuneError && !realEscape().Match(text[i:]) {
			text[i] = '?'
		}
	}
	return text
}

// DropGarbled takes out of a pack every title, credit and other text that has bytes which didn't decode, so that none
// is ever stored, and warns of that once.
func DropGarbled(pack *record.Pack, text []byte) {
	line := firstGarbled(text)
	if line == 0 {
		return
	}
	drop := func(texts ...*string) {
		for _, text := range texts {
			if isGarbled(*text) {
				*text = ""
			}
		}
	}
	drop(&pack.Title, &pack.Author, &pack.Copyright, &pack.Comment)
	for i := range pack.Levels {
		l := &pack.Levels[i]
		drop(&l.ID, &l.Title, &l.Author, &l.Source, &l.Copyright, &l.Comment, &l.Note)
		if isGarbled(string(l.Own)) {
			l.Own = withoutGarbled(l.Own)
		}
	}
	pack.Garbled = true
	pack.Warnings = append(pack.Warnings, record.ErrorAt(line,
		"some bytes here don't decode, so any title or note that has such bytes is left out").Error())
}

func withoutGarbled(object jsontext.Value) jsontext.Value {
	var kept []string
	for key, value := range jsonedit.Members(object) {
		if !isGarbled(key + string(value)) {
			kept = append(kept, jsonedit.Quote(key)+":"+string(value))
		}
	}
	return jsontext.Value("{" + strings.Join(kept, ",") + "}")
}

// BlameEncoding adds to the error for an unreadable text that it has bytes which didn't decode, if it has.
func BlameEncoding(err error, text []byte) error {
	line := firstGarbled(text)
	if line == 0 || errors.Is(err, draft.ErrLimit) {
		return err
	}
	return fmt.Errorf("%w; %w", err, withEncodingFix(line, "some bytes here don't decode"))
}

func withEncodingFix(line int, cause string) error {
	return &record.Error{Line: line, Cause: cause, Fixes: draft.Fix("Encoding", "")}
}

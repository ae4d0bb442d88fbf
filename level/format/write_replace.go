package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cratemill/level/format/internal/puzzlescript"
)

// ErrHandKept is the error for a game's own file, which only its owner can say may be replaced.
var ErrHandKept = errors.New("it is not an export as cratemill left it, and whatever else it holds would be lost")

// CheckReplace returns an error if writing over a file would lose work: a collection or a stream of levels, or else
// [ErrHandKept] for a game's JSON, source code, PuzzleScript or Tiled map. Our own earlier exports may be replaced, and so
// may a plain pack. source is all the levels that the export is picked from.
func (layout Layout) CheckReplace(file io.Reader, source []Level) error {
	src, err := Layout{}.load(file)
	if len(src.text) == 0 && !errors.Is(err, ErrLimit) {
		return nil // it is empty, or no text
	}
	text := bytes.TrimSpace(unixLines(asUTF8(src.text)))
	firstLine, _, _ := bytes.Cut(text, []byte("\n"))
	isData := isJSON(text) || bytes.HasPrefix(text, []byte("<<<<<<<"))
	switch {
	case errors.Is(err, ErrLimit):
		return fmt.Errorf("it may be a collection, since %w", err)
	case isData && (collectionKey.Match(text) || isCollection(text)):
		return errors.New("it is a cratemill collection, and exporting over it would lose its verdicts")
	case isData && streamLine.Match(firstLine):
		return errors.New("it is a stream of generated levels, and exporting over it would lose them")
	case isSealed(text) || ownPage.Match(text) || ownSheet.Match(text) || layout.isOwnJSON(text, source):
		return nil
	case isData || isGameSource(text) || puzzlescript.Is(text):
		return ErrHandKept
	}
	return nil
}

// These work on a damaged file too.
var (
	collectionKey = regexp.MustCompile(`"format"\s*:\s*"cratemill"`)
	streamLine    = regexp.MustCompile(`^\{.*("rules"\s*:\s*\{.*"rows"\s*:|"rows"\s*:.*"rules"\s*:\s*\{)`)
	ownPage       = regexp.MustCompile(`(?is)^<!doctype html>.{0,1000}<meta name="generator" content="cratemill`)
	ownSheet      = regexp.MustCompile(`^index,id,title,author,`)
	generatedID   = regexp.MustCompile(`^[a-z][a-z0-9]{9}$`)
)

// sourceSigns are the starts of lines that a game's source has, and a pack doesn't.
var sourceSigns = regexp.MustCompile(`^\s*(` + strings.Join([]string{
	`(<\?xml.*)?<(?i:!doctype html|html|script|map|tileset)\b`,
	`(export|import|function|const|let|var|local)\s+[\w${*]+`,
	`return\s*[\[{]`,
	`[\w$.<>\[\]:,* \t]*[\w\]]\s*=\s*(new\b.*)?([\[{\x60]|\(\s*$|""")`, // a list is given a name
}, "|") + `)`)

// isGameSource errs on the side of yes: it can't count on reading the levels, whose legend may not have been given.
func isGameSource(text []byte) bool {
	const longestStart = 200
	for line := range bytes.Lines(text) {
		if line = line[:min(len(line), longestStart)]; bytes.ContainsFunc(line, unicode.IsLetter) && sourceSigns.Match(line) {
			if _, _, isNote := cutField(string(line)); !isNote {
				return true
			}
		}
	}
	return false
}

// isOwnJSON reports whether JSON, or the module around it, holds nothing but what export writes, whatever its spacing.
func (layout Layout) isOwnJSON(text []byte, source []Level) bool {
	if inner, ok := bytes.CutPrefix(text, []byte(moduleStart)); ok {
		text = bytes.TrimSuffix(inner, []byte(moduleEnd))
	}
	var wrapper map[string]json.RawMessage
	if json.Unmarshal(text, &wrapper) == nil && len(wrapper) <= 1 {
		text = []byte("[]")
		for _, only := range wrapper {
			text = only
		}
	}
	var objects []map[string]json.RawMessage
	if json.Unmarshal(text, &objects) != nil {
		return false
	}
	byID := make(map[string]*Level, len(source))
	for i := range source {
		byID[source[i].ID] = &source[i]
	}
	return !slices.ContainsFunc(objects, func(object map[string]json.RawMessage) bool { return !layout.isOwnLevel(object, byID) })
}

// isOwnLevel wants an id of ours, one board, and no key that we don't write. The earlier export may have had other
// keys for the title and the par, so any key will do whose value the collection has.
func (layout Layout) isOwnLevel(object map[string]json.RawMessage, source map[string]*Level) bool {
	var id string
	_ = json.Unmarshal(object["id"], &id) // if it isn't text, it isn't ours
	l, known := source[id]
	titleKey, boardKeys, parKey := layout.writtenKeys()
	keys := []string{"id", "title", "author", "copyright", "comment", "world", "legend", "par", "best", "atLeast", "solution", titleKey, parKey}
	boards := 0
	for key, value := range object {
		switch text := string(value); {
		case value[0] == '[':
			boards++
		case slices.Contains(keys, key):
		case !known || text != jsonString(l.Title) && (l.Par == nil || text != strconv.Itoa(*l.Par)):
			return false
		}
	}
	return (boards == 1 || boards == len(boardKeys)) && (known || generatedID.MatchString(id))
}

// A file that people go on to edit ends with a checksum, in a comment. While that holds, it is ours to replace.
const sealLabel = "Unchanged since cratemill wrote it, if its checksum is "

// sealed ends a text with that comment.
func sealed(text, openComment, closeComment string) string {
	text += openComment + sealLabel
	return text + checksum([]byte(text)) + closeComment + "\n"
}

func checksum(text []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text)) }

func isSealed(text []byte) bool {
	at := bytes.LastIndex(text, []byte(sealLabel))
	if at < 0 {
		return false
	}
	at += len(sealLabel)
	rest, matches := bytes.CutPrefix(text[at:], []byte(checksum(text[:at])))
	return matches && len(bytes.Trim(rest, ") ->\n")) == 0
}

package format

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"unicode"

	"cratemill/internal/collection"
	"cratemill/level/format/internal/puzzlescript"
)

// ErrHandKept is the error for a file that someone keeps by hand, which only its owner can say may be replaced.
var ErrHandKept = errors.New("it is not an export as cratemill left it, and whatever else it holds would be lost")

// CheckReplace returns an error if writing over a file would lose work: a collection or a stream of levels, or else
// [ErrHandKept] for a game's JSON, source code, XML or PuzzleScript, and for a pack with levels that aren't among
// source, which is all those that the export is picked from. Our own earlier exports may be replaced, unless edited.
func (layout Layout) CheckReplace(file io.Reader, source []Level) error {
	in := bufio.NewReader(file)
	if head, _ := in.Peek(4); string(head) == "\x89PNG" || string(head) == "GIF8" {
		return nil
	}
	src, err := Layout{}.load(in)
	whole := unixLines(asUTF8(src.text))
	text := bytes.TrimSpace(whole)
	isData := isJSON(text) || bytes.HasPrefix(text, []byte("<<<<<<<"))
	switch {
	case errors.Is(err, ErrLimit):
		return fmt.Errorf("it may be a collection, since %w", err)
	case isData && (collectionKey().Match(text) || collection.Detect(text) && !isStream(text)):
		return errors.New("it is a cratemill collection, and exporting over it would lose its verdicts")
	case isData && isStream(text):
		return errors.New("it is a stream of generated levels, and exporting over it would lose them")
	case err != nil:
		return ErrHandKept // it may be an archive of anything
	case isSealed(text) || ownStart().Match(text) || layout.isOwnJSON(text, source) || isOwnUnsealedSLC(text, source):
		return nil
	case isData || isXML(text) || isGameSource(text) || puzzlescript.Is(text) || layout.holdsOtherLevels(whole, source):
		return ErrHandKept
	}
	return nil
}

var (
	// collectionKey works on a damaged file too.
	collectionKey = pattern(`"format"\s*:\s*"cratemill"`)
	rowsOfDigits  = pattern(`(?m)(^[ \t]*(\d[, \t]*){3,}$\n?){3}`)
)

// isStream goes by the first line, since a run that was killed leaves the last one broken.
func isStream(text []byte) bool {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	var l struct {
		Rows  []string
		Rules map[string]json.RawMessage
	}
	return json.Unmarshal(first, &l) == nil && l.Rows != nil && l.Rules != nil
}

// ownStart matches those of our exports that have no ids to be known by: a page, CSV and Boxoban.
var ownStart = pattern(`^(` + strings.Join([]string{
	`(?is:<!doctype html>.{0,1000}<meta name="generator" content="cratemill)`,
	`index,id,title,author,`,
	`; 0( .*)?\n([# .$@*+]{10,}\n){9}`,
}, "|") + `)`)

// holdsOtherLevels reports whether a pack has a level that is not in source, and was not exported from any collection.
func (layout Layout) holdsOtherLevels(text []byte, source []Level) bool {
	pack, err := Layout{Legend: layout.Legend, EdgeIsWall: true, SpareCrates: true}.Read(bytes.NewReader(text))
	if err != nil {
		return rowsOfDigits().Match(text) // which only the game's legend could read
	}
	if !slices.ContainsFunc(pack.Levels, func(l Level) bool { return l.ID == "" }) {
		return false
	}
	known := map[string]bool{}
	for _, l := range source {
		if l.Board() != nil {
			known[l.Board().Canonical()] = true
		}
	}
	return slices.ContainsFunc(pack.Levels, func(l Level) bool { return l.ID == "" && (l.Board() == nil || !known[l.Board().Canonical()]) })
}

// sourceSigns are the starts of lines that a game's source has, and a pack doesn't.
var sourceSigns = pattern(`^\s*(` + strings.Join([]string{
	`(<\?xml.*)?<(?i:!doctype html|html|script|map|tileset)\b`,
	`(export|import|function|const|let|var|local)\s+[\w${*]+`,
	`return\s*[\[{]`,
	`[\w$.<>\[\]:,* \t]*[\w\]]\s*=\s*(new\b.*)?([\[{\x60]|\(\s*$|""")`, // a list is given a name
}, "|") + `)`)

// isGameSource errs on the side of yes: it can't count on reading the levels, whose legend may not have been given.
func isGameSource(text []byte) bool {
	const longestStart = 200
	for line := range bytes.Lines(text) {
		if line = line[:min(len(line), longestStart)]; bytes.ContainsFunc(line, unicode.IsLetter) && sourceSigns().Match(line) {
			if _, _, isNote := cutField(string(line)); !isNote {
				return true
			}
		}
	}
	return false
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

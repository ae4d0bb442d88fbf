package playtest

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
)

// A result travels as text that survives a chat:
//
//	[cratemill results 1]
//	eJyrVipJLS5JLVKyUkpMSlbSUcpLzE0F…
//	[end]
//
// Between the marks stands its JSON, deflated by zlib, in base64. Every character but those of base64 and square
// brackets is skipped, and zlib's checksum catches any other damage.
const (
	opening = "[cratemillresults"
	version = "1]"
	closing = "[end]"
)

const (
	// MaxText and maxJSON bound one delivery, in bytes, as it arrives and once it is unpacked.
	MaxText = 1 << 20
	maxJSON = 4 << 20
	// preamble is how far into a text the first result may begin.
	preamble = 64 << 10
)

const askForTheFile = "ask the tester for the file instead of the text"

var errOversized = fmt.Errorf("results are at most %d MiB of text, and %d MiB unpacked", MaxText>>20, maxJSON>>20)

// Recognize reports whether a text holds results, sound or not.
func Recognize(text []byte) bool {
	// A collection could quote the mark, in a tester's comment.
	isJSON := bytes.HasPrefix(bytes.TrimLeft(text, "\ufeff \t\r\n"), []byte("{"))
	return !isJSON && bytes.Contains(squeeze(text[:min(len(text), preamble)]), []byte(opening))
}

func squeeze(text []byte) []byte {
	kept := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (text[i+1] == 'n' || text[i+1] == 'r'):
			i++ // a line break, as a quoted string spells it
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '+', c == '/', c == '[', c == ']':
			kept = append(kept, c)
		}
	}
	return kept
}

// unwrap returns the JSON of each result in a text.
func unwrap(text []byte) (results [][]byte, err error) {
	if len(text) > MaxText {
		return nil, errOversized
	}
	room := maxJSON
	for _, block := range bytes.Split(squeeze(text), []byte(opening))[1:] {
		result, err := unpack(block, room)
		if err != nil {
			return nil, err
		}
		results, room = append(results, result), room-len(result)
	}
	if results == nil {
		return nil, errors.New("there are no results here: they begin with [cratemill results 1]")
	}
	return results, nil
}

func unpack(block []byte, room int) ([]byte, error) {
	block, whole := bytes.CutPrefix(block, []byte(version))
	if !whole {
		return nil, errors.New("the results don't begin with [cratemill results 1], " +
			"so they are damaged or from a later release")
	}
	block, _, whole = bytes.Cut(block, []byte(closing))
	if !whole {
		return nil, errors.New("the results are cut short, since [end] is missing; " + askForTheFile)
	}
	var result []byte
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawStdEncoding, bytes.NewReader(block)))
	if err == nil {
		result, err = io.ReadAll(io.LimitReader(unpacker, int64(room)+1))
	}
	if err != nil {
		return nil, errors.New("the results were damaged on the way, since their checksum fails; " + askForTheFile)
	}
	if len(result) > room {
		return nil, errOversized
	}
	return result, nil
}

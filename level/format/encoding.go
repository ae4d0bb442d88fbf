package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"cratemill/level"
)

var (
	utf16LE = utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM)
	utf16BE = utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM)
)

// detectEncoding returns the byte-order mark that a file starts with, and its encoding if that is a wide one.
func detectEncoding(head []byte) (mark []byte, wide encoding.Encoding) {
	for _, known := range [...]struct {
		mark string
		wide encoding.Encoding
	}{
		{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
		{"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE}, {"\xef\xbb\xbf", nil},
	} {
		if bytes.HasPrefix(head, []byte(known.mark)) {
			return []byte(known.mark), known.wide
		}
	}
	// Without a mark, UTF-16 shows by the zero in every other byte of its ASCII.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch quarter := len(head) / 4; {
	case zeros[1] > quarter && zeros[0] < quarter/4+1:
		return nil, utf16LE
	case zeros[0] > quarter && zeros[1] < quarter/4+1:
		return nil, utf16BE
	}
	return nil, nil
}

// encodingNamed knows the names of the web and of IANA, with - or _ in them. It returns nil for UTF-8 and for no name.
func encodingNamed(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	windows := map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "latin-1": "latin1"}
	for _, spelling := range [...]string{name, strings.ReplaceAll(name, "_", "-"), windows[strings.ToLower(name)]} {
		named, err := htmlindex.Get(spelling)
		if err != nil || named == encoding.Replacement {
			named, _ = ianaindex.IANA.Encoding(spelling) // nil if it is unknown or not supported
		}
		if named == utf16.UTF8 {
			return nil, nil
		} else if named != nil {
			return named, nil
		}
	}
	return nil, fmt.Errorf("--encoding takes a name such as shift_jis, gbk, euc-kr or windows-1251, not %.40q", name)
}

// unlikeLatin1 returns the offset of the first bytes that are neither UTF-8 nor a word of western Europe, or -1.
// Such a word has at most two accents in a row, and no sign beside one.
func unlikeLatin1(text []byte) int {
	if utf8.Valid(text) {
		return -1
	}
	for at, run := 0, 0; at < len(text); {
		char, size := utf8.DecodeRune(text[at:])
		if run++; char != utf8.RuneError || size > 1 || text[at] == 0xa0 {
			run = 0
		}
		if run > 2 || run == 2 && min(text[at], text[at-1]) < 0xc0 && !isPunctuation(text[at]) && !isPunctuation(text[at-1]) {
			return at
		}
		at += size
	}
	return -1
}

func isPunctuation(latin1 byte) bool { return unicode.IsPunct(charmap.Windows1252.DecodeByte(latin1)) }

// decode and encode turn stored bytes into text and back. The codecs replace what is malformed, and never fail.
func (s source) decode(data []byte) []byte {
	data = bytes.TrimPrefix(data, s.mark)
	if s.encoding != nil {
		data, _ = s.encoding.NewDecoder().Bytes(data)
	}
	return data
}

func (s source) encode(text []byte) []byte {
	if s.encoding != nil {
		text, _ = s.encoding.NewEncoder().Bytes(text)
	}
	return slices.Concat(s.mark, text)
}

// asUTF8 takes each byte that isn't UTF-8 for Latin-1 as Windows extends it, so even a mix of the two reads well.
func asUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	mended := make([]byte, 0, len(text)+len(text)/8)
	for len(text) > 0 {
		char, size := utf8.DecodeRune(text)
		if char == utf8.RuneError && size == 1 {
			char = charmap.Windows1252.DecodeByte(text[0])
		}
		mended, text = utf8.AppendRune(mended, char), text[size:]
	}
	return mended
}

// unixLines ends every line with "\n". A file that was converted to CRLF twice has "\r\r\n".
func unixLines(text []byte) []byte {
	for _, ending := range [...]string{"\r\r\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		if bytes.Contains(text, []byte(ending)) {
			text = bytes.ReplaceAll(text, []byte(ending), []byte("\n"))
		}
	}
	return text
}

// padding is what old programs put after the end of a text.
const padding = "\x00\x1a\r\n"

const tabWidth = 4

func isUnusual(char rune) bool { return char < ' ' || char > '~' }

// asSeen returns a line as an editor shows it: tabs and every kind of space are plain spaces, and what is invisible
// or trails is gone.
func asSeen(line string) string {
	if !strings.ContainsFunc(line, isUnusual) {
		return strings.TrimRight(line, " ")
	}
	var seen strings.Builder
	column := 0
	for _, char := range strings.TrimRight(line, " \t") {
		switch {
		case char == '\t' && column <= tabWidth*level.MaxSide: // further out it is beyond any board, and one space will do
			seen.WriteString("    "[column%tabWidth:])
			column += tabWidth - column%tabWidth
			continue
		case char == '\t' || unicode.Is(unicode.Zs, char):
			seen.WriteByte(' ')
		case strings.ContainsRune("\x00\x1a\f\v\u00ad\u200b\u200e\u200f\u2060\ufeff", char):
			continue
		default:
			seen.WriteRune(char)
		}
		column++
	}
	return strings.TrimRight(seen.String(), " ")
}

// viewAsString spares a large file a second copy. Nothing changes a file's text once it is loaded.
func viewAsString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

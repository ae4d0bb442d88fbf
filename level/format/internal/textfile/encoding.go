package textfile

import (
	"bytes"
	"encoding/xml"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"cratemill/internal/charset"
	"cratemill/internal/lazy"
)

var declaration = lazy.Regexp(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// declared returns the encoding that XML declares, or nil. Editors save a file as UTF-8 and leave its declaration, and
// .NET declares UTF-16 for any, so it counts only for 8-bit text that isn't UTF-8.
func declared(text []byte) encoding.Encoding {
	match := declaration().FindSubmatch(text[:min(len(text), headSize)])
	if match == nil || bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) || utf8.Valid(text) {
		return nil
	}
	named, _ := charset.Named(string(match[1])) // an unknown name leaves bytes that don't decode, which is reported
	return named
}

func decodeAsDeclared(text []byte) []byte {
	if named := declared(text); named != nil {
		text, _ = named.NewDecoder().Bytes(text) // it marks what is malformed, and goes on
	}
	return text
}

// Encode stores an edited text in the way in which its original was stored. It fails if that would change any byte but
// those that were edited.
func Encode(edited, original, stored []byte, encodingName string) ([]byte, error) {
	named, _ := charset.Named(encodingName) // it has served to read the original
	ways := []struct {
		mark string
		encoding.Encoding
	}{
		{"", named}, {"\ufeff", encoding.Nop}, {"", declared(stored)},
		{"", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	}
	for _, way := range ways {
		if way.Encoding == nil {
			continue
		}
		again, err := way.NewEncoder().Bytes(append([]byte(way.mark), original...))
		if err == nil && bytes.Equal(again, stored) {
			return way.NewEncoder().Bytes(append([]byte(way.mark), edited...))
		}
	}
	return nil, withEncodingFix(1, "some bytes of the file don't decode, and would not be written back")
}

// UnixLines ends every line with "\n". A file that was converted to CRLF twice has "\r\r\n".
func UnixLines(text []byte) []byte {
	for _, ending := range [...]string{"\r\r\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		if bytes.Contains(text, []byte(ending)) {
			text = bytes.ReplaceAll(text, []byte(ending), []byte("\n"))
		}
	}
	return text
}

// Unpadded returns a text without what old programs put after its end.
func Unpadded(text []byte) []byte { return bytes.TrimRight(text, "\x00\x1a\r\n") }

// XMLDecoder reads a text that has been decoded already, whatever it declares.
func XMLDecoder(text []byte) *xml.Decoder {
	if !utf8.Valid(text) {
		text = bytes.ToValidUTF8(text, []byte("\ufffd"))
	}
	d := xml.NewDecoder(bytes.NewReader(UnixLines(Unpadded(text))))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return d
}

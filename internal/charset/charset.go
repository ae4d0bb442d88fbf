// Package charset is the one place where bytes become text. It goes by the byte-order mark, or else by a name that it
// is given, and never guesses.
package charset

import (
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Named knows the names of the web, and IANA's for the code pages of DOS. With no name the bytes stay as they are, even
// if they aren't UTF-8, so that a file can be edited in place without harm to them.
func Named(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(name)
	if err != nil || named == encoding.Replacement {
		named, _ = ianaindex.IANA.Encoding(name) // nil if it is unknown
	}
	if named == nil {
		return nil, fmt.Errorf("an encoding has a name such as shift_jis, gbk or windows-1251, not %.40q", name)
	}
	return named, nil
}

// Decoder turns bytes into UTF-8. It marks what is malformed with U+FFFD, and goes on.
func Decoder(name string) (transform.Transformer, error) {
	named, err := Named(name)
	if err != nil {
		return nil, err
	}
	return unicode.BOMOverride(named.NewDecoder()), nil
}

// Decode applies a [Decoder] to a whole file.
func Decode(data []byte, name string) ([]byte, error) {
	decoder, err := Decoder(name)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(decoder, data)
	return text, err
}

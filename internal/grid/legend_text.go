package grid

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/lazy"
)

// legendEntry lets a symbol be a comma or an equals sign.
var legendEntry = lazy.Regexp(`^ *([^=, ]+)=(.[^,]*)(?:,|$)`)

// UnmarshalText adds the entries of a legend. It goes on after a faulty entry, and returns the first fault.
func (l *Legend) UnmarshalText(text []byte) (err error) {
	for rest := string(text); rest != ""; {
		entry := legendEntry().FindStringSubmatch(rest)
		if entry == nil {
			return fmt.Errorf("a legend is like wall=X,floor=.,goal=o, and %.60q is not", rest)
		}
		if fault := l.Define(entry[2], entry[1]); err == nil {
			err = fault
		}
		rest = rest[len(entry[0]):]
	}
	return err
}

// MarshalText writes what UnmarshalText reads.
func (l Legend) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// String returns the legend as text.
func (l Legend) String() string {
	entries := make([]string, len(l.order))
	for i, symbol := range l.order {
		entries[i] = l.squares[symbol].String() + "=" + symbol
	}
	return strings.Join(entries, ",")
}

// UnmarshalJSON adds the entries of a legend that is a string, or an object like {"~": "ice"} or {"wall": [1, 8]}.
// It goes on after a faulty entry, and joins the faults.
func (l *Legend) UnmarshalJSON(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true))
	start, err := decoder.ReadToken()
	switch {
	case err != nil:
		return err
	case start.Kind() == '"':
		return l.UnmarshalText([]byte(start.String()))
	case start.Kind() != '{':
		return errors.New(`a legend is an object that names each symbol, such as {"~": "ice"}`)
	}
	var faults []error
	for decoder.PeekKind() != '}' {
		var key string
		var value any
		if err := errors.Join(json.UnmarshalDecode(decoder, &key), json.UnmarshalDecode(decoder, &value)); err != nil {
			return err
		}
		faults = append(faults, l.defineEntry(key, value))
	}
	return errors.Join(faults...)
}

// defineEntry takes a symbol and its name, or a name and its symbols.
func (l *Legend) defineEntry(key string, value any) (err error) {
	name, _ := value.(string)
	_, badValue := SquareNamed(name)
	_, badKey := SquareNamed(key)
	if badValue == nil || badKey != nil {
		return l.Define(key, name)
	}
	symbols, several := value.([]any)
	if !several {
		symbols = []any{value}
	}
	for _, symbol := range symbols {
		err = errors.Join(err, l.Define(fmt.Sprint(symbol), key))
	}
	return err
}

package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// ErrNoPlaceForPar is wrapped by the error for a file whose pars can't be written in place.
var ErrNoPlaceForPar = errors.New("there is no place for a par")

// SetPars returns a game's own JSON with new pars, which are given under the Index of their levels. Only those values
// change, and every other byte stays. A missing par is added under the key that the file's other levels use.
// With no pars, it only checks that the file has a place for them.
func (layout Layout) SetPars(file []byte, pars map[int]int) ([]byte, error) {
	src, r, err := layout.openGame(file)
	if err != nil {
		return nil, err
	}
	for index := range pars {
		if index < 1 || index > len(r.places) || r.kind(r.places[index-1]) != '{' {
			return nil, fmt.Errorf("%w in level %d", ErrNoPlaceForPar, index)
		}
	}
	var edited []byte
	key, copied := r.parKeyInUse(), 0
	for i, place := range r.places {
		par, given := pars[i+1]
		if old := r.Levels[i].Par; !given || old != nil && *old == par {
			continue
		}
		at, text := r.parEdit(place, key, par)
		edited, copied = append(append(edited, r.text[copied:at.start]...), text...), at.end
	}
	return src.encode(append(edited, src.text[copied:]...)), nil
}

func (layout Layout) openGame(file []byte) (source, *jsonReader, error) {
	src, err := load(bytes.NewReader(file))
	r := newJSONReader(newBuilder(layout, len(src.text)), src.text)
	if err == nil && isJSON(src.text) {
		err = r.read()
	}
	isBare := func(place value) bool { return r.kind(place) == '[' || r.kind(place) == '"' }
	switch {
	case err != nil:
	case r.Format != JSON:
		err = fmt.Errorf("%w: the file is not a game's JSON", ErrNoPlaceForPar)
	case slices.ContainsFunc(r.places, isBare):
		err = fmt.Errorf("%w: the levels are bare rows", ErrNoPlaceForPar)
	case src.gzipped:
		err = errors.New("a gzip file can't be changed in place: unpack it first")
	case !bytes.Equal(src.encode(src.text), file):
		err = errors.New("the file's encoding is damaged, so it can't be written back as it is")
	}
	return src, r, err
}

func (r *jsonReader) parKeyInUse() string {
	for _, place := range r.places {
		if par, ok := r.children(place).get(r.parKeys()...); ok {
			return par.key
		}
	}
	return r.parKeys()[0]
}

// parEdit returns the text that gives a level its par, and what that replaces.
func (r *jsonReader) parEdit(place value, key string, par int) (replaced span, text []byte) {
	fields, number := r.children(place), strconv.Itoa(par)
	if old, ok := fields.get(r.parKeys()...); ok {
		if r.kind(old) == '"' {
			number = `"` + number + `"`
		}
		return span{old.start, old.end}, []byte(number)
	}
	quoted, _ := jsontext.AppendQuote(nil, key) // it replaces bad UTF-8, and goes on
	if len(fields) == 0 {
		return span{place.start + 1, place.start + 1}, slices.Concat(quoted, []byte(":"+number))
	}
	// The new member goes last, spaced as the one before it.
	last := fields[len(fields)-1]
	indent := string(r.text[len(bytes.TrimRight(r.text[:last.keyStart], jsonSpace)):last.keyStart])
	colon := string(r.text[last.keyEnd:last.start])
	if !madeOf(colon, ": \t") {
		colon = ": "
	}
	if len(fields) == 1 {
		indent = cmp.Or(indent, colon[strings.IndexByte(colon, ':')+1:])
	}
	return span{last.end, last.end}, slices.Concat([]byte(","+indent), quoted, []byte(colon+number))
}

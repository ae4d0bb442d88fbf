package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/collection"

	"github.com/go-json-experiment/json/jsontext"
)

// ErrNoPlaceForPar is wrapped by the error for a file whose pars can't be written in place.
var ErrNoPlaceForPar = errors.New("there is no place for a par")

// SetPars returns a game's own JSON or source code with new pars, which are given under the Index of their levels. Only those values
// change, and every other byte stays. A missing par is added under the key that the file's other levels use;
// source code gets one only if another level has one, since the game might not compile with a new key.
// With no pars, it only checks that the file has a place for them.
func (layout Layout) SetPars(file []byte, pars map[int]int) ([]byte, error) {
	if collection.Detect(file) {
		return nil, ErrNoPlaceForPar
	}
	src, r, err := layout.openGame(file)
	if err != nil {
		return nil, err
	}
	for index := range pars {
		if index < 1 || index > len(r.places) || r.kind(r.places[index-1]) != '{' || len(r.children(r.places[index-1])) == 0 {
			return nil, fmt.Errorf("%w in level %d", ErrNoPlaceForPar, index)
		}
	}
	var edits []edit
	model := r.parInUse()
	for i, place := range r.places {
		par, given := pars[i+1]
		if old := r.Levels[i].Par; !given || old != nil && *old == par {
			continue
		}
		e, ok := r.parEdit(place, model, par)
		if !ok {
			return nil, fmt.Errorf("%w in level %d: the game works it out, or keeps it elsewhere", ErrNoPlaceForPar, i+1)
		}
		edits = append(edits, e)
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var edited []byte
	copied := 0
	for _, e := range edits {
		edited, copied = append(append(edited, src.text[copied:e.start]...), e.text...), e.end
	}
	return src.encode(append(edited, src.text[copied:]...)), nil
}

// edit is a text, and the place of what it replaces.
type edit struct {
	span
	text string
}

func (layout Layout) openGame(file []byte) (src source, r *jsonReader, err error) {
	if src, err = layout.load(bytes.NewReader(file)); err == nil {
		r, err = newBuilder(layout, src).read(src.text)
	}
	switch {
	case err != nil:
	case r == nil || r.Format != JSON && r.Format != JS:
		err = fmt.Errorf("%w: the file is not a game's JSON or source code", ErrNoPlaceForPar)
	case slices.ContainsFunc(r.places, r.mayBeBoard) && (r.Format == JSON || r.kind(r.parInUse()) == 0):
		err = fmt.Errorf("%w: the levels are bare rows", ErrNoPlaceForPar)
	case r.Format == JS && r.kind(r.parInUse()) == 0:
		err = fmt.Errorf("%w: no level in this source code has one (give one level a par, or name its key with --par-key)", ErrNoPlaceForPar)
	case src.gzipped:
		err = errors.New("a gzip file can't be changed in place: unpack it first")
	case !bytes.Equal(src.encode(src.text), file):
		err = errors.New("the file's encoding is damaged, so it can't be written back as it is")
	}
	return src, r, err
}

// parInUse returns the first par of the file, or a value of no kind under the key that a par would have.
func (r *jsonReader) parInUse() value {
	for _, place := range r.places {
		if par, ok := r.parAmong(r.children(place)); ok && r.kind(place) == '{' {
			return par
		}
	}
	return value{key: r.parKeys()[0]}
}

var afterKey = pattern(`^["'\] \t]*(=>|[:=])[ \t]*`)

// parEdit gives a level its par. A new one takes the key of the model. It fails if the par is an expression.
func (r *jsonReader) parEdit(place, model value, par int) (edit, bool) {
	fields, number := r.children(place), strconv.Itoa(par)
	if old, ok := r.parAmong(fields); ok {
		if r.kind(old) == '"' {
			quote := string(r.text[old.end-1])
			number = quote + number + quote
		}
		return edit{span{old.start, old.end}, number}, !r.isWorkedOut(old)
	}
	if r.hasStrayPar || strings.Contains(r.layout.ParKey, ".") && model.key != r.layout.ParKey {
		return edit{}, false
	}
	last := fields[len(fields)-1]
	indent := string(r.text[len(bytes.TrimRight(r.text[:last.keyStart], jsonSpace)):last.keyStart])
	if r.Format == JS {
		// It goes before the last member, whose end may be wrapped in calls, and is spelt as that is.
		before, after, found := strings.Cut(string(r.text[last.keyStart:max(last.start, last.keyStart)]), last.key)
		sign := afterKey().FindString(after)
		return edit{span{last.keyStart, last.keyStart}, before + model.key + sign + number + "," + cmp.Or(indent, " ")}, found && last.key != "" && sign != ""
	}
	// It goes last, spaced as the one before it.
	colon := string(r.text[last.keyEnd:last.start])
	if !madeOf(colon, ": \t") {
		colon = ": "
	}
	if len(fields) == 1 {
		indent = cmp.Or(indent, colon[strings.IndexByte(colon, ':')+1:])
	}
	quoted, _ := jsontext.AppendQuote(nil, model.key) // it replaces bad UTF-8, and goes on
	return edit{span{last.end, last.end}, "," + indent + string(quoted) + colon + number}, true
}

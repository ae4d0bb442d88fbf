package gamefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// ErrNoPlaceForPar is wrapped by the error for a file whose pars can't be written in place.
var ErrNoPlaceForPar = errors.New("there is no place for a par")

// edit is a text, and the place of what it replaces.
type edit struct {
	start, end int32
	text       string
}

// SetPars returns the text that was read with new pars, which are given under the Index of their levels.
func (r *Reader) SetPars(text string, pars map[int]int) (string, error) {
	if err := r.checkPlaces(); err != nil {
		return "", err
	}
	var edits []edit
	for _, index := range slices.Sorted(maps.Keys(pars)) {
		if index < 1 || index > len(r.places) {
			return "", fmt.Errorf("%w in level %d", ErrNoPlaceForPar, index)
		}
		if old := r.b.Levels[index-1].Par; old != nil && *old == pars[index] {
			continue
		}
		e, ok := r.parEdit(r.places[index-1], strconv.Itoa(pars[index]))
		if !ok {
			return "", fmt.Errorf("%w in level %d: the game works it out, or keeps it elsewhere",
				ErrNoPlaceForPar, index)
		}
		edits = append(edits, e)
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var edited strings.Builder
	var copied int32
	for _, e := range edits {
		if e.start < copied {
			return "", fmt.Errorf("%w: several levels share one", ErrNoPlaceForPar)
		}
		edited.WriteString(text[copied:e.start] + e.text)
		copied = e.end
	}
	return edited.String() + text[copied:], nil
}

// checkPlaces returns an error if the file as a whole has no place for pars. Source code has one only if some level has
// a par, since the game might not compile with a new key.
func (r *Reader) checkPlaces() error {
	isBare := func(p place) bool { return p.par == nil && (p.level == nil || p.level.Kind != tree.Object) }
	switch {
	case r.firstPar() != nil:
		return nil
	case slices.ContainsFunc(r.places, isBare):
		return fmt.Errorf("%w: the levels are bare rows", ErrNoPlaceForPar)
	case r.isSource():
		fault := &record.Error{Line: r.b.Levels[0].Line, Cause: "no level in this source code has one"}
		fault.Fixes = draft.Fix("ParKey", "")
		return fmt.Errorf("%w: %w", ErrNoPlaceForPar, fault)
	}
	return nil
}

func (r *Reader) firstPar() *tree.Value {
	if at := slices.IndexFunc(r.places, func(p place) bool { return p.par != nil }); at >= 0 {
		return r.places[at].par
	}
	return nil
}

// parEdit gives a level its par. It fails if the par is an expression, or if there is no place for one.
func (r *Reader) parEdit(p place, number string) (edit, bool) {
	if old := p.par; old != nil {
		if old.Kind == tree.String {
			quote := r.file.Text[old.End-1 : old.End]
			number = quote + number + quote
		}
		return edit{old.Start, old.End, number}, !r.isWorkedOut(old)
	}
	key := r.b.Layout.ParKeys()[0]
	if model := r.firstPar(); model != nil {
		key = model.Key
	}
	isOwnKey := key != "" && r.b.Layout.IsParKey(key) && !strings.Contains(key, ".")
	if p.level == nil || p.level.Kind != tree.Object || len(p.level.Children) == 0 || r.hasUnreadPar || !isOwnKey {
		return edit{}, false
	}
	if r.isSource() {
		return r.addToSource(p.level, key, number)
	}
	return r.addToJSON(p.level, key, number), true
}

// indentOf returns the white space before a member's key.
func (r *Reader) indentOf(member *tree.Value) string {
	before := r.file.Text[:member.KeyStart]
	return before[len(strings.TrimRight(before, " \t\r\n")):]
}

var afterKey = lazy.Regexp(`^["'\] \t]*(=>|[:=])[ \t]*`)

// addToSource puts a member before the last one, whose end may be wrapped in calls, and spells it as that is.
func (r *Reader) addToSource(object *tree.Value, key, number string) (edit, bool) {
	last := &object.Children[len(object.Children)-1]
	before, after, found := strings.Cut(r.file.Text[last.KeyStart:max(last.Start, last.KeyStart)], last.Key)
	sign := afterKey().FindString(after)
	text := before + key + sign + number + "," + cmp.Or(r.indentOf(last), " ")
	return edit{last.KeyStart, last.KeyStart, text}, found && last.Key != "" && sign != ""
}

// addToJSON puts a member last, spaced as the one before it.
func (r *Reader) addToJSON(object *tree.Value, key, number string) edit {
	last := &object.Children[len(object.Children)-1]
	indent, colon := r.indentOf(last), r.file.Text[last.KeyStart:last.Start]
	colon = colon[strings.LastIndexByte(colon, '"')+1:]
	if strings.ContainsAny(colon, "\r\n") {
		colon = ": "
	}
	if len(object.Children) == 1 {
		indent = cmp.Or(indent, colon[strings.IndexByte(colon, ':')+1:])
	}
	quoted, _ := jsontext.AppendQuote(nil, key) // it replaces bad UTF-8, and goes on
	return edit{last.End, last.End, "," + indent + string(quoted) + colon + number}
}

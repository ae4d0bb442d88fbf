package gamefile

import (
	"slices"
	"strconv"
	"strings"

	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// field is a value under a key.
type field struct {
	*tree.Value
	// key is the value's own, or its position in a tuple. path has the keys that lead to it from its level.
	key, path string
}

type fields []field

// partKeys are those of the objects into which a game divides one level.
var partKeys = strings.Fields("entities objects pieces items actors elements positions state initial start data " +
	"tiles layers field layout map board grid size")

func fieldsOf(v *tree.Value) fields { return fieldsBelow(v, "") }

func fieldsBelow(v *tree.Value, path string) fields {
	if path != "" {
		path += "."
	}
	all := make(fields, len(v.Children))
	for i := range all {
		child := &v.Children[i]
		key := child.Key
		if v.Kind == tree.List {
			key = strconv.Itoa(i + 1)
		}
		all[i] = field{child, key, path + key}
	}
	return all
}

// levelFields returns the fields of what may be a level, with the literals that they name. A part, such as
// "entities": {"player": …, "boxes": …}, is followed by its own fields.
func (r *Reader) levelFields(v *tree.Value) fields {
	all := fieldsOf(v)
	for i := 0; i < len(all); i++ {
		if v.Kind != tree.Code {
			all[i].Value = r.resolved(all[i].Value)
		}
		if f := all[i]; f.isPart() && f.path == f.key {
			all = append(all, fieldsBelow(f.Value, f.path)...)
		}
	}
	return all
}

func (f field) isPart() bool {
	if f.Kind != tree.Object || !draft.IsAmong(f.key, partKeys) {
		return false
	}
	_, _, isCell := cellIn(f.Value)
	return !isCell
}

// under returns the fields that have one of the keys.
func (fs fields) under(keys ...string) (found fields) {
	for _, f := range fs {
		if draft.IsAmong(f.key, keys) {
			found = append(found, f)
		}
	}
	return found
}

// at returns the fields at one of the keys, each of which may be a path such as meta.par.
func (fs fields) at(keys ...string) (found fields) {
	for _, key := range keys {
		direct := fs.under(key)
		found = append(found, direct...)
		if first, rest, dotted := strings.Cut(key, "."); dotted && direct == nil {
			for _, outer := range fs.under(first) {
				found = append(found, fieldsBelow(outer.Value, outer.path).at(rest)...)
			}
		}
	}
	return found
}

// get returns the first field under the first of the keys that is present.
func (fs fields) get(keys ...string) (field, bool) {
	for _, key := range keys {
		if i := slices.IndexFunc(fs, func(f field) bool { return draft.Fits(f.key, key) }); i >= 0 {
			return fs[i], true
		}
	}
	return field{}, false
}

// text returns the string or the number under one of the keys.
func (fs fields) text(keys ...string) string {
	if f, ok := fs.get(keys...); ok && f.IsScalar() {
		return f.Text
	}
	return ""
}

// count returns the number under one of the keys, if it is above 0.
func (fs fields) count(keys ...string) int {
	number, _ := tree.WholeNumber(fs.text(keys...))
	return max(number, 0)
}

func (fs fields) has(v *tree.Value) bool {
	return slices.ContainsFunc(fs, func(f field) bool { return f.Value == v })
}

// anyIn reports whether a field is a value, or lies inside it, as one with the path meta.par does.
func (fs fields) anyIn(v *tree.Value) bool {
	return slices.ContainsFunc(fs, func(f field) bool {
		return f.Value == v || len(v.Children) > 0 && v.Start <= f.Start && f.End <= v.End
	})
}

func (fs fields) paths() []string {
	paths := make([]string, len(fs))
	for i, f := range fs {
		paths[i] = f.path
	}
	return paths
}

// stem returns a key without the number at its end.
func stem(key string) string { return strings.TrimRight(key, "0123456789") }

func isNumbered(key string) bool { return stem(key) != key }

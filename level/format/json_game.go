package format

import (
	"fmt"
	"slices"
	"strings"
)

func (r *jsonReader) readGame(top value, fields members) error {
	r.Format = JSON
	levels, err := r.findLevels(top, fields)
	if err != nil {
		return err
	}
	if len(levels) != 1 || levels[0] != top {
		r.Title, r.Author = r.textUnder(fields, "title", "name"), r.textUnder(fields, "author")
	}
	if rules, ok := fields.get("rules"); ok && r.kind(rules) == '{' {
		r.Warnings = append(r.Warnings, `a game's own "rules" are not read: --metric, --chain, --pull and --slide give them`)
	}
	for _, v := range levels {
		if err := r.addLevel(v, r.children(v)); err != nil {
			return err
		}
	}
	if r.places = levels; r.boards > 0 {
		return nil
	}
	return fmt.Errorf("found no level: expected JSON with a list of levels, each with its board under %s "+
		"(--levels-key and --board-key name other keys)", quotedList(r.boardKeys(), "or"))
}

func (r *jsonReader) findLevels(top value, fields members) ([]value, error) {
	if key := r.layout.LevelsKey; key != "" {
		var levels []value
		for _, list := range r.follow(top, key) {
			levels = append(levels, r.levelsIn(list)...)
		}
		if len(levels) == 0 {
			return nil, fmt.Errorf("found no level under %q, which --levels-key names", key)
		}
		return levels, nil
	}
	if list, ok := fields.get("levels", "Levels"); ok && len(r.children(list)) > 0 {
		if again := slices.IndexFunc(fields, func(v value) bool { return v.key == list.key }); fields[again] != list {
			return nil, errorAt(r.lineAt(list.start), "the key %q appears twice", list.key)
		}
		return r.levelsIn(list), nil
	}
	if r.kind(top) == '[' || len(r.boardsAmong(fields)) > 0 {
		return r.levelsIn(top), nil
	}
	return r.keyedLevels(fields)
}

// follow returns the values at the end of a dotted path. At an array it goes on through every element.
func (r *jsonReader) follow(from value, path string) (found []value) {
	objects := members{from}
	if r.kind(from) == '[' {
		objects = r.children(from)
	}
	first, rest, dotted := strings.Cut(path, ".")
	for _, object := range objects {
		fields := r.children(object)
		if v, ok := fields.get(path); ok {
			found = append(found, v)
		} else if v, ok := fields.get(first); ok && dotted {
			found = append(found, r.follow(v, rest)...)
		}
	}
	return found
}

// levelsIn returns the members of a list of levels, unless the list is itself one level.
func (r *jsonReader) levelsIn(list value) []value {
	children := r.children(list)
	if r.kind(list) == '[' && r.isOneBoard(children) || len(r.boardsAmong(children)) > 0 {
		list.key = ""
		return []value{list}
	}
	return children
}

// keyedLevels picks the levels from among a file's other keys, such as its version or its settings.
func (r *jsonReader) keyedLevels(fields members) (levels []value, err error) {
	for _, v := range fields {
		children := r.children(v)
		_, hasPar := children.get(r.parKeys()...)
		switch {
		case len(r.boardsAmong(children)) > 0, r.looksLikeBoard(v):
			levels = append(levels, v)
		case r.kind(v) == '{' && (hasPar || r.holdsBoard(v, 1)):
			levels = append(levels, v) // to be reported for its missing board
		case r.holdsBoard(v, deepestList):
			return nil, errorAt(r.lineAt(v.start), "%q seems to hold a list of levels: say so with --levels-key", v.key)
		}
	}
	if len(levels) > 0 && slices.ContainsFunc(fields, func(v value) bool { return slices.Contains(r.parKeys(), v.key) }) {
		return nil, errorAt(r.lineAt(levels[0].start), "this seems to be one level, with its board under %q: say so with --board-key", levels[0].key)
	}
	return levels, nil
}

// deepestList is how far below an unknown key levels are looked for.
const deepestList = 6

func (r *jsonReader) holdsBoard(v value, depth int) bool {
	return depth > 0 && slices.ContainsFunc(r.children(v), func(child value) bool {
		return r.looksLikeBoard(child) || r.holdsBoard(child, depth-1)
	})
}

// quotedList returns `"a", "b" or "c"`.
func quotedList(names []string, last string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("%q", name)
	}
	if n := len(quoted) - 1; n > 0 {
		return strings.Join(quoted[:n], ", ") + " " + last + " " + quoted[n]
	}
	return strings.Join(quoted, "")
}

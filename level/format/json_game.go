package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/record"
)

func (r *jsonReader) readGame(top value, fields members) error {
	r.Format = JSON
	if !r.isLevel(fields) {
		if err := r.describePack(fields); err != nil {
			return err
		}
	}
	levels, err := r.findLevels(top, fields)
	if err != nil {
		return err
	}
	if rules, ok := fields.get("rules"); ok && r.kind(rules) == '{' {
		const unread = `a game's own "rules" are not read: --metric, --chain, --pull, --slide and --spare-crates give them`
		if stated, err := r.rulesAmong(fields); err == nil {
			r.parRules, r.Warnings = &stated, append(r.Warnings, unread)
		} else {
			r.doubt(record.OtherRules, r.lineAt(rules.start), unread)
		}
	}
	for _, v := range levels {
		if err := r.addLevel(v, r.children(v)); err != nil {
			return err
		}
	}
	if r.places = levels; r.boards > 0 {
		r.doubtOtherPars(top)
		return nil
	}
	return fmt.Errorf("found no level: expected JSON with a list of levels, each with its board under %s "+
		"(--levels-key and --board-key name other keys, and 'cratemill init' works them out)", quotedList(r.boardKeys()))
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
	if list, ok := fields.get("levels"); ok && len(r.children(list)) > 0 {
		if again := slices.IndexFunc(fields, func(v value) bool { return v.key == list.key }); fields[again] != list {
			return nil, errorAt(r.lineAt(list.start), "the key %q appears twice", list.key)
		}
		r.doubtOtherBoards(fields, members{list})
		return r.levelsIn(list), nil
	}
	if r.kind(top) == '[' || r.isLevel(fields) {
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
func (r *jsonReader) levelsIn(list value) (levels []value) {
	children := r.children(list)
	if r.kind(list) == '{' && r.isLevel(children) || r.kind(list) == '[' && r.isOneBoard(children) {
		list.key = ""
		return []value{list}
	}
	for _, child := range children {
		if group := r.groupIn(child); len(group) > 0 {
			levels = append(levels, group...)
		} else {
			levels = append(levels, child)
		}
	}
	return levels
}

// groupIn returns the levels of a world: an array of objects, or an object that has "levels" and no board.
func (r *jsonReader) groupIn(v value) members {
	switch raw := r.raw(v); {
	case r.kind(v) == '[' && bytes.TrimLeft(raw[1:], jsonSpace)[0] == '{':
		return r.children(v)
	case r.kind(v) == '{' && bytes.Contains(raw, []byte(`"levels"`)):
		fields := r.children(v)
		if list, ok := fields.get("levels"); ok && !r.isLevel(fields) {
			r.doubtOtherBoards(fields, members{list})
			return r.children(list)
		}
	}
	return nil
}

// keyedLevels picks the levels from among a file's other keys, such as its version or its settings. What is named
// like a level, as "level3" is like "level1", is one too, however faulty.
func (r *jsonReader) keyedLevels(fields members) ([]value, error) {
	stem := func(v value) string { return strings.TrimRight(v.key, "0123456789") }
	isLevel, series := map[value]bool{}, map[string]bool{}
	for _, v := range fields {
		if isLevel[v] = r.meantAsLevel(v); isLevel[v] && stem(v) != v.key {
			series[stem(v)] = true
		}
		if !isLevel[v] && r.holdsBoard(v, deepestList) {
			return nil, errorAt(r.lineAt(v.start), "%q seems to hold a list of levels: say so with --levels-key", v.key)
		}
	}
	levels := slices.DeleteFunc(slices.Clone(fields), func(v value) bool { return !isLevel[v] && (stem(v) == v.key || !series[stem(v)]) })
	if len(levels) > 0 && len(fields.under(r.parKeys())) > 0 {
		return nil, errorAt(r.lineAt(levels[0].start), "this seems to be one level, with its board under %q: say so with --board-key", levels[0].key)
	}
	return levels, nil
}

// meantAsLevel is also true of an object whose board is missing or under another key, so that it is reported.
func (r *jsonReader) meantAsLevel(v value) bool {
	fields := r.children(v)
	return r.looksLikeBoard(v) || r.kind(v) == '{' && (r.isLevel(fields) || len(fields.under(r.parKeys())) > 0 || r.holdsBoard(v, 1))
}

// deepestList is how far below an unknown key levels are looked for.
const deepestList = 6

func (r *jsonReader) holdsBoard(v value, depth int) bool {
	return depth > 0 && slices.ContainsFunc(r.children(v), func(child value) bool {
		return r.looksLikeBoard(child) || depth > 1 && r.listsALevel(child) || r.holdsBoard(child, depth-1)
	})
}

func (r *jsonReader) listsALevel(v value) bool {
	_, whole := r.listsPieces(r.children(v))
	return whole
}

// quotedList returns `"a", "b" or "c"`.
func quotedList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("%q", name)
	}
	if n := len(quoted) - 1; n > 0 {
		return strings.Join(quoted[:n], ", ") + " or " + quoted[n]
	}
	return strings.Join(quoted, "")
}

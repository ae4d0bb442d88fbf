package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"cratemill/level"
)

// jsonReader reads our collection, a stream of levels, or a game's own file.
type jsonReader struct {
	*builder
	*document
	// places has the place of each level of a game's file.
	places []value
	// boards counts the levels that have a board, valid or not.
	boards int
	// lastRules is the text of a stream's latest rules, which saves parsing them on every line.
	lastRules []byte
}

func newJSONReader(b *builder, text []byte) *jsonReader {
	return &jsonReader{builder: b, document: newDocument(text)}
}

func (r *jsonReader) read() error {
	err := r.readByShape()
	if r.overfull {
		return beyondLimit("an array or an object in it has more than %d members", maxLevels)
	}
	return err
}

func (r *jsonReader) readByShape() error {
	top, err := r.valueAt(0)
	if err != nil {
		return err
	}
	fields := r.children(top)
	rest := bytes.TrimLeft(r.text[top.end:], jsonSpace)
	rules, _ := fields.get("rules")
	_, hasRows := fields.get("rows")
	switch {
	case len(rest) > 0 && len(r.boardsAmong(fields)) == 0:
		return errorAt(r.lineAt(len(r.text)-len(rest)), "not valid JSON: there is more after the end")
	case len(rest) > 0 || r.kind(rules) == '{' && hasRows && !bytes.Contains(r.raw(top), r.newline):
		return r.readStream()
	case r.textUnder(fields, "format") == string(Collection):
		return r.readCollection(fields)
	}
	return r.readGame(top, fields)
}

// isCollection reports whether the top level of some JSON says "format": "cratemill". It stops at that key, so that a
// large collection isn't gone through twice.
func isCollection(text []byte) bool {
	d := newDocument(text)
	d.decodeFrom(0, len(d.text))
	if open, err := d.decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return false
	}
	for {
		key, err := d.readValue(0)
		if err != nil {
			return false
		}
		v, err := d.readValue(0)
		if err != nil || d.scalar(key) == "format" && d.scalar(v) == string(Collection) {
			return err == nil
		}
	}
}

// collectionVersion is the newest version of levels.json that is understood.
const collectionVersion = "1"

func (r *jsonReader) readCollection(fields members) (err error) {
	r.Format, r.layout = Collection, Layout{BoardKey: "rows", ParKey: "par", TitleKey: "title"}
	if version, ok := fields.get("version"); ok && r.scalar(version) != collectionVersion {
		return errorAt(r.lineAt(version.start), "the collection has version %.20s, and this release reads version %s",
			r.raw(version), collectionVersion)
	}
	if r.Rules, err = r.rulesAmong(fields); err != nil {
		return err
	}
	r.Title, r.Author = r.textUnder(fields, "title"), r.textUnder(fields, "author")
	levels, _ := fields.get("levels")
	for _, v := range r.children(levels) {
		if err := r.addLevel(v, r.children(v)); err != nil {
			return err
		}
	}
	if len(r.Levels) == 0 {
		return errors.New("found no level: the collection is empty")
	}
	return nil
}

func (r *jsonReader) rulesAmong(fields members) (rules level.Rules, err error) {
	if v, ok := fields.get("rules"); ok {
		if err := rules.UnmarshalJSON(r.raw(v)); err != nil {
			return rules, errorAt(r.lineAt(v.start), "%v", err)
		}
	}
	return rules, nil
}

// readStream reads one level after another.
func (r *jsonReader) readStream() error {
	r.Format = JSONLines
	for offset := 0; ; {
		offset = len(r.text) - len(bytes.TrimLeft(r.text[offset:], jsonSpace))
		v, err := r.valueAt(offset)
		switch fault, broken := errors.AsType[*Error](err); {
		case errors.Is(err, io.EOF):
			return nil
		case broken:
			offset, err = r.addBrokenLine(offset, fault.Cause)
		case err == nil:
			fields := r.children(v)
			offset, err = v.end, cmp.Or(r.keepRules(v, fields), r.addLevel(v, fields))
		}
		if err != nil {
			return err
		}
	}
}

// addBrokenLine makes one invalid level of a line that isn't JSON, such as the last of a run that was killed.
func (r *jsonReader) addBrokenLine(start int, cause string) (end int, err error) {
	text, _, _ := bytes.Cut(r.text[start:], r.newline)
	line := r.lineAt(start)
	// The decoder may have run far beyond this line, and will go over that again.
	err = cmp.Or(r.spend(r.scanned), r.add(Level{Line: line, Err: &Error{Line: line, Cause: cause}}, nil))
	return start + len(text), err
}

// keepRules takes the rules of a stream from its first level, and holds the others to them.
func (r *jsonReader) keepRules(v value, fields members) error {
	stated, _ := fields.get("rules")
	if r.lastRules != nil && bytes.Equal(r.raw(stated), r.lastRules) || len(r.boardsAmong(fields)) == 0 {
		return nil
	}
	r.lastRules = r.raw(stated)
	rules, err := r.rulesAmong(fields)
	switch {
	case err != nil:
		return err
	case len(r.Levels) == 0:
		r.Rules = rules
	case !rules.Equal(r.Rules):
		return errorAt(r.lineAt(v.start), "the rules change here from (%s) to (%s), and a file has one set of rules", r.Rules, rules)
	}
	return nil
}

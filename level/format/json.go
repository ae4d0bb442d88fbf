package format

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"cratemill/level"
)

// jsonReader reads a game's own JSON or source code.
type jsonReader struct {
	*builder
	*document
	// places has the place of each level of a game's file.
	places []value
	// boards counts the levels that have a board, valid or not.
	boards int
	// unexplained counts those of them that are numbers or names, with no legend.
	unexplained int
	// drawn has the places in source code that were read as a board, or as words about one.
	drawn []span
	// The file as a whole may give its levels a legend, a width, and the rules of their pars.
	legend   Legend
	misnamed map[string]string
	width    int
	parRules *level.Rules
	// boardsFound keeps the boards that a search has found among the fields of each object.
	boardsFound map[span]members
	// hasStrayPar is set if the file has a par that belongs to no level.
	hasStrayPar bool
}

func newJSONReader(b *builder, text []byte) *jsonReader {
	d := newDocument(text)
	d.mostMembers = b.mostLevels()
	return &jsonReader{builder: b, document: d, width: b.layout.Width, misnamed: map[string]string{}, boardsFound: map[span]members{}}
}

func (r *jsonReader) read() error {
	err := r.readByShape()
	if r.overfull {
		return r.tooMany("members in one array or object")
	}
	return cmp.Or(err, r.checkExplained())
}

// checkExplained refuses the file as a whole if no board of it can be read without a legend.
func (r *jsonReader) checkExplained() error {
	if r.unexplained == 0 || slices.ContainsFunc(r.Levels, func(l Level) bool { return l.Board() != nil }) {
		return nil
	}
	at := slices.IndexFunc(r.Levels, func(l Level) bool { return strings.Contains(l.Err.Error(), "--legend") })
	return r.Levels[at].Err
}

func (r *jsonReader) readByShape() error {
	top, err := r.valueAt(0)
	if err != nil {
		return err
	}
	fields := r.children(top)
	rest := bytes.TrimLeft(r.text[top.end:], jsonSpace)
	_, hasRows := fields.get("rows")
	switch {
	case len(rest) > 0 && !hasRows && !r.isLevel(fields):
		return errorAt(r.lineAt(len(r.text)-len(rest)), "not valid JSON: there is more after the end")
	case len(rest) > 0:
		return r.readStream()
	}
	if r.sketches != nil {
		return r.sketchGame(top, fields)
	}
	return r.readGame(top, fields)
}

// describePack reads what a file says about all of its levels.
func (r *jsonReader) describePack(fields members) error {
	r.Title, r.Author = r.textUnder(fields, "title", "name"), r.textUnder(fields, "author")
	r.Copyright, r.Comment = r.textUnder(fields, "copyright"), r.textUnder(fields, "comment")
	r.width = r.widthAmong(fields)
	var fault *Error
	if r.legend, fault = r.legendAmong(fields); fault != nil {
		return fault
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
	r.Format = JSON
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
			offset, err = v.end, r.addLevel(v, fields)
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
	err = cmp.Or(r.spend(r.scanned), r.addGrid(Level{Line: line, Err: &Error{Line: line, Cause: cause}}, grid{}))
	return start + len(text), err
}

// commonSlip names a fault that people often make, from the text before it and from it on.
func commonSlip(before, rest []byte) string {
	startsWith := func(text string) bool { return bytes.HasPrefix(rest, []byte(text)) }
	switch {
	case startsWith("<<<<<<<"):
		return "a merge conflict starts here"
	case startsWith("/"):
		return "it can't have comments"
	case startsWith("```"):
		return "remove the Markdown fence around it"
	case (startsWith("]") || startsWith("}")) && bytes.HasSuffix(bytes.TrimRight(before, jsonSpace), []byte(",")):
		return "remove the comma before this closing bracket"
	}
	return ""
}

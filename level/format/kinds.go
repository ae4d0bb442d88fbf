package format

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unsafe"

	"cratemill/game/puzzlescript"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/gamefile"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/script"
	"cratemill/level/format/internal/slc"
	"cratemill/level/format/internal/table"
	"cratemill/level/format/internal/textfile"
	"cratemill/level/format/internal/tiled"
	"cratemill/level/format/internal/tree"
)

// This file tells the kind of a file from its content, and hands it to that kind's reader. A new format goes here.

// These look further than the first character, since a text pack may begin "[My levels]" or "<< My levels >>".
// JSON behind a comment or a Markdown fence counts, so that the error names those.
var (
	jsonStart = lazy.Regexp(`^\s*((//.*\n|/\*([^*]|\*+[^*/])*\*+/|\x60{3}.*\n)\s*)*` +
		`((\[\s*)*\{\s*["}/]|(\[\s*)+[\]"/]|(\[\s*){2,}([-\d]|null)|[\[{][\[{\s]*(<{7}|$))`)
	markupStart = lazy.Regexp(`^\s*<[A-Za-z?!]`)
	slcStart    = lazy.Regexp(`(?is)^\s*(<!--.*?-->\s*)*` +
		`<(\?xml|(!DOCTYPE\s+)?(\w+:)?(SokobanLevels|LevelCollection|Level\s+\w+=|Level>))`)
	// notAGamesXML matches SLC, a page, whose levels are in its scripts, and a picture.
	notAGamesXML = lazy.Regexp(`(?i)<(\w+:)?(L|SokobanLevels|script|svg)[\s>]`)
)

func head(text []byte) []byte {
	const size = 4096
	text = bytes.TrimLeft(text, " \t\r\n")
	return text[:min(len(text), size)]
}

func isJSON(text []byte) bool { return jsonStart().Match(head(text)) }

// asString spares a large file a second copy. Nothing changes a file's text once it is loaded.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

func (f *file) readByKind() error {
	switch {
	case len(bytes.TrimSpace(f.text)) == 0:
		return fmt.Errorf("%w: the file is empty", record.ErrNoLevel)
	case tiled.Is(f.text):
		f.Format = Tiled
		return tiled.Read(f.Builder, f.text, 1)
	case isJSON(f.text):
		values, err := tree.ParseJSON(asString(textfile.WithoutFalseEscapes(f.text)))
		if err != nil {
			return err
		}
		return f.readTree(values, JSON)
	case markupStart().Match(head(f.text)) && !notAGamesXML().Match(f.text):
		if values, ok := tree.ParseXML(asString(textfile.UnixLines(f.text))); ok {
			if err := f.readTree(values, SLC); err != nil || len(f.Levels) > 0 || len(f.Grids) > 0 {
				return err
			}
		}
	}
	if slcStart().Match(head(f.text)) {
		f.Format = SLC
		return slc.Read(f.Builder, f.text)
	}
	return f.readLines(asString(textfile.UnixLines(f.text)))
}

// readLines reads the formats that go line by line. Those that have no sign of their own are tried in turn.
func (f *file) readLines(text string) error {
	if strings.Count(text, "\n") > draft.MaxLines {
		return draft.BeyondLimit("it has more than %d lines", draft.MaxLines)
	}
	if script.Is(text) {
		f.Format = PuzzleScript
		return script.Read(f.Builder, asString(f.text))
	}
	source := f.trial()
	isSource, sourceErr := source.readSource()
	if own, isScript := f.Layout.Game.(*puzzlescript.Game); isScript && !source.HasValid() {
		f.Format = XSB
		return script.ReadLevels(f.Builder, own, text)
	}
	// The quoted cells of a table are strings in source code too.
	if t := table.Find(f.Layout, text); t != nil && (t.HasPlainHeadings() || !isSource || !source.game.HasBrackets()) {
		f.Format = XSB
		return t.Read(f.Builder)
	}
	if isSource {
		*f = *source
		return sourceErr
	}
	f.Format = XSB
	err := plain.Read(f.Builder, text, 1)
	if f.HasValid() {
		return err
	}
	labelled := f.trial()
	isKey := func(label string) bool {
		namesCount := f.Layout.IsParKey(label) || draft.MayBePar(label)
		return len(label) > 1 && (namesCount || gamefile.IsListKey(&f.Layout, label))
	}
	if values, ok := tree.ParseLabelled(text, plain.IsDrawn, isKey); ok {
		if err := labelled.readTree(values, XSB); err != nil || len(labelled.Levels) > 0 {
			*f = *labelled
			return err
		}
	}
	if len(source.Grids) > 0 {
		f.Grids = source.Grids
	}
	if len(f.Levels) == 0 && len(source.Doubts) > 0 {
		f.Doubts = source.Doubts
	}
	if len(f.Levels) == 0 {
		return cmp.Or(sourceErr, err) // a long text may be too much as source code, and still be a pack
	}
	return err
}

func (f *file) trial() *file { return &file{Builder: f.Trial(), text: f.text, gzipped: f.gzipped} }

// readSource reports whether the file is source code with levels in it.
func (f *file) readSource() (isSource bool, err error) {
	if !bytes.ContainsAny(f.text, "\"'`[{") {
		return false, nil
	}
	values, err := tree.ParseSource(asString(textfile.WithoutFalseEscapes(f.text)))
	if err != nil {
		return false, err
	}
	if err := f.readTree(values, JS); err != nil {
		return true, err
	}
	return len(f.Levels) > 0 && !f.game.DoubtLeftovers(), nil
}

func (f *file) readTree(values *tree.File, format Format) (err error) {
	f.Format = format
	f.game, err = gamefile.Read(f.Builder, values)
	if err == nil && f.game.HasMaps() {
		f.Format = Tiled
	}
	return err
}

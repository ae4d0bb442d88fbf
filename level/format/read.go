package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/gamefile"
	"cratemill/level/format/internal/textfile"
)

// Read reads a file of any known format. It fails if the file is unreadable, ambiguous or holds no level at all.
func Read(r io.Reader) (*Pack, error) { return Layout{}.Read(r) }

// Read is like the function [Read], and takes a game's own file to be laid out so.
func (layout Layout) Read(r io.Reader) (*Pack, error) {
	f, err := layout.load(r)
	if err != nil {
		return nil, err
	}
	if collection.Detect(f.text) {
		c, err := collection.Parse(f.text)
		if err != nil {
			return nil, err
		}
		return c.Pack(), nil
	}
	if err := f.read(); err != nil {
		return nil, textfile.BlameEncoding(err, f.text)
	}
	for i := range f.Levels {
		f.Levels[i] = f.WithCredits(f.Levels[i])
	}
	textfile.DropGarbled(&f.Pack, f.text)
	return &f.Pack, nil
}

// Grids returns the first of all that may be boards in a file, in its own symbols, whether or not they can be read.
// It is for a program that works out a game's layout.
func (layout Layout) Grids(r io.Reader) []grid.Grid {
	f, err := layout.load(r)
	if err != nil || collection.Detect(f.text) {
		return nil
	}
	_ = f.read() // a file in unknown symbols has grids all the same
	return f.Grids
}

// file is a text, and what has been read of it.
type file struct {
	*draft.Builder
	text    []byte
	gzipped bool
	// game is set if the levels were found in a tree of values.
	game *gamefile.Reader
}

// Sizes count unpacked bytes. JSON gets more, since our own files carry a kilobyte of measures a level.
const (
	maxTextSize = 256 << 20
	maxJSONSize = 2<<30 - 1
)

func (layout Layout) load(r io.Reader) (*file, error) {
	stored, err := textfile.Open(r)
	if err != nil {
		return nil, err
	}
	limit, encoding := int64(maxTextSize), layout.Encoding
	if isJSON(stored.Head) {
		limit = maxJSONSize
	}
	if collection.Detect(stored.Head) {
		limit, encoding = max(limit, stored.Size), "" // whatever we have written to a file, we read
	}
	text, err := stored.Text(encoding, limit)
	if err != nil {
		return nil, err
	}
	b := draft.New(draft.Layout(layout), len(text), stored.StoredSize())
	return &file{Builder: b, text: text, gzipped: stored.Gzipped}, nil
}

const expected = "expected boards drawn with # @ $ . * + (XSB, SOK, Boxoban), " +
	"SLC, PuzzleScript, Tiled, CSV, JSON or source code"

// read fails unless the file has a level, and its symbols are ones that can be read.
func (f *file) read() error {
	err := f.readByKind()
	if f.HasValid() {
		return err
	}
	if err := cmp.Or(textfile.RefuseScene(f.text), err); err != nil {
		return err
	}
	switch {
	case f.needsLegend():
		return f.legendFault("the board has symbols of its own")
	case len(f.Levels) > 0:
		return nil
	case len(f.Doubts) > 0:
		d := f.Doubts[0]
		return fmt.Errorf("found no level: %w", &Error{Line: max(d.Line, 1), Cause: d.Cause, Fixes: d.Fixes})
	case f.Layout.LevelsKey != "":
		return fmt.Errorf("%w under the key %q", record.ErrNoLevel, f.Layout.LevelsKey)
	case len(f.Grids) > 0:
		return fmt.Errorf("%w: %w", record.ErrNoLevel, f.legendFault("this may be a board in other symbols"))
	}
	return fmt.Errorf("%w: %s", record.ErrNoLevel, expected)
}

func (f *file) legendFault(cause string) error {
	return &Error{Line: f.Grids[0].Line(), Cause: cause, Fixes: draft.Fix("Legend", "")}
}

// needsLegend reports whether a game's levels all fail for want of a legend, which is then a fault of the whole file.
func (f *file) needsLegend() bool {
	hasOtherFault := func(l Level) bool {
		fault, ok := errors.AsType[*Error](l.Err)
		return !ok || len(fault.Fixes) == 0 || fault.Fixes[0].Setting != "Legend"
	}
	if f.game == nil || !f.Layout.Legend.Empty() || len(f.Levels) == 0 || slices.ContainsFunc(f.Levels, hasOtherFault) {
		return false
	}
	if len(f.Grids) == 0 || len(f.Grids[0].Layers) == 0 {
		return false
	}
	known := f.Grids[0].Layers[0].Census(f.Grids[0].Legend)
	return known.WalledRows == 0 && known.Players == 0
}

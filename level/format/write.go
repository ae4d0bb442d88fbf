package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/gamejson"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/script"
	"cratemill/level/format/internal/slc"
	"cratemill/level/format/internal/tiled"
)

// writer is how a format is written. To add one, give it a package in internal, a constant, an entry in writers,
// and a row of Formats in cratemill/internal/export.
type writer struct {
	// write returns the file, and what it has no place for. It is nil for a format that is a folder.
	write func(*Pack, draft.Layout) (text string, warnings []string, err error)
	// check, if set, returns an error for a level that can't be written.
	check func(Level, draft.Layout) error
	// holdsAnyGame is set if it isn't only for Sokoban, and holdsRules if whatever loads it plays by the pack's rules.
	holdsAnyGame, holdsRules bool
	// hasBarePar is set if a par is only a number, with nothing to say that it counts pushes.
	hasBarePar bool
}

var writers = map[Format]writer{
	XSB:          {write: plain.WriteXSB, check: plain.CheckXSB},
	SOK:          {write: plain.WriteSOK},
	Boxoban:      {write: plain.WriteBoxoban, check: onlyClassicTiles(Boxoban)},
	SLC:          {write: slc.Write, check: onlyClassicTiles(SLC)},
	JSON:         {write: gamejson.Write, check: gamejson.Check, holdsAnyGame: true, hasBarePar: true},
	JS:           {write: gamejson.WriteModule, check: gamejson.Check, holdsAnyGame: true, hasBarePar: true},
	PuzzleScript: {write: script.Write, holdsAnyGame: true, holdsRules: true},
	Tiled:        {check: tiled.Check, hasBarePar: true},
}

// Write writes a pack in its Format: XSB, SOK, SLC, Boxoban, JSON, JS or PuzzleScript. Every level needs a Puzzle that
// the format can hold. The warnings name what the format has no place for.
func Write(w io.Writer, pack *Pack) (warnings []string, err error) { return Layout{}.Write(w, pack) }

// Write is like the function [Write], and lays out JSON and JS so. XSB takes the legend and Cells, and other formats
// don't use the layout.
func (layout Layout) Write(w io.Writer, pack *Pack) (warnings []string, err error) {
	write := writers[pack.Format].write
	if pack.Format == Tiled {
		return nil, errors.New("a Tiled map holds one level, so a pack is several files: see Layout.TiledFiles")
	}
	if write == nil {
		return nil, fmt.Errorf("the format %q can't be written", pack.Format)
	}
	pack, warnings, err = layout.prepare(pack, pack.Format)
	if err != nil {
		return nil, err
	}
	text, more, err := write(pack, draft.Layout(layout))
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, text)
	return append(warnings, more...), err
}

// TiledFiles returns a pack as the files of one folder, by name: a map for each level, and a tileset with its picture.
//
// If the layout's legend is in numbers, those are the ids of the tiles, in one layer. Otherwise the maps have a layer
// of floors and one of pieces, the tileset is always the same, and colours and doors get standard names.
func (layout Layout) TiledFiles(pack *Pack) (files map[string][]byte, warnings []string, err error) {
	pack, warnings, err = layout.prepare(pack, Tiled)
	if err != nil {
		return nil, nil, err
	}
	files, more, err := tiled.Write(pack, draft.Layout(layout))
	return files, append(warnings, more...), err
}

// CheckLevel returns an error if a format can't hold a level, or takes the layout's legend and that lacks a tile.
func (layout Layout) CheckLevel(f Format, l Level) error {
	switch w := writers[f]; {
	case l.Puzzle == nil:
		return errors.New("it has no valid board to write")
	case !w.holdsAnyGame && l.Board() == nil:
		return fmt.Errorf("%s holds only Sokoban, and the game %q has rules of its own", f, l.Puzzle.Game().Name())
	case w.check != nil:
		return w.check(l, draft.Layout(layout))
	}
	return nil
}

// prepare checks every level, and returns the pack with the rules that the file must state.
func (layout Layout) prepare(pack *Pack, f Format) (prepared *Pack, warnings []string, err error) {
	for i, l := range pack.Levels {
		if err := layout.CheckLevel(f, l); err != nil {
			name := fmt.Sprint("level ", cmp.Or(l.Index, i+1))
			if known := notes.OneLine(cmp.Or(l.Title, l.ID)); known != "" {
				name += " (" + known + ")"
			}
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	w, prepared := writers[f], new(*pack)
	if pack.Game != nil && !w.holdsAnyGame {
		prepared.Rules = asSokobanRules(pack)
	}
	if !w.holdsRules && !prepared.Rules.Classic() || w.hasBarePar && prepared.Rules.Metric != level.Moves {
		warnings = append(warnings, fmt.Sprintf(
			"%s has no place for the rules (%s): whatever loads these levels must be told them", f, prepared.Rules))
	}
	return prepared, warnings, nil
}

// asSokobanRules returns the rules under which the boards of a pack play as they do in its own game.
func asSokobanRules(pack *Pack) (rules level.Rules) {
	for _, l := range pack.Levels {
		_, own, _ := level.Sokoban(l.Puzzle)
		own.SpareCrates = own.SpareCrates || rules.SpareCrates
		rules = own
	}
	rules.Metric = pack.Rules.Metric
	return rules
}

func onlyClassicTiles(f Format) func(Level, draft.Layout) error {
	return func(l Level, _ draft.Layout) error {
		if l.Board().Classic() {
			return nil
		}
		for _, square := range slices.Concat(l.Board().Squares()...) {
			if !square.Classic() {
				return fmt.Errorf("%s can't hold the tile %v", f, square)
			}
		}
		return nil
	}
}

package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cratemill/level"
)

// Write writes a pack in its Format: XSB, SOK, SLC, Boxoban, JSON, JS or PuzzleScript. Every level needs a Board that
// the format can hold. The warnings name what the format has no place for.
func Write(w io.Writer, pack *Pack) (warnings []string, err error) { return Layout{}.Write(w, pack) }

// Write is like the function [Write], and lays out JSON and JS so. XSB takes the legend and Cells, and other formats
// don't use the layout.
func (layout Layout) Write(w io.Writer, pack *Pack) (warnings []string, err error) {
	if warnings, err = checkWritable(pack); err != nil {
		return nil, err
	}
	out := new(strings.Builder) // so that a failure leaves nothing half written
	switch pack.Format {
	case XSB:
		err = layout.writeText(out, pack)
	case SOK:
		err = Layout{}.writeText(out, pack)
	case SLC:
		out.WriteString(slcText(pack))
	case Boxoban:
		warnings = append(warnings, writeBoxoban(out, pack)...)
	case JSON, JS:
		err = layout.writeJSON(out, pack)
	case PuzzleScript:
		err = writePuzzleScript(out, pack)
	case Tiled:
		err = errors.New("a Tiled map holds one level, so a pack is several files: see Layout.TiledFiles")
	default:
		err = fmt.Errorf("the format %q can't be written", pack.Format)
	}
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, out.String())
	return warnings, err
}

// CheckBoard returns an error if a format can't hold one of the board's tiles, or if it takes the layout's legend and
// that has no symbol for one.
func (layout Layout) CheckBoard(f Format, b *level.Board) (err error) {
	switch {
	case (f == SLC || f == Boxoban) && !b.Classic():
		squares := slices.Concat(b.Squares()...)
		if at := slices.IndexFunc(squares, func(s level.Square) bool { return !s.Classic() }); at >= 0 {
			err = fmt.Errorf("%s can't hold the tile %v", f, squares[at])
		}
	case layout.Legend.isXSB():
	case f == XSB:
		_, err = layout.spell(&b.Grid)
	case f == JSON || f == JS:
		_, layers, _ := layout.writtenKeys()
		_, err = layout.spellLayers(&b.Grid, len(layers))
	case f == Tiled:
		_, err = newTileset(layout.Legend).layers(b)
	}
	return err
}

func checkWritable(pack *Pack) (warnings []string, err error) {
	for i, l := range pack.Levels {
		if l.Board() == nil {
			return nil, fmt.Errorf("level %d has no valid board to write", i+1)
		}
		if err := (Layout{}).CheckBoard(pack.Format, l.Board()); err != nil {
			return nil, refuse(pack, i, err)
		}
	}
	barePar := pack.Format == JSON || pack.Format == JS || pack.Format == Tiled
	if pack.Format != PuzzleScript && !pack.Rules.Classic() || barePar && pack.Rules.Metric != level.Moves {
		warnings = append(warnings, fmt.Sprintf("%s has no place for the rules (%s): whatever loads these levels must be told them", pack.Format, pack.Rules))
	}
	return warnings, nil
}

// refuse names the level at i in an error.
func refuse(pack *Pack, i int, err error) error {
	l := pack.Levels[i]
	name := fmt.Sprint("level ", cmp.Or(l.Index, i+1))
	if known := oneLine(cmp.Or(l.Title, l.ID)); known != "" {
		name += " (" + known + ")"
	}
	return fmt.Errorf("%s: %w", name, err)
}

package guess

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format"
)

// UnsettledError is for a symbol that has no sure meaning, and can't be left out since it has one in XSB.
type UnsettledError struct {
	Symbol string
	InXSB  tile.Square
}

func (e *UnsettledError) Error() string {
	return fmt.Sprintf("nothing sure says what %q stands for, and by default it is read as %v", e.Symbol, e.InXSB)
}

// reading turns a candidate into settings.
func (s search) reading(layout format.Layout, c candidate) (Reading, error) {
	r := Reading{Layout: layout, fits: len(those(s.boards, func(b board) bool { return s.fits(b, c.roles) }))}
	usual := asRead(s.boards)
	for _, symbol := range s.free(c.roles) { // with those that are named as something else
		square, isKnown := usual[symbol]
		if isKnown && symbol != " " {
			return r, &UnsettledError{symbol, square}
		}
		if !isKnown {
			r.LeftOut = append(r.LeftOut, symbol)
		}
	}
	r.Layout.RowFirst, r.Layout.FromOne, r.Layout.EdgeIsWall = c.how.RowFirst, c.how.FromOne, c.how.EdgeIsWall
	if !maps.Equal(c.roles, usual) {
		r.Layout.Legend = layout.Legend.Over(s.legend(c.roles))
	}
	first := s.boards[0].Layers
	r.Layout.Cells = !r.Layout.Legend.Empty() && len(first) > 0 && first[0][0].Cells != nil && layout.Width == 0
	r.Rows = s.picture(c, r.LeftOut)
	if c.how.EdgeIsWall && !layout.EdgeIsWall {
		r.Notes = append(r.Notes, "most levels have no wall around them, so their edge is taken to stop the player")
	}
	if c.hasTwin {
		r.Notes = append(r.Notes, "other meanings give these same levels, mirrored: check the legend")
	}
	return r, nil
}

// legend lists the symbols in the order of XSB's tiles. One that means the same in every layer needs no layer's key.
func (s search) legend(r roles) (legend grid.Legend) {
	bare := s.boards[0].bare
	for _, t := range []tile.Tile("# .$@*+") {
		for _, symbol := range s.symbols {
			square, ok := r[symbol]
			if !ok || square.Tile() != t || len(symbol) > 1 && s.boards[0].Legend.Has(symbol) {
				continue
			}
			differs := func(other string) bool {
				theirs, ok := r[other]
				return bare(other) == bare(symbol) && (!ok || theirs != square)
			}
			if !slices.ContainsFunc(s.symbols, differs) {
				symbol = bare(symbol)
			}
			legend.Set(symbol, square)
		}
	}
	return legend
}

// picture draws the smallest board that is a level, or else the smallest.
func (s search) picture(c candidate, leftOut []string) []string {
	at := max(slices.IndexFunc(c.drawn, func(b *level.Board) bool { return b != nil }), 0)
	b, how := s.sample[at], c.how
	for symbol := range b.count {
		how.Legend.Set(symbol, c.roles[symbol])
		if slices.Contains(leftOut, symbol) {
			how.Legend.Set(symbol, tile.Square{Ground: tile.GroundFragile})
		}
	}
	drawing, _ := how.Draw(b.Grid)
	for symbol, name := range drawing.Legend {
		for y, row := range drawing.Rows {
			if name == tile.GroundFragile.String() {
				drawing.Rows[y] = strings.ReplaceAll(row, symbol, "?")
			}
		}
	}
	return drawing.Rows
}

package gamefile

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
)

// notation is how the boards of a file, or of one level, are written down.
type notation struct {
	// width is that of a flat board, or 0.
	width  int
	legend ownLegend
	// symbols has the user's legend over the file's.
	symbols grid.Legend
}

var widthKeys = []string{"width", "cols", "columns", "w"}

// notationAmong lays what some fields say over the file's notation.
func (r *Reader) notationAmong(among fields) (notation, *record.Error) {
	legend, fault := r.legendAmong(among)
	return notation{cmp.Or(among.count(widthKeys...), r.width), legend, r.b.Layout.Legend.Over(legend.Legend)}, fault
}

// ownLegend is what a file says about its symbols.
type ownLegend struct {
	grid.Legend
	// names has the entries that name no tile.
	names map[string]string
}

// legendAmong lays a "legend" over the file's. A game may have that key for its own ends, so only a name that we know
// counts, and a symbol that is left without one is reported where a board has it.
func (r *Reader) legendAmong(among fields) (ownLegend, *record.Error) {
	stated, ok := among.get("legend")
	if !ok {
		return r.legend, nil
	}
	own := ownLegend{names: map[string]string{}}
	entries := r.resolved(stated.Value)
	if err := own.UnmarshalJSON(entries.AppendJSON(nil)); errors.Is(err, grid.ErrTwoMeanings) {
		return r.legend, record.ErrorAt(r.line(stated.Value), "%s", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	maps.Copy(own.names, r.legend.names)
	for _, entry := range entries.Children {
		if !own.Has(entry.Key) {
			own.names[entry.Key] = entry.Text
		}
	}
	own.Legend = own.Over(r.legend.Legend)
	return own, nil
}

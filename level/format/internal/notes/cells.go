package notes

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/level/format/internal/draft"
)

const pairPattern = `(0|[1-9]\d{0,2})(, *| +|[:x])(0|[1-9]\d{0,2})`

// pairs matches "4,1", "4:1", "4 1; 5 1" and "[[4, 1], [5, 1]]".
var pairs = lazy.Regexp(`^[\[( ]*` + pairPattern + `([\])\[(,;| ]+` + pairPattern + `)*[\]); ]*$`)

// IsCells reports whether a text is only pairs of coordinates.
func IsCells(text string) bool {
	return strings.ContainsAny(text, ", :x") && pairs().MatchString(text)
}

// placesTiles reports whether a note may give tiles by their coordinates, as "Rocks: 4,1" and "doorX: 4" do.
func (n Note) placesTiles() bool {
	if !strings.ContainsAny(n.Value, digits) || n.IsRead() || slices.Contains(customaryKeys, standardKey(n.Key)) {
		return false
	}
	words := grid.Words(n.Key)
	if last := len(words) - 1; last > 0 && words[last] == "x" {
		return draft.MayNameTiles(strings.Join(words[:last], " "))
	}
	return IsCells(n.Value) && draft.MayNameTiles(n.Key)
}

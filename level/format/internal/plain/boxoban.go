package plain

import (
	"fmt"
	"strings"

	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
)

// What the loaders of Boxoban's own files expect.
const (
	boxobanSide   = 10
	boxobanCrates = 4
)

// WriteBoxoban numbers the levels from 0, and fills each out to a square with wall. Loaders take the rest of a header
// for a number, and every other line for a row, so there is no place for more.
func WriteBoxoban(pack *record.Pack, _ draft.Layout) (text string, warnings []string, err error) {
	var out strings.Builder
	for i, l := range pack.Levels {
		fmt.Fprintf(&out, "; %d\n%s\n\n", i, strings.Join(boxobanRows(l.Board()), "\n"))
	}
	warn := func(format string, isUnfit func(record.Level) bool) {
		count := 0
		for _, l := range pack.Levels {
			if isUnfit(l) {
				count++
			}
		}
		if count > 0 {
			warnings = append(warnings, fmt.Sprintf(format, count))
		}
	}
	warn("Boxoban loaders expect 10 by 10, and %d of the levels are larger",
		func(l record.Level) bool { return max(l.Board().Width(), l.Board().Height()) > boxobanSide })
	warn("Boxoban loaders expect 4 crates, and %d of the levels have another number",
		func(l record.Level) bool { return len(l.Board().Start().Crates()) != boxobanCrates })
	warn("Boxoban loaders know no * or +, and %d of the levels start with a goal covered",
		func(l record.Level) bool { return strings.ContainsAny(l.Board().String(), "*+") })
	ofPack := pack.Author + pack.Copyright + pack.Comment
	warn("boxoban has no place for an author or terms, and %d of the levels have them: pass those on with the file",
		func(l record.Level) bool { return l.Author+l.Copyright+l.Comment+ofPack != "" })
	return out.String(), warnings, nil
}

func boxobanRows(b *level.Board) []string {
	rows := make([]string, max(b.Height(), boxobanSide))
	for y := range rows {
		row := make([]tile.Tile, max(b.Width(), boxobanSide))
		for x := range row {
			c := level.Cell{X: x, Y: y}
			row[x] = b.Tile(c)
			if row[x] == tile.Floor && !b.Inside(c) {
				row[x] = tile.Wall
			}
		}
		rows[y] = string(row)
	}
	return rows
}

package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cratemill/level"
)

// writeText writes XSB or SOK.
func (layout Layout) writeText(out *strings.Builder, pack *Pack) error {
	pack = withSharedTerms(pack)
	var header noteLines
	header.add("Collection", pack.Title)
	header.add("Author", pack.Author)
	header = append(header, packNotes(pack)...)
	// To SOK, a lone line above a board is its title. So the first board gets a real one.
	needsTitle := len(header) == 1
	for _, line := range header {
		if pack.Format == XSB {
			out.WriteString("; ")
		}
		out.WriteString(line + "\n")
	}
	for i, l := range pack.Levels {
		rows, legend, err := layout.textRows(l.Board())
		if err != nil {
			return refuse(pack, i, err)
		}
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		if pack.Format == XSB {
			fmt.Fprintf(out, "; %d\n\n", i+1)
		} else if needsTitle {
			fmt.Fprintf(out, "Level %d\n\n", i+1)
		}
		notes := levelNotes(l, pack.Rules, legend)
		out.WriteString(strings.Join(append(rows, notes...), "\n") + "\n")
		needsTitle = len(notes) == 1
		// Other programs would reject moves made under other rules.
		if pack.Format == SOK && pack.Rules.Classic() && isMoves(l.Solution) {
			out.WriteString("\nSolution\n")
			for moves := range slices.Chunk([]byte(l.Solution), 70) {
				fmt.Fprintf(out, "%s\n", moves)
			}
			needsTitle = false
		}
	}
	return nil
}

// textSigns mean something else in plain text, so a level whose own legend has one is written in standard symbols.
const textSigns = "0123456789|;,-_`"

func (layout Layout) textRows(b *level.Board) (rows []string, legend string, err error) {
	tiles := b.Grid
	if !b.Classic() && strings.ContainsAny(b.String(), textSigns) {
		if tiles, err = level.NewGrid(b.Squares(), nil); err != nil {
			return nil, "", err
		}
	}
	s, err := layout.spell(&tiles)
	separator := ""
	if _, long := s.longSymbol(); long || layout.Cells {
		separator = ","
	}
	for _, symbols := range s.rows {
		rows = append(rows, cmp.Or(strings.TrimRight(strings.Join(symbols, separator), " "), "-")) // a blank line would end the board
	}
	entries, _ := s.legend.MarshalText() // which can't fail
	return rows, string(entries), err
}

// What the loaders of Boxoban's own files expect.
const (
	boxobanSide   = 10
	boxobanCrates = 4
)

// writeBoxoban numbers the levels from 0, and fills each out to a square with wall. Loaders take the rest of a header
// for a number, and every other line for a row, so there is no place for more.
func writeBoxoban(out *strings.Builder, pack *Pack) (warnings []string) {
	for i, l := range pack.Levels {
		fmt.Fprintf(out, "; %d\n%s\n\n", i, strings.Join(boxobanRows(l.Board()), "\n"))
	}
	warn := func(format string, unfit func(Level) bool) {
		count := 0
		for _, l := range pack.Levels {
			if inherit(&l, pack); unfit(l) {
				count++
			}
		}
		if count > 0 {
			warnings = append(warnings, fmt.Sprintf(format, count))
		}
	}
	warn("Boxoban loaders expect 10 by 10, and %d of the levels are larger (see generate --size)",
		func(l Level) bool { return max(l.Board().Width(), l.Board().Height()) > boxobanSide })
	warn("Boxoban loaders expect 4 crates, and %d of the levels have another number (see generate --crates)",
		func(l Level) bool { return len(l.Board().Start().Crates()) != boxobanCrates })
	warn("Boxoban loaders know no * or +, and %d of the levels start with a goal covered (see generate --clean-start)",
		func(l Level) bool { return strings.ContainsAny(l.Board().String(), "*+") })
	warn("boxoban has no place for an author or terms, and %d of the levels have them: pass those on with the file",
		func(l Level) bool { return l.Author+l.Copyright+l.Comment != "" })
	return warnings
}

func boxobanRows(b *level.Board) []string {
	rows := make([]string, max(b.Height(), boxobanSide))
	for y := range rows {
		row := make([]level.Tile, max(b.Width(), boxobanSide))
		for x := range row {
			c := level.Cell{X: x, Y: y}
			if row[x] = b.Tile(c); !b.Inside(c) && row[x] == level.Floor {
				row[x] = level.Wall
			}
		}
		rows[y] = string(row)
	}
	return rows
}

package gamefile

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/tree"
)

// likeness is how much a value looks like a board. How much it takes depends on where the value stands.
type likeness int

const (
	unlike likeness = iota
	// shaped is rows that aren't words.
	shaped
	// table is a few symbols, much repeated.
	table
	// room has walls.
	room
	// whole has pieces too, or is walled in and has symbols that we don't know.
	whole
)

func (r *Reader) likenessOf(v *tree.Value, n notation) likeness {
	rows, fault := r.rowsOf(v, n)
	if len(rows) == 0 {
		return unlike
	}
	c := rows.Census(n.symbols)
	isWide := rows[0].Width() > 2 || c.Players == 1 && rows[0].Cells == nil // and so no list of pairs
	isKnown := 4*c.Unknown <= c.Cells
	hasAllPieces := c.Players == 1 && c.Crates > 0 && (c.Goals > 0 && c.Unknown == 0 || !n.symbols.Empty())
	switch {
	case isKnown && c.WalledRows >= 2 && c.Players+c.Crates > 0:
		return whole
	case isKnown && hasAllPieces && (len(rows) > 1 || r.b.Layout.EdgeIsWall && c.Unknown == 0):
		return whole
	case c.Unknown == 0 && c.Players == 1 && c.WalledRows > 0 && fault != nil:
		return whole // and the game works out its other rows
	case c.Unknown > 0 && rows.IsWalledIn():
		return whole
	case c.WalledRows >= 2 && 2*c.Unknown <= c.Cells:
		return room
	case rows.IsTiling():
		return table
	case len(rows) > 1 && isWide && !areWords(rows):
		return shaped
	case len(rows) == 1 && (c.Players == 1 && 2*c.Unknown < c.Cells || len(rows[0].Cells) >= grid.LeastCells):
		return shaped
	}
	return unlike
}

// areWords reports whether some row is a sentence, or each has a word, as in a menu or a list of files.
func areWords(rows grid.Layer) bool {
	isSentence := func(row grid.Row) bool {
		return strings.Contains(row.Text, " ") && slices.ContainsFunc(strings.Fields(row.Text), grid.IsTileWord)
	}
	hasNoWord := func(row grid.Row) bool { return !grid.HasWord(row.Text) }
	return slices.ContainsFunc(rows, isSentence) || !slices.ContainsFunc(rows, hasNoWord)
}

// isPack reports whether a value is a string with a whole text in it: several boards, or notes around one.
func (r *Reader) isPack(v *tree.Value) bool {
	if v.Kind != tree.String || strings.Count(v.Text, "\n") < 3 {
		return false
	}
	isNote := func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.Contains(line, ";") || grid.HasWord(line)
	}
	if !slices.ContainsFunc(strings.Split(strings.TrimSpace(v.Text), "\n"), isNote) {
		return false
	}
	trial := r.b.Trial()
	if plain.Read(trial, v.Text, 1) != nil {
		return false
	}
	if !trial.HasValid() {
		return len(trial.Doubts) > 0 && r.likenessOf(v, r.notation) < whole
	}
	first := trial.Levels[0]
	return len(trial.Levels) > 1 || len(trial.Doubts) > 0 || first.Title != "" || first.Par != nil
}

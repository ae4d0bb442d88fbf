// Package table reads a spreadsheet that has a level in each row: its board in one column, and notes in the others.
// A spreadsheet with a tile in each cell is plain text.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/plain"
)

// Table is a CSV text whose first level has been found.
type Table struct {
	reader *csv.Reader
	// headings name the columns. Without a row of them, the columns go by their numbers, from 1.
	headings []string
	first    []string
}

// Find returns nil unless a text, whose lines end in "\n", is such a table.
func Find(layout draft.Layout, text string) *Table {
	const headSize = 64 << 10
	head := text[:min(len(text), headSize)]
	for _, d := range []dialect{{',', false}, {',', true}, {';', false}, {';', true}, {'\t', false}} {
		if strings.ContainsRune(head, d.separator) && d.find(layout, head) != nil {
			return d.find(layout, text)
		}
	}
	return nil
}

type dialect struct {
	separator    rune
	spaceFollows bool
}

// find reads as far as the first board, which must stand under a row of headings, or else beside a note.
func (d dialect) find(layout draft.Layout, text string) *Table {
	const mostRowsAbove = 20
	t := &Table{reader: csv.NewReader(strings.NewReader(text))}
	t.reader.Comma, t.reader.TrimLeadingSpace, t.reader.FieldsPerRecord = d.separator, d.spaceFollows, -1
	isBoard := func(cell string) bool { return isBoard(layout, cell) }
	for range mostRowsAbove {
		cells, err := t.reader.Read()
		if err != nil {
			return nil
		}
		if slices.ContainsFunc(cells, isBoard) {
			t.first = cells
			break
		}
		isHint := strings.HasPrefix(cells[0], "sep=")
		if len(filled(cells)) > 0 && !isHint && (hasKey(layout, cells) || !hasKey(layout, t.headings)) {
			t.headings = cells
		}
	}
	hasNote := len(slices.DeleteFunc(filled(t.first), isBoard)) > 0
	if t.first != nil && (len(filled(t.headings)) >= 2 || t.headings == nil && hasNote) {
		return t
	}
	return nil
}

// hasKey reports whether some cell is the key of a board or a par, which marks the row of headings among others.
func hasKey(layout draft.Layout, cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return layout.IsParKey(cell) || draft.IsAmong(cell, layout.BoardKeys())
	})
}

// HasPlainHeadings reports whether the table has headings that no source code would begin with.
func (t *Table) HasPlainHeadings() bool {
	return t.headings != nil && !strings.ContainsAny(strings.Join(t.headings, ""), `=:;[{"'`)
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
}

// rowsOf cuts a cell at line breaks, be they real or written as \n.
func rowsOf(cell string, line int) (rows grid.Layer) {
	if !strings.Contains(cell, "\n") {
		for text := range strings.SplitSeq(strings.TrimSuffix(cell, `\n`), `\n`) {
			rows = append(rows, grid.Row{Line: line, Text: grid.AsSeen(text)})
		}
		return rows
	}
	for text := range strings.Lines(strings.TrimRight(cell, "\n")) {
		if text != "\n" || rows != nil {
			rows = append(rows, grid.Row{Line: line, Text: grid.AsSeen(strings.TrimSuffix(text, "\n"))})
		}
		line++
	}
	return rows
}

// isBoard reports whether a cell has several rows, and either a player and a crate or a wall around them.
func isBoard(layout draft.Layout, cell string) bool {
	if len(cell) > grid.LongestBoard {
		return false
	}
	rows := rowsOf(strings.ReplaceAll(cell, "|", "\n"), 1).CutTo(layout.Width)
	if len(rows) < 2 {
		return false
	}
	c := rows.Census(layout.Legend)
	return c.Players > 0 && c.Crates > 0 && 2*c.Unknown < c.Cells || rows.SplitCells(layout.Legend, false).IsWalledIn()
}

// Read adds the table's levels.
func (t *Table) Read(b *draft.Builder) error {
	boardColumns, err := t.boardColumns(b.Layout)
	if err != nil {
		return err
	}
	cells := t.first
	for err == nil {
		if err := t.addRow(b, cells, boardColumns); err != nil {
			return err
		}
		cells, err = t.reader.Read()
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return record.ErrorAt(fault.StartLine, "not valid CSV: %v", fault.Err)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (t *Table) heading(column int) string {
	if column < len(t.headings) && strings.TrimSpace(t.headings[column]) != "" {
		return grid.AsSeen(strings.TrimSpace(t.headings[column]))
	}
	return strconv.Itoa(column + 1)
}

// boardColumns returns the column of each layer, lowest first.
func (t *Table) boardColumns(layout draft.Layout) (columns []int, err error) {
	if layout.BoardKey != "" {
		for _, key := range layout.BoardKeys() {
			for column := range t.first {
				if draft.Fits(t.heading(column), key) {
					columns = append(columns, column)
				}
			}
		}
		if columns != nil {
			return columns, nil
		}
	}
	for column, cell := range t.first {
		if isBoard(layout, cell) {
			columns = append(columns, column)
		}
	}
	if len(columns) > 1 {
		line, _ := t.reader.FieldPos(0)
		fault := record.ErrorAt(line, "both %.40q and %.40q hold a board", t.heading(columns[0]), t.heading(columns[1]))
		fault.Fixes = draft.Fix("BoardKey", "")
		return nil, fault
	}
	return columns, nil
}

func (t *Table) addRow(b *draft.Builder, cells []string, boardColumns []int) error {
	if len(filled(cells)) == 0 || slices.Equal(cells, t.headings) {
		return nil
	}
	line, _ := t.reader.FieldPos(0)
	lowest := boardColumns[0]
	if lowest >= len(cells) || strings.TrimSpace(cells[lowest]) == "" {
		b.Doubt(record.Unread, line, nil, "this row has no board under %.40q", t.heading(lowest))
		return nil
	}
	var about notes.Notes
	for column, cell := range cells {
		if slices.Contains(boardColumns, column) {
			continue
		}
		about = append(about, notes.Note{Key: t.heading(column), Value: strings.TrimSpace(cell), Line: line})
		if isBoard(b.Layout, cell) && b.Layout.BoardKey == "" {
			b.Doubt(record.Unread, line, draft.Fix("BoardKey", ""), "%.40q holds a board too", t.heading(column))
		}
	}
	l := about.Level(b, line)
	l.Own, l.Solution = about.Own(b.Layout), about.Solution()
	legend, fault := about.Legend()
	l.Err = fault

	g := plain.Grid(legend)
	for _, column := range boardColumns {
		if column >= len(cells) {
			continue
		}
		start, _ := t.reader.FieldPos(column)
		written := rowsOf(cells[column], start)
		rows, err := plain.Rows(b, &l, written[:min(len(written), level.MaxSide+1)], legend)
		if err != nil {
			return err
		}
		g.Layers, g.LayerKeys = append(g.Layers, rows), append(g.LayerKeys, t.heading(column))
	}
	return b.AddGrid(l, g)
}

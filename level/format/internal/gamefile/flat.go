package gamefile

import (
	"strconv"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// isFlat reports whether a list has all the cells of a board, and no rows.
func (r *Reader) isFlat(list *tree.Value, width int) bool {
	first, size := r.resolved(&list.Children[0]), len(list.Children)
	isLong := 1 < width && width < size || size >= grid.LeastCells
	return first.Kind != tree.List && isLong && r.hasOnlyCells(list)
}

func (r *Reader) rowsOfFlat(list *tree.Value, width int) (grid.Layer, *record.Error) {
	flat := grid.Layer{{Line: r.line(&list.Children[0]), Cells: r.cellsOf(list)}}
	if width == 0 {
		width = r.cellsToALine(list)
	}
	rows, fault := r.cutFlat(flat, width)
	if len(rows) == 1 && width != len(list.Children) && len(list.Children) <= level.MaxSide*level.MaxSide {
		return rows, needsWidth(flat, "")
	}
	for y := range rows {
		rows[y].Line = r.line(&list.Children[y*len(rows[0].Cells)])
	}
	return rows, fault
}

// cutFlat cuts a lone row to a width. If that doesn't divide it and another would make a room, it says so.
func (r *Reader) cutFlat(rows grid.Layer, width int) (grid.Layer, *record.Error) {
	if cut := rows.CutTo(width); len(cut) != 1 || rows[0].Width() < grid.LeastCells || grid.HasWord(rows[0].Text) {
		return cut, nil
	}
	likely := rows.LikelyWidth()
	if likely == 0 {
		return rows, nil
	}
	return rows.CutTo(likely), needsWidth(rows, strconv.Itoa(likely))
}

func needsWidth(flat grid.Layer, likely string) *record.Error {
	const cause = `the board is one list of %d cells, and needs a "width" that divides it`
	fault := record.ErrorAt(flat[0].Line, cause, flat[0].Width())
	fault.Fixes = draft.Fix("Width", likely)
	return fault
}

// cellsToALine returns the width of a flat list that source code writes out as a rectangle, or 0.
func (r *Reader) cellsToALine(list *tree.Value) int {
	size := len(list.Children)
	if !r.isSource() || size == 0 {
		return 0
	}
	lineOf := func(i int) int { return r.line(&list.Children[i]) }
	width := 1
	for width < size && lineOf(width) == lineOf(0) {
		width++
	}
	if width < 3 || size%width != 0 || size < 3*width {
		return 0
	}
	for first := width; first < size; first += width {
		if lineOf(first) == lineOf(first-1) || lineOf(first) != lineOf(first+width-1) {
			return 0
		}
	}
	return width
}

package gamefile

import (
	"strings"

	"cratemill/internal/grid"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// cellsIn reads one cell or a list of them. Given a width, a cell may be its index in a flat board.
func cellsIn(v *tree.Value, width int) (cells []level.Cell, order grid.Order, ok bool) {
	if cell, order, ok := cellIn(v); ok && (width == 0 || v.Kind != tree.List) {
		return []level.Cell{cell}, order, true
	}
	members := v.Children
	if v.Kind != tree.List {
		members = []tree.Value{*v}
	}
	for i := range members {
		var cell level.Cell
		cell, order, ok = cellIn(&members[i])
		if index, isIndex := members[i].Whole(); isIndex && width > 0 {
			cell, order, ok = level.Cell{X: index}, grid.Indexes, true
		}
		if !ok {
			return nil, order, false
		}
		cells = append(cells, cell)
	}
	return cells, order, true
}

var positionKeys = strings.Fields("position pos coords coord coordinates location cell id")

// cellIn reads {"x": 1, "y": 2}, {"row": 2, "col": 1}, [1, 2] or "1,2".
func cellIn(v *tree.Value) (level.Cell, grid.Order, bool) {
	const mostKeys = 30
	switch {
	case v.Kind == tree.String:
		x, y, _ := strings.Cut(v.Text, ",")
		return cellAt(strings.TrimSpace(x), strings.TrimSpace(y), grid.Pairs)
	case v.Kind == tree.List && len(v.Children) == 2:
		return cellAt(v.Children[0].Text, v.Children[1].Text, grid.Pairs)
	case v.Kind != tree.Object || len(v.Children) > mostKeys:
		return level.Cell{}, 0, false
	}
	parts := fieldsOf(v)
	if inner, ok := parts.get(positionKeys...); ok && len(inner.Children) > 0 {
		return cellIn(inner.Value)
	}
	for _, f := range parts {
		name, cell, order, ok := cellBeside(f, parts)
		if ok && (name == "" || draft.IsAmong(name, []string{"pos", "position", "grid", "tile"})) {
			return cell, order, true
		}
	}
	return level.Cell{}, 0, false
}

// rowWords has the word for the row that goes with each word for the column.
var rowWords = map[string]string{"x": "y", "col": "row", "column": "row", "c": "r"}

// cellBeside reads a cell from a field for its column and another for its row: x and y, or playerCol and playerRow.
// The name is what their keys have in common.
func cellBeside(column field, among fields) (name string, cell level.Cell, order grid.Order, ok bool) {
	if !column.IsScalar() || column.key == "" || !strings.ContainsAny(column.key[len(column.key)-1:], "xXlLnNcC") {
		return "", cell, 0, false
	}
	words := grid.Words(column.key)
	if rest, isJoined := strings.CutSuffix(column.key, "x"); isJoined && len(words) == 1 {
		words = append(grid.Words(rest), "x") // playerx
	}
	if len(words) == 0 || rowWords[words[len(words)-1]] == "" {
		return "", cell, 0, false
	}
	name, axis := strings.Join(words[:len(words)-1], "_"), words[len(words)-1]
	if axis != "x" {
		order = grid.Named
	}
	cell, order, ok = cellAt(column.Text, among.text(strings.TrimPrefix(name+"_"+rowWords[axis], "_")), order)
	return name, cell, order, ok
}

func cellAt(first, second string, order grid.Order) (level.Cell, grid.Order, bool) {
	x, okX := tree.WholeNumber(first)
	y, okY := tree.WholeNumber(second)
	return level.Cell{X: x, Y: y}, order, okX && okY
}

// maskIn reads a grid of 0 and 1, or of false and true, as the cells that are set, and its size.
func maskIn(rows grid.Layer) (cells []level.Cell, size level.Cell, ok bool) {
	if len(rows) < 2 || rows[0].Width() < 3 {
		return nil, size, false
	}
	for y, row := range rows.Cells() {
		size = level.Cell{X: max(size.X, len(row)), Y: y + 1}
		for x, symbol := range row {
			switch symbol {
			case "1", "true", "True":
				cells = append(cells, level.Cell{X: x, Y: y})
			case "0", "false", "False":
			default:
				return nil, size, false
			}
		}
	}
	return cells, size, size.Y > 0
}

package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// writeJSON writes the slim list that a game loads, one row a line.
func (layout Layout) writeJSON(out *strings.Builder, pack *Pack) error {
	keys := levelKeys{cmp.Or(layout.TitleKey, "title"), cmp.Or(layout.BoardKey, "rows"), cmp.Or(layout.ParKey, "par")}
	all := slices.Sorted(slices.Values([]string{"id", "author", keys.title, keys.board, keys.par}))
	if len(slices.Compact(all)) < len(all) {
		return fmt.Errorf("the keys %q, %q and %q must differ from each other, and from id and author", keys.title, keys.board, keys.par)
	}
	objects := make([]string, len(pack.Levels))
	for i, l := range pack.Levels {
		rows, err := layout.spell(l.Board)
		if err != nil {
			return err
		}
		l.Author = cmp.Or(l.Author, pack.Author)
		objects[i] = keys.object(l, rows)
	}
	text := block("[", objects, "]")
	if layout.LevelsKey != "" {
		text = block("{", []string{jsonString(layout.LevelsKey) + ": " + text}, "}")
	}
	if pack.Format == JS {
		text = "export const levels = " + text + ";\n\nexport default levels;"
	}
	out.WriteString(text + "\n")
	return nil
}

type levelKeys struct{ title, board, par string }

func (keys levelKeys) object(l Level, rows []string) string {
	var members []string
	for _, text := range [...][2]string{{"id", l.ID}, {keys.title, l.Title}, {"author", l.Author}} {
		if text[1] != "" {
			members = append(members, jsonString(text[0])+": "+jsonString(text[1]))
		}
	}
	members = append(members, jsonString(keys.board)+": "+block("[", rows, "]"))
	if l.Par != nil {
		members = append(members, jsonString(keys.par)+": "+strconv.Itoa(*l.Par))
	}
	return block("{", members, "}")
}

// block puts each item on a line of its own, indented.
func block(open string, items []string, end string) string {
	return open + strings.ReplaceAll("\n"+strings.Join(items, ",\n"), "\n", "\n  ") + "\n" + end
}

// spell returns each row as JSON. With a legend or with cells the rows are all of one length, as games expect.
func (layout Layout) spell(b *level.Board) ([]string, error) {
	rows := b.Rows()
	for y, row := range rows {
		if layout.Legend.isXSB() && !layout.Cells {
			rows[y] = jsonString(row)
			continue
		}
		symbols := make([]string, b.Width())
		for x := range symbols {
			var err error
			if symbols[x], err = layout.cell(b.Tile(level.Cell{X: x, Y: y})); err != nil {
				return nil, err
			}
		}
		if layout.Cells {
			rows[y] = "[" + strings.Join(symbols, ", ") + "]"
		} else {
			rows[y] = jsonString(strings.Join(symbols, ""))
		}
	}
	return rows, nil
}

func (layout Layout) cell(tile level.Tile) (string, error) {
	symbol, err := layout.Legend.symbol(tile)
	number, notNumber := strconv.Atoi(symbol)
	switch {
	case err != nil:
		return "", err
	case !layout.Cells && utf8.RuneCountInString(symbol) > 1:
		return "", fmt.Errorf("the symbol %q is more than one character, so it needs --cells", symbol)
	case !layout.Cells || notNumber == nil && strconv.Itoa(number) == symbol:
		return symbol, nil
	}
	return jsonString(symbol), nil
}

// jsonString quotes text so that it is safe inside a <script> element and on a terminal too.
func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	var safe strings.Builder
	for _, char := range string(quoted) {
		if isControl(char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

package format

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
)

// What stands around the JSON in a JavaScript module.
const (
	moduleStart = "export const levels = "
	moduleEnd   = ";\n\nexport default levels;"
)

// writeJSON writes the slim list that a game loads, one row a line.
func (layout Layout) writeJSON(out *strings.Builder, pack *Pack) (err error) {
	objects := make([]string, len(pack.Levels))
	for i, l := range pack.Levels {
		inherit(&l, pack)
		if objects[i], err = layout.levelObject(l); err != nil {
			return refuse(pack, i, err)
		}
	}
	text := block("[", objects, "]")
	if layout.LevelsKey != "" {
		text = block("{", []string{jsonString(layout.LevelsKey) + ": " + text}, "}")
	}
	if pack.Format == JS {
		text = moduleStart + text + moduleEnd
	}
	out.WriteString(text + "\n")
	return nil
}

// writtenKeys returns the keys that the layout may rename.
func (layout Layout) writtenKeys() (title string, layers []string, par string) {
	return cmp.Or(layout.TitleKey, "title"), strings.Split(cmp.Or(layout.BoardKey, "rows"), ","), cmp.Or(layout.ParKey, "par")
}

func (layout Layout) levelObject(l Level) (string, error) {
	titleKey, layerKeys, parKey := layout.writtenKeys()
	layers, legend, err := layout.jsonLayers(l.Board(), len(layerKeys))
	if err != nil {
		return "", err
	}
	// A key is in use even when it has no value, if its absence says something: a bound must never stand where a par does.
	var keys, members []string
	add := func(key, value string, inUse bool) {
		if value != "" {
			members = append(members, jsonString(key)+": "+value)
		}
		if value != "" || inUse {
			keys = append(keys, key)
		}
	}
	add("id", textIfAny(l.ID), true)
	add(titleKey, textIfAny(l.Title), true)
	add("author", textIfAny(l.Author), true)
	add("copyright", textIfAny(l.Copyright), false)
	add("comment", textIfAny(l.Comment), false)
	add("world", numberIfAny(l.World), false)
	for i, key := range layerKeys {
		add(key, layers[i], true)
	}
	add("legend", legend, false)
	if l.Par != nil {
		add(parKey, strconv.Itoa(*l.Par), true)
	} else {
		add(parKey, "", true)
		add("best", numberIfAny(l.Best), false)
		add("atLeast", numberIfAny(l.AtLeast), false)
	}
	if layout.Solutions {
		add("solution", textIfAny(l.Solution), true)
	}
	for i, key := range keys {
		if slices.Contains(keys[:i], key) {
			return "", fmt.Errorf("the key %q would stand for two things: the keys %q, %q and %q must differ from each other, "+
				"and from the level's other keys", key, titleKey, strings.Join(layerKeys, ","), parKey)
		}
	}
	return block("{", members, "}"), nil
}

func textIfAny(text string) string {
	if text == "" {
		return ""
	}
	return jsonString(text)
}

func numberIfAny(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// block puts each item on a line of its own, indented.
func block(open string, items []string, end string) string {
	return open + strings.ReplaceAll("\n"+strings.Join(items, ",\n"), "\n", "\n  ") + "\n" + end
}

// jsonLayers returns a board as so many layers, and its legend if it has special tiles.
func (layout Layout) jsonLayers(b *level.Board, count int) (layers []string, legend string, err error) {
	s, err := layout.spellLayers(&b.Grid, count)
	if symbol, long := s.longSymbol(); long && !layout.Cells {
		err = fmt.Errorf("the symbol %q is more than one character, so it needs --cells", symbol)
	}
	if err != nil {
		return nil, "", err
	}
	rows := make([]string, len(s.rows))
	for y, symbols := range s.rows {
		if rows[y] = jsonString(strings.Join(symbols, "")); layout.Cells {
			rows[y] = jsonCells(symbols)
		}
	}
	if !b.Classic() {
		var entries []string
		for _, symbol := range s.legend.order {
			entries = append(entries, jsonString(symbol)+": "+jsonString(s.legend.squares[symbol].String()))
		}
		legend = "{" + strings.Join(entries, ", ") + "}"
	}
	for layer := range slices.Chunk(rows, b.Height()) {
		layers = append(layers, block("[", layer, "]"))
	}
	return layers, legend, nil
}

// jsonCells leaves numbers unquoted.
func jsonCells(symbols []string) string {
	cells := slices.Clone(symbols)
	for x, symbol := range symbols {
		if number, err := strconv.Atoi(symbol); err != nil || strconv.Itoa(number) != symbol {
			cells[x] = jsonString(symbol)
		}
	}
	return "[" + strings.Join(cells, ", ") + "]"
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

// Package gamejson writes the slim list of levels that a game loads, as JSON or as a JavaScript module.
package gamejson

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/spell"
)

// Write writes JSON, with one row of a board to a line.
func Write(pack *record.Pack, layout draft.Layout) (text string, warnings []string, err error) {
	objects := make([]string, len(pack.Levels))
	for i, l := range pack.Levels {
		o, err := levelObject(pack, pack.WithCredits(l), layout)
		if err != nil {
			return "", nil, err
		}
		objects[i] = o.String()
	}
	list := block("[", objects, "]")
	if layout.LevelsKey == "" {
		return list + "\n", nil, nil
	}
	var top object
	top.set(layout.LevelsKey, list)
	return top.String() + "\n", nil, nil
}

// WriteModule writes a JavaScript module that exports what [Write] writes.
func WriteModule(pack *record.Pack, layout draft.Layout) (text string, warnings []string, err error) {
	text, warnings, err = Write(pack, layout)
	return "export const levels = " + strings.TrimSpace(text) + ";\n\nexport default levels;\n", warnings, err
}

// Check returns an error if the layout has no way to write a level's board.
func Check(l record.Level, layout draft.Layout) error {
	if layout.Legend.Empty() && len(layerKeys(layout)) == 1 {
		return nil
	}
	_, _, err := layersOf(l, len(layerKeys(layout)), layout)
	return err
}

func layerKeys(layout draft.Layout) []string {
	return strings.Split(cmp.Or(layout.BoardKey, "rows"), ",")
}

func levelObject(pack *record.Pack, l record.Level, layout draft.Layout) (o object, err error) {
	boardKeys := layerKeys(layout)
	layers, legend, err := layersOf(l, len(boardKeys), layout)
	if err != nil {
		return o, err
	}
	// These keys are reserved even where they have no value, so that a bound never stands where a par would.
	reserve := func(key, value string) {
		if !o.set(key, value) && err == nil {
			err = fmt.Errorf("the key %q would stand for two things: the keys of the title, the board and the par "+
				"must differ from each other, and from the level's other keys", key)
		}
	}
	add := func(key, value string) {
		if value != "" {
			reserve(key, value)
		}
	}
	reserve("id", textIfAny(l.ID))
	reserve(layout.TitleKeys()[0], textIfAny(l.Title))
	reserve("author", textIfAny(l.Author))
	add("copyright", textIfAny(l.Copyright))
	add("comment", textIfAny(l.Comment))
	add("world", numberIfAny(l.World))
	add("worldName", textIfAny(pack.WorldName(l.World)))
	for i, key := range boardKeys {
		reserve(key, layers[i])
	}
	add("legend", legend)
	if l.Par != nil {
		reserve(layout.ParKeys()[0], strconv.Itoa(*l.Par))
	} else {
		reserve(layout.ParKeys()[0], "")
		add("best", numberIfAny(l.Best))
		add("atLeast", numberIfAny(l.AtLeast))
	}
	if layout.Solutions {
		reserve("solution", textIfAny(l.Solution))
	}
	o.addOwn(l.Own)
	return o, err
}

func textIfAny(text string) string {
	if text == "" {
		return ""
	}
	return quote(text)
}

func numberIfAny(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// layersOf returns a level's board as so many layers, and its legend if it has symbols of its own.
func layersOf(l record.Level, count int, layout draft.Layout) (layers []string, legend string, err error) {
	board := l.Board()
	_, isBareBoard := l.Puzzle.(*level.Board)
	switch {
	case !isBareBoard && count == 1 && layout.Legend.Empty():
		layers, legend = inOwnSymbols(l, layout)
		return layers, legend, nil
	case board == nil:
		return nil, "", fmt.Errorf("the game %q has its own symbols, so its rows can't have another legend or layers",
			l.Puzzle.Game().Name())
	}
	s, err := spell.Layers(&board.Grid, count, layout)
	if err != nil {
		return nil, "", err
	}
	if symbol, long := s.LongSymbol(); long && !layout.Cells {
		return nil, "", fmt.Errorf("the symbol %q is more than one character, so rows must be written as cells", symbol)
	}
	var entries []string
	if !board.Classic() {
		for _, symbol := range s.Legend.Symbols() {
			square, _ := s.Legend.Own(symbol)
			entries = append(entries, quote(symbol)+": "+quote(square.String()))
		}
	}
	for rows := range slices.Chunk(s.Rows, board.Height()) {
		layers = append(layers, rowList(rows, layout))
	}
	return layers, inline(entries), nil
}

// inOwnSymbols is for a game with rules of its own, which also give its symbols their meaning.
func inOwnSymbols(l record.Level, layout draft.Layout) (layers []string, legend string) {
	drawing := l.Puzzle.Drawing()
	var rows [][]string
	for _, row := range drawing.Rows {
		rows = append(rows, strings.Split(row, ""))
	}
	var entries []string
	for _, symbol := range slices.Sorted(maps.Keys(drawing.Legend)) {
		entries = append(entries, quote(symbol)+": "+quote(drawing.Legend[symbol]))
	}
	return []string{rowList(rows, layout)}, inline(entries)
}

func inline(members []string) string {
	if members == nil {
		return ""
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func rowList(rows [][]string, layout draft.Layout) string {
	items := make([]string, len(rows))
	for y, symbols := range rows {
		if layout.Cells {
			items[y] = cellList(symbols)
		} else {
			items[y] = quote(strings.Join(symbols, ""))
		}
	}
	return block("[", items, "]")
}

// cellList leaves numbers unquoted.
func cellList(symbols []string) string {
	cells := slices.Clone(symbols)
	for x, symbol := range symbols {
		if number, err := strconv.Atoi(symbol); err != nil || strconv.Itoa(number) != symbol {
			cells[x] = quote(symbol)
		}
	}
	return "[" + strings.Join(cells, ", ") + "]"
}

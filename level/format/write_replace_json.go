package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
)

// JSON has no comments, and so no place for a seal. An export in it is ours while it says nothing that the collection doesn't.

type exportedLevel map[string]json.RawMessage

func (e exportedLevel) text(key string) (text string) {
	_ = json.Unmarshal(e[key], &text) // what isn't text is none
	return text
}

var generatedID = pattern(`^[a-z][a-z0-9]{9}$`)

// isOwnJSON reports whether JSON, or the module around it, holds nothing but what export writes, whatever its spacing.
func (layout Layout) isOwnJSON(text []byte, source []Level) bool {
	exported, ok := exportedLevels(text)
	if !ok {
		return false
	}
	byID := make(map[string]*Level, len(source))
	for i := range source {
		byID[source[i].ID] = &source[i]
	}
	isOfSource := slices.ContainsFunc(exported, func(e exportedLevel) bool { return byID[e.text("id")] != nil })
	ids, credits := map[string]bool{}, map[string]bool{}
	for _, e := range exported {
		id := e.text("id")
		l := byID[id]
		if !isOfSource && generatedID().MatchString(id) {
			l = &Level{} // from another collection
		}
		if ids[id] || l == nil || !layout.addsNothing(e, l) {
			return false
		}
		if ids[id] = true; l.Author == "" {
			credits[e.text("author")] = true
		}
	}
	return len(credits) <= 1 // which --author gives all alike
}

func exportedLevels(text []byte) (exported []exportedLevel, ok bool) {
	if inner, ok := bytes.CutPrefix(text, []byte(moduleStart)); ok {
		text = bytes.TrimSuffix(inner, []byte(moduleEnd))
	}
	var wrapper map[string]json.RawMessage
	if json.Unmarshal(text, &wrapper) == nil && len(wrapper) <= 1 {
		text = []byte("[]")
		for _, only := range wrapper {
			text = only
		}
	}
	err := json.Unmarshal(text, &exported)
	return exported, err == nil
}

// addsNothing lets the figures differ, since those are worked out anew. The earlier export may have had other keys for
// the title and the par, so any key will do whose value the collection has.
func (layout Layout) addsNothing(e exportedLevel, l *Level) bool {
	titleKey, _, parKey := layout.writtenKeys()
	var layers []json.RawMessage
	for _, key := range slices.Sorted(maps.Keys(e)) {
		value, text := string(e[key]), e.text(key)
		var known bool
		switch {
		case value[0] == '[':
			layers, known = append(layers, e[key]), true
		case slices.Contains([]string{"world", "best", "atLeast", "par", parKey}, key):
			known = isDigitString(value)
		case key == "id", key == "legend" && value[0] == '{':
			known = true
		case key == "solution":
			known = text != "" && madeOf(text, "lurdLURD") || text == l.Solution
		case key == "author":
			known = text != "" && (l.Author == "" || text == l.Author)
		case key == "copyright":
			known = text != "" && text == l.Copyright
		case key == "comment":
			known = text != "" && strings.Contains(l.Comment, text)
		default:
			known = text != "" && text == l.Title || key != titleKey && l.Par != nil && value == strconv.Itoa(*l.Par)
		}
		if !known {
			return false
		}
	}
	cells, ok := stackedCells(layers)
	return ok && (l.ID == "" || slices.ContainsFunc(boardsEver(l), func(b *level.Board) bool { return layout.spells(cells, b) }))
}

// stackedCells joins the symbols that the layers have for each cell.
func stackedCells(layers []json.RawMessage) (cells map[level.Cell]string, ok bool) {
	cells = map[level.Cell]string{}
	for _, text := range layers {
		var rows []any
		if json.Unmarshal(text, &rows) != nil || len(rows) == 0 {
			return nil, false
		}
		for y, row := range rows {
			symbols, isList := row.([]any)
			if text, isText := row.(string); isText {
				for _, symbol := range characters(text) {
					symbols = append(symbols, symbol)
				}
			} else if !isList {
				return nil, false
			}
			for x, symbol := range symbols {
				cells[level.Cell{X: x, Y: y}] += fmt.Sprintln(symbol)
			}
		}
	}
	return cells, len(cells) > 0
}

// boardsEver returns a level's board, and those that it had before it was edited in the collection.
func boardsEver(l *Level) (boards []*level.Board) {
	if l.Board != nil {
		boards = append(boards, l.Board)
	}
	var past struct {
		Earlier        [][]string
		EarlierLegends []level.Legend
	}
	_ = json.Unmarshal(l.Object, &past) // a level with no object has no past
	for i, rows := range past.Earlier {
		legend := l.Legend
		if i < len(past.EarlierLegends) {
			legend = past.EarlierLegends[i]
		}
		if board, err := (level.Rules{SpareCrates: true}).Parse(rows, legend); err == nil {
			boards = append(boards, board)
		}
	}
	return boards
}

// spells reports whether some legend makes a board of the cells, since the earlier export may have had any. Where the
// layout's own knows every symbol, only that and XSB count.
func (layout Layout) spells(cells map[level.Cell]string, b *level.Board) bool {
	squares, symbols := map[string]level.Square{}, map[level.Square]string{}
	for c, symbol := range cells {
		if !b.Contains(c) {
			return false
		}
		square := b.Square(c)
		if other, taken := squares[symbol]; taken && other != square || symbols[square] != "" && symbols[square] != symbol {
			return false
		}
		squares[symbol], symbols[square] = square, symbol
	}
	allKnown, allAgree, allXSB := true, true, true
	for symbol, square := range squares {
		symbol = strings.TrimSuffix(symbol, "\n")
		meant, known := layout.Legend.square(symbol)
		allKnown, allAgree, allXSB = allKnown && known, allAgree && meant == square, allXSB && symbol == string(rune(square.Tile()))
	}
	return (!allKnown || allAgree || allXSB) && !slices.ContainsFunc(b.Find(func(t level.Tile) bool { return t != level.Floor }), func(c level.Cell) bool { return cells[c] == "" })
}

package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cratemill/level"
)

// JSON has no comments, and so no place for a seal. An export in it is ours unless it says something that the collection
// can't have said, now or before it was changed.

type exportedLevel map[string]json.RawMessage

func (e exportedLevel) text(key string) (text string) {
	_ = json.Unmarshal(e[key], &text) // what isn't text is none
	return text
}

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
	asGenerated := sync.OnceValue(func() map[string]bool { return layout.idsOfUneditedLevels(text) })
	ids, credits := map[string]bool{}, map[string]bool{}
	for _, e := range exported {
		id := e.text("id")
		l := byID[id]
		cells, isBoard := stackedCells(e.layers())
		if ids[id] || !isBoard || !layout.addsNoDetail(e, l) {
			return false
		}
		switch ids[id] = true; {
		case l != nil && l.Board() != nil && layout.spells(cells, l.Board()), l != nil && wasRedrawn(*l):
		case !isOfSource && generatedID().MatchString(id): // from another collection, in any legend
		case !asGenerated()[id]:
			return false
		}
		if l != nil && l.Author == "" {
			credits[e.text("author")] = true
		}
	}
	return len(credits) <= 1 // which --author gives all alike
}

func (layout Layout) idsOfUneditedLevels(text []byte) map[string]bool {
	ids := map[string]bool{}
	layout.SpareCrates = true
	if pack, err := layout.Read(bytes.NewReader(text)); err == nil {
		for _, l := range pack.Levels {
			ids[l.ID] = l.Board() != nil && idOf(l.Board()) == l.ID
		}
	}
	return ids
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

// addsNoDetail lets the figures differ, since those are worked out anew, and any text that the collection's level has
// too, since it may have been reworded there. That level is nil if it is gone. The earlier export may have had other
// keys for the title and the par, so any key will do whose value the collection has.
func (layout Layout) addsNoDetail(e exportedLevel, l *Level) bool {
	titleKey, _, parKey := layout.writtenKeys()
	for key, raw := range e {
		value, text := string(raw), e.text(key)
		var known bool
		switch {
		case key == "id", value[0] == '[', key == "legend" && value[0] == '{':
			known = true
		case slices.Contains([]string{"world", "best", "atLeast", "par", parKey}, key):
			known = isDigitString(value)
		case key == "solution":
			known = text != "" && madeOf(text, "lurdLURD")
		case key == "author":
			known = text != ""
		case key == "title", key == titleKey:
			known = text != "" && (l == nil || l.Title != "")
		case key == "copyright":
			known = text != "" && (l == nil || l.Copyright != "")
		case key == "comment":
			known = text != "" && (l == nil || l.Comment != "")
		case l != nil:
			known = text != "" && text == l.Title || l.Par != nil && value == strconv.Itoa(*l.Par)
		}
		if !known {
			return false
		}
	}
	return true
}

func (e exportedLevel) layers() (layers []json.RawMessage) {
	for _, key := range slices.Sorted(maps.Keys(e)) {
		if e[key][0] == '[' {
			layers = append(layers, e[key])
		}
	}
	return layers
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

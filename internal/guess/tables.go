package guess

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/level"
)

// table is what one passage of a game's code says about its symbols: a run of constants, an enum, or a comment.
// A lone `player = 0` is more likely a variable, so a table names several tiles.
type table struct {
	tiles map[string]level.Tile
	// isHint is set for the branches of a switch, whose words only suggest a meaning.
	isHint bool
}

const symbolPattern = `(?:'([^'\\]|\d\d)'|"([^"\\]|\d\d)"|(-?\d\d?\b|[^\s'",;()\[\]{}]))`

// The patterns have a group called name, and the other groups for the symbol.
var (
	// constant matches `WALL = 1`, `wall: "w"`, `WALL: u8 = 1` and `#define WALL 1`.
	constant = lazy.Regexp(`\b(?P<name>[A-Za-z][A-Za-z_]{2,30})['"\]]?(?:(?: *: *\w+)? *:?=>?| *:|[ \t]) *` +
		symbolPattern + `(?:[ \t]*(?:[,;})\r\n]|//|/\*|--|#|$))`)
	// meaning matches `1: "wall"`, and remarks such as `2 = player start` and `# wall, @ player`.
	meaning = lazy.Regexp(`(?m)(?:^|[,;{(:，]|//|--|[#*] )[ \t]*\[?` + symbolPattern +
		`\]?(?: *(?:=>?|:|：|-+>?) *| +(?:is )?)['"]?` +
		`(?P<name>[A-Za-z][A-Za-z_ ]{2,24}(?:[.:]+[A-Za-z_]+){0,3}|\p{Han}{1,6})`)
	// branch matches `case 'b': crates.add(` up to the next test of a symbol.
	branch = lazy.Regexp(`(?:case |===? ?)` + symbolPattern +
		`(?:\)|:| then| \{)[\s{:]*(?P<name>(?:[^=:\n]|= |::){3,60})`)
	arm    = lazy.Regexp(symbolPattern + ` *=> *[\s{]*(?P<name>[^\n,]{3,60})`)
	enum   = lazy.Regexp(`\benum\b[\w\s:]{0,60}\{([^{}]+)\}|\bconst \(\s*(\w+[ \w]*= iota[^()]+)\)`)
	remark = lazy.Regexp(`//.*|/\*.*\*/|#.*`)
)

// tablesIn returns the tables near the start of some texts.
func tablesIn(texts [][]byte) (tables []table) {
	const mostRead, mostOfEach = 2 << 20, 128 << 10
	room := mostRead
	for _, whole := range texts {
		if bytes.IndexByte(whole, 0) >= 0 {
			continue // it is no text
		}
		text := nearTileWords(string(whole[:min(len(whole), room, mostOfEach)]))
		room -= len(text)
		tables = slices.Concat(tables, enumsIn(text),
			passages(text, constant(), false), passages(text, meaning(), false),
			passages(text, branch(), true), passages(text, arm(), true))
	}
	return slices.DeleteFunc(tables, func(t table) bool { return t.kinds() < 2 })
}

// nearTileWords empties the lines of a text that are far from any word for a tile, which saves the patterns most of
// their work. The lines of an enum stay.
func nearTileWords(text string) string {
	const longestLine, near = 2000, 2
	lines := strings.Split(text, "\n")
	keep, inEnum := make([]bool, len(lines)+near), false
	for i, line := range lines {
		inEnum = inEnum || strings.Contains(line, "enum") || strings.Contains(line, "const (")
		keep[i] = keep[i] || inEnum
		inEnum = inEnum && !strings.Contains(line, "}") && line != ")"
		if len(line) <= longestLine && tileNamed(line, true) != 0 {
			for other := max(i-near, 0); other <= i; other++ {
				keep[other] = true
			}
		}
	}
	for i := range lines {
		if !keep[i] || len(lines[i]) > longestLine {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

// passages makes a table of each run of matches that lie close together.
func passages(text string, pattern *regexp.Regexp, isHint bool) (tables []table) {
	mostApart := 3 // lines
	if isHint {
		mostApart = 10
	}
	nameGroup, last := pattern.SubexpIndex("name"), 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		var symbol, name string
		for group := 1; 2*group < len(match); group++ {
			switch start, end := match[2*group], match[2*group+1]; {
			case group == nameGroup:
				name = text[start:end]
			case start >= 0:
				symbol = text[start:end]
			}
		}
		if tables == nil || strings.Count(text[last:match[0]], "\n") > mostApart {
			tables = append(tables, table{tiles: map[string]level.Tile{}, isHint: isHint})
		}
		if tables[len(tables)-1].add(symbol, name) {
			last = match[1]
		}
	}
	return tables
}

func enumsIn(text string) (tables []table) {
	for _, match := range enum().FindAllStringSubmatch(text, -1) {
		t, number := table{tiles: map[string]level.Tile{}}, 0
		members := remark().ReplaceAllString(match[1]+match[2], "")
		for member := range strings.FieldsFuncSeq(members, func(char rune) bool { return char == ',' || char == '\n' }) {
			name, value, hasValue := strings.Cut(member, "=")
			given, err := strconv.Atoi(strings.TrimSpace(value))
			if hasValue && err != nil && strings.TrimSpace(value) != "iota" {
				break // the rest are not known to be numbered in order
			}
			if hasValue {
				number = given
			}
			if words := strings.Fields(name); len(words) > 0 {
				t.add(strconv.Itoa(number), words[0])
				number++
			}
		}
		tables = append(tables, t)
	}
	return tables
}

// add reports whether the name is about a tile. A symbol that gets two is left with none.
func (t table) add(symbol, name string) bool {
	tile := tileNamed(name, t.isHint)
	if tile == 0 {
		return false
	}
	if earlier, twice := t.tiles[symbol]; twice && earlier != tile {
		tile = unsure
	}
	t.tiles[symbol] = tile
	return true
}

// kinds counts the tiles of XSB that the table names.
func (t table) kinds() int {
	kinds := map[level.Tile]bool{}
	for _, tile := range t.tiles {
		if tile != other && tile != unsure {
			kinds[tile] = true
		}
	}
	return len(kinds)
}

// of returns the part of the table that is about the symbols of some boards.
func (t table) of(boards []board) table {
	tiles := map[string]level.Tile{}
	for _, b := range boards {
		for symbol := range b.count {
			if tile, ok := t.tiles[b.bare(symbol)]; ok {
				tiles[symbol] = tile
			}
		}
	}
	return table{tiles, t.isHint || table{tiles: tiles}.kinds() < 3 && t.kinds() < 4}
}

// describes reports whether a board has the table's player once, and its crate.
func (t table) describes(b board) bool {
	players, crates, _ := b.pieces(t.roles())
	return players == 1 && crates > 0
}

// roles returns the meanings that the table is sure of.
func (t table) roles() roles {
	r := roles{}
	for symbol, tile := range t.tiles {
		if tile != other && tile != unsure {
			r[symbol] = tile.Square()
		}
	}
	return r
}

// ownNames returns what the boards call their own symbols: by the symbol itself, as "wall", or by its layer's name.
func ownNames(boards []board) table {
	t := table{tiles: map[string]level.Tile{}}
	for _, b := range boards {
		for symbol := range b.count {
			if len(b.bare(symbol)) > 2 {
				t.add(symbol, b.bare(symbol))
			}
			if name := b.Names[symbol]; tileNamed(name, false) != level.Floor { // a layer of floor may have goals too
				t.add(symbol, name)
			}
		}
		for i, key := range b.LayerKeys {
			counts, _ := grid.Tally(b.stack[i])
			symbols := byCount(counts)
			if i > 0 && len(symbols) > 0 {
				t.add(symbols[0], "floor")
			}
			if i > 0 && len(symbols) == 2 && tileNamed(key, false) != level.Floor {
				t.add(symbols[1], key)
			}
		}
	}
	return t
}

package guess

import (
	"bytes"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
)

// table is what one passage of a game's code says about its symbols: a run of constants, an enum, or a comment.
// A lone `player = 0` is more likely a variable, so a table names several tiles.
type table struct {
	tiles map[string]tile.Tile
	// isHint is set if its words only suggest a meaning.
	isHint bool
}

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
		for _, p := range passagesIn(text) {
			// Names such as "wooden crate" may say more than a tile, and so are only a hint.
			strict, loose := p.table(false), p.table(true)
			if !p.isHint && strict.kinds() > 1 {
				tables = append(tables, strict)
			}
			if p.isHint && loose.kinds() > 1 || loose.kinds() > max(strict.kinds(), 2) {
				tables = append(tables, loose)
			}
		}
	}
	return tables
}

func (p passage) table(isHint bool) table {
	t := table{tiles: map[string]tile.Tile{}, isHint: isHint}
	for _, m := range p.mentions {
		t.add(m.symbol, m.name)
	}
	for _, m := range p.mentions {
		if m.renames && t.tiles[m.symbol] == 0 && tileNamed(m.name, true) == 0 {
			t.tiles[m.symbol] = other
		}
	}
	return t
}

// add passes over a name that is about no tile. A symbol that gets two is left with none.
func (t table) add(symbol, name string) {
	tile := tileNamed(name, t.isHint)
	if tile == 0 {
		return
	}
	if earlier, twice := t.tiles[symbol]; twice && earlier != tile {
		tile = unsure
	}
	t.tiles[symbol] = tile
}

// kinds counts the tiles of XSB that the table names.
func (t table) kinds() int {
	kinds := map[tile.Tile]bool{}
	for _, kind := range t.tiles {
		if kind != other && kind != unsure {
			kinds[kind] = true
		}
	}
	return len(kinds)
}

// of returns the part of the table that is about the symbols of some boards.
func (t table) of(boards []board) table {
	tiles := map[string]tile.Tile{}
	for _, b := range boards {
		for symbol := range b.count {
			if kind, ok := t.tiles[b.bare(symbol)]; ok {
				tiles[symbol] = kind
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
	t := table{tiles: map[string]tile.Tile{}}
	for _, b := range boards {
		for symbol := range b.count {
			if len(b.bare(symbol)) > 2 {
				t.add(symbol, b.bare(symbol))
			}
			if name := b.Names[symbol]; tileNamed(name, false) != tile.Floor { // a layer of floor may have goals too
				t.add(symbol, name)
			}
		}
		for i, key := range b.LayerKeys {
			counts, _ := grid.Tally(b.stack[i])
			symbols := byCount(counts)
			if i > 0 && len(symbols) > 0 {
				t.add(symbols[0], "floor")
			}
			if i > 0 && len(symbols) == 2 && tileNamed(key, false) != tile.Floor {
				t.add(symbols[1], key)
			}
		}
	}
	return t
}

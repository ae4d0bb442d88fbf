package format

import (
	"cmp"
	"maps"
	"slices"

	"cratemill/level"
)

// noteLists keeps the keys of an object's lists of cells, if it has enough of those to be a level.
func (r *jsonReader) noteLists(fields members) {
	sizes := map[string]int{}
	for _, v := range r.withInnerFields(fields) {
		if r.kind(v) == '[' && r.textUnder(r.children(r.first(v)), "type", "kind") != "" {
			for _, thing := range r.children(v) {
				if _, placed := r.cellIn(thing); placed {
					sizes[r.textUnder(r.children(thing), "type", "kind")]++
				}
			}
		} else if cells, ok := r.cellsIn(v, 0); ok && len(cells) > 0 {
			sizes[v.key] = len(cells)
		}
	}
	// Games often draw their goals as buttons.
	maps.DeleteFunc(sizes, func(key string, _ int) bool {
		return isIdleList(key) || isPlainFloor(key) || isSpecialList(key) && listName(key) != "button"
	})
	if len(sizes) < 2 {
		return
	}
	if r.sketches.listSizes == nil {
		r.sketches.listSizes = map[string]int{}
	}
	for key, size := range sizes {
		r.sketches.listSizes[key] = max(r.sketches.listSizes[key], size)
	}
}

// listKeys returns the ways in which unusual keys may list the tiles that no usual key does. The longest list is the
// walls, one with a single cell is the player, and the rest are crates and goals in either order.
func (s sketches) listKeys() (ways []Legend) {
	wanted := []level.Tile{level.Wall, level.Crate, level.Goal, level.Player}
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(s.listSizes)) {
		tile, usual := listKeys[listName(key)]
		if wanted = slices.DeleteFunc(wanted, func(t level.Tile) bool { return t == tile }); !usual {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(s.listSizes[b], s.listSizes[a]) })
	if len(keys) < len(wanted) || len(keys) > 0 && s.listSizes[keys[0]] < leastWalls {
		wanted = slices.DeleteFunc(wanted, func(t level.Tile) bool { return t == level.Wall })
	}
	if len(keys) == 0 || len(keys) > len(wanted) {
		return nil
	}
	var assign func(named Legend, keys []string, wanted []level.Tile)
	assign = func(named Legend, keys []string, wanted []level.Tile) {
		if len(keys) == 0 {
			ways = append(ways, named)
			return
		}
		for i, tile := range wanted {
			if size := s.listSizes[keys[0]]; (tile != level.Player || size == 1) && (tile != level.Wall || size >= leastWalls) {
				var one Legend
				one.set(keys[0], tile.Square())
				assign(one.over(named), keys[1:], slices.Delete(slices.Clone(wanted), i, i+1))
			}
		}
	}
	assign(Legend{}, keys, wanted)
	return ways
}

// withLayersApart returns the grids with each upper layer's symbols made its own, as in "things:1".
func withLayersApart(grids []grid) (apart []grid) {
	for _, g := range grids {
		if len(g.layerKeys) < 2 {
			continue
		}
		g.layers = slices.Clone(g.layers)
		for i := 1; i < len(g.layers); i++ {
			g.layers[i] = slices.Clone(g.layers[i])
			for y, row := range g.layers[i] {
				cells := slices.Clone(row.symbols())
				for x, symbol := range cells {
					cells[x] = g.layerKeys[i] + ":" + symbol
				}
				g.layers[i][y] = symbolRow{line: row.line, cells: cells}
			}
		}
		apart = append(apart, g)
	}
	return apart
}

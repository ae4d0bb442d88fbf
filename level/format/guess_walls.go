package format

import (
	"maps"
	"slices"

	"cratemill/level"
	"cratemill/level/format/internal/roles"
)

// A decorated map draws its walls with several symbols, none of which encloses anything alone. Together they are the rim:
// all that is met on the way in from the edge, past whatever symbol lies outside.

// rimsOf returns the symbols of each rim that encloses a room in most of some boards: one for each thing that may lie outside.
func rimsOf(boards []layer) (rims [][]string) {
	var all [][][]string
	outsides := map[string]bool{"": true}
	for _, rows := range boards {
		cells := rows.cells()
		all = append(all, cells)
		maps.Copy(outsides, metFromTheEdge(cells, ""))
	}
	for _, outside := range slices.Sorted(maps.Keys(outsides)) {
		met := map[string]bool{}
		for _, cells := range all {
			maps.Copy(met, metFromTheEdge(cells, outside))
		}
		rim := slices.Sorted(maps.Keys(met))
		open := slices.DeleteFunc(slices.Clone(all), func(cells [][]string) bool { return enclosesARoom(cells, rim) })
		isKnown := slices.ContainsFunc(rims, func(other []string) bool { return slices.Equal(other, rim) })
		hasFloor := slices.ContainsFunc(rim, func(symbol string) bool { return roles.NamedTile(symbol) == level.Floor })
		if 4*len(open) <= len(all) && roles.NamedTile(outside) != level.Wall && !hasFloor && !isKnown {
			rims = append(rims, rim)
		}
	}
	return rims
}

func metFromTheEdge(cells [][]string, outside string) map[string]bool {
	met, seen := map[string]bool{}, map[level.Cell]bool{}
	var enter func(level.Cell)
	enter = func(c level.Cell) {
		if !hasCell(cells, c) || seen[c] {
			return
		}
		if seen[c] = true; cells[c.Y][c.X] != outside {
			met[cells[c.Y][c.X]] = true
			return
		}
		for _, d := range level.Directions() {
			enter(c.Next(d))
		}
	}
	for _, c := range edgeOf(cells) {
		enter(c)
	}
	return met
}

func enclosesARoom(cells [][]string, walls []string) bool {
	const leastKinds = 4 // a floor and three pieces
	return len(walls) > 0 && len(enclosed([][][]string{asOneSymbol(cells, walls)}, walls[0])) >= leastKinds
}

// asOneSymbol writes the first of some symbols for each of them.
func asOneSymbol(cells [][]string, symbols []string) [][]string {
	if len(symbols) == 0 {
		return cells
	}
	merged := make([][]string, len(cells))
	for y, row := range cells {
		merged[y] = slices.Clone(row)
		for x, symbol := range row {
			if slices.Contains(symbols, symbol) {
				merged[y][x] = symbols[0]
			}
		}
	}
	return merged
}

// proposalsWithRim proposes readings in which all the symbols of a rim are walls, unless one symbol is enough.
func proposalsWithRim(grids []grid, mentions map[string]level.Tile) (found []roles.Proposal) {
	const severalCost, mostRims = 4, 3
	var lowest []layer
	for _, g := range grids {
		if len(g.layers) == 0 {
			return nil
		}
		lowest = append(lowest, g.layers[0])
	}
	rims := rimsOf(lowest)
	if slices.ContainsFunc(rims, func(rim []string) bool { return len(rim) == 1 }) {
		return nil
	}
	for _, rim := range rims[:min(len(rims), mostRims)] {
		surveys := make([]roles.Board, len(grids))
		for i, g := range grids {
			surveys[i] = g.surveyWithAlike(rim)
		}
		for _, p := range roles.Propose(surveys, mentions) {
			if p.Tiles[rim[0]] == level.Wall && p.Colors == nil { // two more walls would pass for a colour
				found = append(found, p.WithWalls(rim[1:], severalCost))
			}
		}
	}
	return found
}

package guess

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/tile"
	"cratemill/level"
)

// choose drops each reading under which clearly fewer levels can be won. One or two in many is not clear: they may be
// the very levels that are broken. Nor is a lone level, unless its reading has the usual numbers. A hint picks among
// the rest, and keeps its own reading from being dropped.
func choose(found []candidate, hints []table) []candidate {
	if len(found) == 0 {
		return nil
	}
	const clearMargin = 3
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(a.failed-b.failed, -cmp.Compare(a.symbolOf(tile.Player), b.symbolOf(tile.Player)))
	})
	isClose := func(c candidate) bool {
		margin := c.failed - found[0].failed
		isMost := 2*margin > len(c.drawn) && (margin > 1 || found[0].isUsuallyNumbered())
		return margin < clearMargin && !isMost
	}
	hinted := those(found, func(c candidate) bool { return isHinted(c, hints) })
	if len(hinted) > 0 && isClose(hinted[0]) {
		return withHintedTiles(those(hinted, isClose), hints)
	}
	return append(those(found, isClose), hinted...)
}

func (c candidate) symbolOf(t tile.Tile) string {
	symbols := slices.Sorted(maps.Keys(c.roles))
	at := slices.IndexFunc(symbols, func(symbol string) bool { return c.roles[symbol].Tile() == t })
	if at < 0 {
		return ""
	}
	return symbols[at]
}

// isUsuallyNumbered reports whether the goal, the crate and the player are 2, 3 and 4.
func (c candidate) isUsuallyNumbered() bool {
	return c.symbolOf(tile.Goal) == "2" && c.symbolOf(tile.Crate) == "3" && c.symbolOf(tile.Player) == "4"
}

// initials are the characters that games give each piece so often that the three together are a hint.
var initials = map[tile.Tile]string{tile.Player: "@pmsh", tile.Crate: "$bc*", tile.Goal: ".gtdxo"}

// isHinted reports whether a hint names the reading's crate or its goal, and contradicts none of its symbols. Where
// the code has no hint, the symbols' initials may be one.
func isHinted(c candidate, hints []table) bool {
	isSpelt := !slices.ContainsFunc(hints, func(t table) bool { return t.roles().hasCrateOrGoal() })
	for symbol, square := range c.roles {
		if letters, isPiece := initials[square.Tile()]; isPiece {
			isSpelt = isSpelt && len(symbol) == 1 && strings.Contains(letters, strings.ToLower(symbol))
		}
	}
	return isSpelt || slices.ContainsFunc(hints, c.follows)
}

func (c candidate) follows(hint table) bool {
	named := hint.roles()
	maps.DeleteFunc(named, func(symbol string, _ tile.Square) bool { return !c.roles.names(symbol) })
	return named.hasCrateOrGoal() && len(named) > 1 && c.roles.agrees(named)
}

// withHintedTiles adds the crate on a goal that a hint names, where the hint is right about the other pieces.
func withHintedTiles(found []candidate, hints []table) []candidate {
	for i, c := range found {
		for _, hint := range those(hints, c.follows) {
			for symbol, t := range hint.tiles {
				if _, taken := c.roles[symbol]; !taken && t == tile.CrateOnGoal {
					found[i].roles = found[i].roles.with(t, symbol)
				}
			}
		}
	}
	return found
}

// distinct keeps the first of any readings that give the same levels, but for their being mirrored or turned.
func distinct(all []candidate) (kept []candidate) {
	playAlike := func(a, b *level.Board) bool {
		return a == b || a != nil && b != nil && a.Canonical() == b.Canonical()
	}
	for _, c := range all {
		at := slices.IndexFunc(kept, func(k candidate) bool { return slices.EqualFunc(k.drawn, c.drawn, playAlike) })
		if at < 0 {
			kept = append(kept, c)
		} else if !kept[at].roles.agrees(c.roles) {
			kept[at].hasTwin = true
		}
	}
	return kept
}

package guess

import (
	"maps"
	"slices"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
)

// roles gives some symbols a meaning.
type roles map[string]tile.Square

func (r roles) with(t tile.Tile, symbols ...string) roles {
	more := roles{}
	maps.Copy(more, r)
	for _, symbol := range symbols {
		more[symbol] = t.Square()
	}
	return more
}

func (r roles) names(symbol string) bool {
	_, ok := r[symbol]
	return ok
}

func (r roles) has(t tile.Tile) bool {
	for _, square := range r {
		if square.Tile() == t {
			return true
		}
	}
	return false
}

func (r roles) hasCrateOrGoal() bool { return r.has(tile.Crate) || r.has(tile.Goal) }

// agrees reports whether no symbol has two meanings between them.
func (r roles) agrees(others roles) bool {
	for symbol, square := range r {
		if theirs, ok := others[symbol]; ok && theirs != square {
			return false
		}
	}
	return true
}

// asRead returns what the symbols of some boards mean with no legend: in XSB, or by the file's own word.
func asRead(boards []board) roles {
	r := roles{}
	for _, b := range boards {
		for symbol := range b.count {
			if square, known := b.Legend.Square(b.bare(symbol)); known {
				r[symbol] = square
			}
		}
	}
	return r
}

// search completes what is known of the symbols of some boards, in each way that their counts and shapes allow.
type search struct {
	boards, sample []board
	// symbols are the most frequent first, without those that are named as something else.
	symbols []string
	how     grid.Reading
}

func (s search) free(r roles) []string {
	return those(s.symbols, func(symbol string) bool { return !r.names(symbol) })
}

// fits reports whether a board has one player, and crates that match its goals.
func (s search) fits(b board, r roles) bool {
	players, crates, goals := b.pieces(r)
	return players == 1 && goals > 0 && (crates == goals || crates > goals && s.how.SpareCrates)
}

// choices returns the roles with each free symbol as a tile, or as they are if they have it or the boards list it.
func (s search) choices(r roles, t tile.Tile) (all []roles) {
	if r.has(t) || most(s.boards, func(b board) bool { return b.lists(t) }) {
		return []roles{r}
	}
	for _, symbol := range s.free(r) {
		all = append(all, r.with(t, symbol))
	}
	return all
}

// pieces returns each way to add a symbol that the boards have once, and two that they have equally often.
func (s search) pieces(known roles) (found []roles) {
	const mostFound = 200
	for _, withPlayer := range s.choices(known, tile.Player) {
		if most(s.boards, func(b board) bool { return b.players(withPlayer) > 1 }) {
			continue
		}
		for _, withCrate := range s.choices(withPlayer, tile.Crate) {
			for _, r := range s.choices(withCrate, tile.Goal) {
				if !slices.ContainsFunc(s.boards, func(b board) bool { return s.fits(b, r) }) {
					continue
				}
				r = s.withPlayerOnGoal(r)
				if s.hasPlayer(r) && most(s.boards, func(b board) bool { return s.fits(b, r) }) {
					found = append(found, r)
				}
			}
		}
	}
	return found[:min(len(found), mostFound)]
}

// hasPlayer reports whether at least three boards in four have one player.
func (s search) hasPlayer(r roles) bool {
	return 4*len(those(s.boards, func(b board) bool { return b.players(r) != 1 })) <= len(s.boards)
}

// withPlayerOnGoal adds the symbol that occurs only where a board lacks both its player and a goal, if there is one.
func (s search) withPlayerOnGoal(r roles) roles {
	for _, symbol := range s.free(r) {
		isOdd := func(b board) bool {
			return b.count[symbol] > 0 && !s.fits(b, r.with(tile.PlayerOnGoal, symbol))
		}
		if !r.has(tile.PlayerOnGoal) && !slices.ContainsFunc(s.boards, isOdd) {
			return r.with(tile.PlayerOnGoal, symbol)
		}
	}
	return r
}

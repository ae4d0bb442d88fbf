package roles

import (
	"cmp"
	"slices"

	"cratemill/level"
)

// colors are as many as a level may have.
var colors = []string{"red", "blue", "green", "yellow", "purple", "orange", "brown", "grey"}

// likelyPieces returns the symbols that have no tile yet, are rare and keep off the edge, the most frequent first.
func (s *survey) likelyPieces(p Proposal) []string {
	return slices.DeleteFunc(slices.Clone(s.symbols), func(symbol string) bool {
		return p.Tiles[symbol] != 0 || 6*s.total[symbol] > s.cells || s.edgeCost(symbol) > 2 || s.named[symbol] == level.Wall || s.named[symbol] == level.Floor
	})
}

// mostlyWhere reports whether something holds of three in four of the boards that it is about.
func (s *survey) mostlyWhere(about, holds func(Board) bool) bool {
	balance := 0
	for _, b := range s.boards {
		if about(b) && holds(b) {
			balance++
		} else if about(b) {
			balance -= 3
		}
	}
	return balance >= 0
}

// oneAgainstSeveral proposes one symbol for the goals and several for the crates, as where those are numbered, or the reverse.
func (s *survey) oneAgainstSeveral(players Proposal) (found []Proposal) {
	const severalCost = 14
	pieces := s.likelyPieces(players)
	for i, one := range pieces[:min(len(pieces), 3)] {
		var several []string
		lack := func(b Board) (n int) {
			for _, symbol := range several {
				n += b.Count[symbol]
			}
			return b.Count[one] - n
		}
		for _, symbol := range pieces[i+1:] {
			if s.mostlyWhere(func(b Board) bool { return b.Count[symbol] > 0 }, func(b Board) bool { return lack(b) >= b.Count[symbol] }) {
				several = append(several, symbol)
			}
		}
		cost, ok := s.misses(func(b Board) bool { return b.Count[one] > 0 && lack(b) == 0 })
		if !ok || len(several) < 2 {
			continue
		}
		for rank, tiles := range [...][2]level.Tile{{level.Goal, level.Crate}, {level.Crate, level.Goal}} {
			p := players.with(one, tiles[0], cost+severalCost+2*rank)
			for _, symbol := range several {
				p = p.with(symbol, tiles[1], 0)
			}
			found = append(found, p)
		}
	}
	return found
}

// coloredPairs proposes a colour for each two symbols that every board has equally often. Games number their crates in
// the same order as their goals: all of one and then all of the other, or by turns.
func (s *survey) coloredPairs(players Proposal) (found []Proposal) {
	areTwins := func(a, b string) bool {
		return a != b && s.mostlyWhere(func(on Board) bool { return on.Count[a]+on.Count[b] > 0 }, func(on Board) bool { return on.Count[a] == on.Count[b] })
	}
	pieces := s.likelyPieces(players)
	paired := slices.DeleteFunc(slices.Clone(pieces), func(a string) bool {
		return !slices.ContainsFunc(pieces, func(b string) bool { return areTwins(a, b) })
	})
	for count := min(len(paired)/2, len(colors)); count >= 2 && found == nil; count-- {
		sorted := slices.SortedFunc(slices.Values(paired[:2*count]), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
		var halves, turns [][2]string
		for i := range count {
			halves, turns = append(halves, [2]string{sorted[i], sorted[count+i]}), append(turns, [2]string{sorted[2*i], sorted[2*i+1]})
		}
		for rank, pairs := range [...][][2]string{halves, turns} {
			if !slices.ContainsFunc(pairs, func(pair [2]string) bool { return !areTwins(pair[0], pair[1]) }) {
				found = append(found, players.withPairs(pairs, 0, rank)...)
				found = append(found, players.withPairs(pairs, 1, rank)...)
			}
		}
	}
	return found
}

// withPairs takes one of each pair for a crate and the other for a goal, with colours and without.
func (p Proposal) withPairs(pairs [][2]string, crate, cost int) []Proposal {
	const colorCost, plainCost = 3, 10
	named := map[string]string{}
	for i, pair := range pairs {
		p = p.with(pair[crate], level.Crate, 0).with(pair[1-crate], level.Goal, 0)
		named[pair[0]], named[pair[1]] = colors[i], colors[i]
	}
	colored := p.with(none, 0, cost+colorCost)
	colored.Colors = named
	return []Proposal{colored, p.with(none, 0, cost+plainCost)}
}

// Square returns what the proposal takes a symbol for.
func (p Proposal) Square(symbol string) level.Square {
	square := cmp.Or(p.Tiles[symbol], level.Floor).Square()
	if square.Crate {
		square.Color = p.Colors[symbol]
	} else {
		square.Label = p.Colors[symbol]
	}
	return square
}

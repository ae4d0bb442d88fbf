// Package roles proposes which tile each symbol of a game stands for, from how often and where the symbols occur.
// It can't tell whether a proposal gives levels that can be solved.
package roles

import (
	"cmp"
	"maps"
	"slices"

	"cratemill/level"
)

// Board is one level in unknown symbols.
type Board struct {
	// Count is how often each symbol occurs, and AtEdge how often at an end of a row or a column.
	Count, AtEdge map[string]int
	// Encloses has, for each symbol taken as the wall, how often the others occur inside it.
	Encloses map[string]map[string]int
	// Listed is how many walls, players, crates and goals the level gives by their coordinates.
	Listed map[level.Tile]int
}

// Proposal gives each symbol a tile.
type Proposal struct {
	Tiles map[string]level.Tile
	// Symbols has the main one of each tile before any other.
	Symbols []string
	// Colors has those of the crates and goals that must match.
	Colors map[string]string
	// Cost is lower for what games more often do.
	Cost        int
	SpareCrates bool
}

// none stands for a tile that has no symbol, since it is listed. No file has it as a symbol.
const none = "\x00"

// mostProposals bounds the work on boards that tell little.
const mostProposals = 20_000

type survey struct {
	boards []Board
	// symbols are the most frequent first.
	symbols       []string
	total, atEdge map[string]int
	inside        map[string]map[string]int
	named         map[string]level.Tile
	cells         int
	proposals     []Proposal
}

func newSurvey(boards []Board) *survey {
	s := &survey{boards: boards, total: map[string]int{}, atEdge: map[string]int{}, inside: map[string]map[string]int{}}
	for _, b := range boards {
		for symbol, count := range b.Count {
			s.total[symbol], s.atEdge[symbol], s.cells = s.total[symbol]+count, s.atEdge[symbol]+b.AtEdge[symbol], s.cells+count
			if s.inside[symbol] == nil {
				s.inside[symbol] = map[string]int{}
			}
			for inner, count := range b.Encloses[symbol] {
				s.inside[symbol][inner] += count
			}
		}
	}
	s.symbols = slices.SortedFunc(maps.Keys(s.total), func(a, b string) int { return cmp.Or(s.total[b]-s.total[a], cmp.Compare(a, b)) })
	s.named = map[string]level.Tile{}
	for _, symbol := range s.symbols {
		s.named[symbol] = NamedTile(symbol)
	}
	return s
}

// Propose returns the proposals under which most boards have one player and as many crates as goals, likeliest first.
// What is mentioned of a symbol settles a tie.
func Propose(boards []Board, mentions map[string]level.Tile) []Proposal {
	s := newSurvey(boards)
	var pieces []Proposal
	for _, players := range s.players() {
		pieces = append(pieces, slices.Concat(s.cratesAndGoals(players), s.oneAgainstSeveral(players), s.coloredPairs(players))...)
	}
	slices.SortStableFunc(pieces, byCost)
	for i := 0; i < len(pieces) && len(s.proposals) < mostProposals; i++ {
		s.addRooms(pieces[i])
	}
	for i := range s.proposals {
		for symbol, tile := range s.proposals[i].Tiles {
			s.proposals[i].Cost += spellingCost(symbol, s.named[symbol], tile)
			if mentions[symbol] == tile {
				s.proposals[i].Cost -= 2
			}
		}
		s.proposals[i].Cost += orderCost(s.proposals[i].Tiles) + repeatCost(s.proposals[i])
	}
	slices.SortStableFunc(s.proposals, byCost)
	return s.proposals
}

func byCost(a, b Proposal) int { return a.Cost - b.Cost }

func (p Proposal) with(symbol string, tile level.Tile, cost int) Proposal {
	p.Tiles, p.Cost = maps.Clone(p.Tiles), p.Cost+cost
	if p.Tiles == nil {
		p.Tiles = map[string]level.Tile{}
	}
	if symbol != none && p.Tiles[symbol] == 0 {
		p.Symbols = append(slices.Clip(p.Symbols), symbol)
	}
	if symbol != none {
		p.Tiles[symbol] = tile
	}
	return p
}

// WithWalls returns the proposal with more symbols for the wall, at some cost.
func (p Proposal) WithWalls(symbols []string, cost int) Proposal {
	p = p.with(none, 0, cost)
	for _, symbol := range symbols {
		p.Tiles[symbol] = level.Wall
	}
	p.Symbols = slices.Concat(p.Symbols, symbols)
	return p
}

// count returns how many cells of a board have a tile that matches, be it drawn or listed.
func (p Proposal) count(b Board, listed level.Tile, matches func(level.Tile) bool) (n int) {
	for symbol, tile := range p.Tiles {
		if matches(tile) {
			n += b.Count[symbol]
		}
	}
	return max(n, b.Listed[listed])
}

// misses returns what it costs that some boards don't fit, or false if most don't.
func (s *survey) misses(fits func(Board) bool) (cost int, ok bool) {
	missed := 0
	for _, b := range s.boards {
		if !fits(b) {
			missed++
		}
	}
	const allMissed = 100
	return min(missed, 1)*10 + allMissed*missed/len(s.boards), 2*missed <= len(s.boards)
}

// free returns the symbols that have no tile yet. It adds none if the tile is listed.
func (s *survey) free(p Proposal, listed level.Tile) []string {
	free := slices.DeleteFunc(slices.Clone(s.symbols), func(symbol string) bool { return p.Tiles[symbol] != 0 })
	if slices.ContainsFunc(s.boards, func(b Board) bool { return b.Listed[listed] > 0 }) {
		free = slices.Insert(free, 0, none)
	}
	return free
}

// players proposes the symbol that each board has once, or the two of which each has one.
func (s *survey) players() (found []Proposal) {
	try := func(p Proposal) {
		if cost, ok := s.misses(func(b Board) bool { return p.count(b, level.Player, level.Tile.HasPlayer) == 1 }); ok {
			found = append(found, p.with(none, 0, cost))
		}
	}
	isRare := func(symbol string) bool { return s.total[symbol] <= len(s.boards)+len(s.boards)/4 }
	rare := slices.DeleteFunc(s.free(Proposal{}, level.Player), func(symbol string) bool { return !isRare(symbol) })
	for i, first := range rare {
		alone := Proposal{}.with(first, level.Player, 0)
		if try(alone); first == none {
			continue
		}
		try(Proposal{}.with(first, level.PlayerOnGoal, 12))
		for _, second := range rare[i+1:] {
			if !slices.ContainsFunc(s.boards, func(b Board) bool { return b.Count[first] > 0 && b.Count[second] > 0 }) {
				try(alone.with(second, level.PlayerOnGoal, 0))
				try(alone.with(second, level.Player, 3))
				try(Proposal{}.with(first, level.PlayerOnGoal, 3).with(second, level.Player, 0))
			}
		}
	}
	return found
}

// cratesAndGoals proposes two symbols that each board has equally often, or else one that it has more often.
func (s *survey) cratesAndGoals(players Proposal) (found []Proposal) {
	const spareCost = 40
	for _, crate := range s.free(players, level.Crate) {
		withCrate := players.with(crate, level.Crate, s.edgeCost(crate))
		for _, goal := range s.free(withCrate, level.Goal) {
			p := withCrate.with(goal, level.Goal, s.edgeCost(goal))
			excess := func(b Board) int {
				return p.count(b, level.Crate, level.Tile.HasCrate) - p.count(b, level.Goal, level.Tile.HasGoal)
			}
			onSome := func(b Board) bool { return p.count(b, level.Crate, level.Tile.HasCrate) > 0 }
			cost, even := s.misses(func(b Board) bool { return onSome(b) && excess(b) == 0 })
			if even {
				found = append(found, p.with(none, 0, cost))
			}
			if spareMisses, ok := s.misses(func(b Board) bool { return onSome(b) && excess(b) >= 0 }); ok && (!even || spareMisses < cost) && 5*s.total[crate] < s.cells {
				p.SpareCrates = true
				found = append(found, p.with(none, 0, spareMisses+spareCost))
			}
		}
	}
	return found
}

// edgeCost is for a piece at the edge of the grid, where walls mostly are.
func (s *survey) edgeCost(symbol string) int { return 10 * s.atEdge[symbol] / max(s.total[symbol], 1) }

// addRooms completes a proposal with a wall and a floor from among the most frequent symbols.
func (s *survey) addRooms(pieces Proposal) {
	const frequent = 4
	first := func(symbols []string) []string { return slices.Clip(symbols[:min(len(symbols), frequent)]) }
	walls := first(slices.DeleteFunc(s.free(pieces, level.Wall), func(symbol string) bool { return symbol == "" })) // which no legend can name
	if len(walls) == 1 {
		walls = append(walls, none) // an open field
	}
	for _, wall := range walls {
		walled := pieces.with(wall, level.Wall, 0)
		inside := s.inside[wall]
		encloses := slices.ContainsFunc(s.symbols, func(symbol string) bool { return pieces.Tiles[symbol] != 0 && inside[symbol] > 0 }) ||
			len(pieces.Tiles) == 0 && len(inside) > 0
		if !encloses {
			inside, walled.Cost = nil, walled.Cost+8+min(s.total[wall], 1)*(3-s.edgeCost(wall)/3)
		}
		floors := first(s.free(walled, level.Floor))
		for rank, floor := range floors {
			if encloses {
				rank = 4 - 4*inside[floor]/max(inside[slices.MaxFunc(floors, func(a, b string) int { return inside[a] - inside[b] })], 1)
			}
			s.addRest(walled.with(floor, level.Floor, 2*rank), inside)
		}
		if len(floors) == 0 {
			s.addRest(walled.with(none, 0, 5), inside)
		}
	}
}

// addRest gives each symbol that is left its likeliest tile, and then tries the others for one symbol at a time.
func (s *survey) addRest(p Proposal, inside map[string]int) {
	rest := s.free(p, level.Floor)
	for _, symbol := range rest {
		// A second floor is less likely than a symbol for what lies outside.
		if p = p.with(symbol, s.choices(symbol, inside)[0], 0); p.Tiles[symbol] == level.Floor && 2*inside[symbol] > s.total[symbol] {
			p.Cost += 10
		}
	}
	s.proposals = append(s.proposals, p)
	allFloor := p.with(none, 0, 9)
	for _, symbol := range rest {
		for rank, tile := range s.choices(symbol, inside)[1:] {
			s.proposals = append(s.proposals, p.with(symbol, tile, 8+rank))
		}
		allFloor.Tiles[symbol] = level.Floor
	}
	if len(rest) > 1 && !maps.Equal(allFloor.Tiles, p.Tiles) {
		s.proposals = append(s.proposals, allFloor)
	}
}

// choices returns the tiles that leave the count of crates and goals even, likeliest first. inside is nil if no one
// symbol encloses the pieces: the walls may then have several.
func (s *survey) choices(symbol string, inside map[string]int) []level.Tile {
	isRare := 10*s.total[symbol] < s.cells
	switch named := s.named[symbol]; {
	case named == level.Wall:
		return []level.Tile{level.Wall, level.Floor}
	case named == level.CrateOnGoal, named != level.Floor && isRare && 20*s.atEdge[symbol] < s.total[symbol] && (inside == nil || 5*inside[symbol] > 4*s.total[symbol]):
		return []level.Tile{level.CrateOnGoal, level.Floor, level.Wall}
	case inside == nil && named != level.Floor:
		return []level.Tile{level.Wall, level.Floor, level.CrateOnGoal}
	case inside != nil && inside[symbol] == 0:
		return []level.Tile{level.Floor} // it lies outside
	}
	return []level.Tile{level.Floor, level.Wall, level.CrateOnGoal}
}

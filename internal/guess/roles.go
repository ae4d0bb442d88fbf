package guess

import (
	"maps"
	"slices"

	"cratemill/internal/grid"
	"cratemill/level"
)

// roles gives some symbols a meaning.
type roles map[string]level.Square

func (r roles) with(tile level.Tile, symbols ...string) roles {
	more := roles{}
	maps.Copy(more, r)
	for _, symbol := range symbols {
		more[symbol] = tile.Square()
	}
	return more
}

func (r roles) has(tile level.Tile) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r)), func(s level.Square) bool { return s.Tile() == tile })
}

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
	return those(s.symbols, func(symbol string) bool { _, taken := r[symbol]; return !taken })
}

// fits reports whether a board has one player, and crates that match its goals.
func (s search) fits(b board, r roles) bool {
	players, crates, goals := b.pieces(r)
	return players == 1 && goals > 0 && (crates == goals || crates > goals && s.how.SpareCrates)
}

// choices returns the roles with each free symbol as a tile, or as they are if they have it or the boards list it.
func (s search) choices(r roles, tile level.Tile) (all []roles) {
	if r.has(tile) || most(s.boards, func(b board) bool { return b.lists(tile) }) {
		return []roles{r}
	}
	for _, symbol := range s.free(r) {
		all = append(all, r.with(tile, symbol))
	}
	return all
}

// pieces returns each way to add a symbol that the boards have once, and two that they have equally often.
func (s search) pieces(known roles) (found []roles) {
	const mostFound = 200
	for _, withPlayer := range s.choices(known, level.Player) {
		if most(s.boards, func(b board) bool { players, _, _ := b.pieces(withPlayer); return players > 1 }) {
			continue
		}
		for _, withCrate := range s.choices(withPlayer, level.Crate) {
			for _, r := range s.choices(withCrate, level.Goal) {
				r = s.withPlayerOnGoal(r)
				lacking := those(s.boards, func(b board) bool { players, _, _ := b.pieces(r); return players != 1 })
				if 4*len(lacking) <= len(s.boards) && most(s.boards, func(b board) bool { return s.fits(b, r) }) {
					found = append(found, r)
				}
			}
		}
	}
	return found[:min(len(found), mostFound)]
}

// withPlayerOnGoal adds the symbol that occurs only where a board lacks both its player and a goal, if there is one.
func (s search) withPlayerOnGoal(r roles) roles {
	for _, symbol := range s.free(r) {
		isOdd := func(b board) bool {
			return b.count[symbol] > 0 && !s.fits(b, r.with(level.PlayerOnGoal, symbol))
		}
		if !r.has(level.PlayerOnGoal) && !slices.ContainsFunc(s.boards, isOdd) {
			return r.with(level.PlayerOnGoal, symbol)
		}
	}
	return r
}

// candidate is a reading of the sample.
type candidate struct {
	roles roles
	how   grid.Reading
	// drawn has nil for each board that is no level.
	drawn []*level.Board
	// inside counts the symbols that the player can reach, and area is their sum.
	inside map[string]int
	area   int
	// failed counts the boards that are no level, or can't be won.
	failed int
	// hasTwin is set if other meanings give the same levels, mirrored.
	hasTwin bool
}

func (s search) try(r roles, how grid.Reading) candidate {
	c := candidate{roles: r, how: how, inside: map[string]int{}}
	for _, b := range s.sample {
		drawn := b.draw(r, how)
		c.drawn = append(c.drawn, drawn)
		if drawn != nil {
			b.inside(drawn, c.inside)
		}
	}
	for _, count := range c.inside {
		c.area += count
	}
	return c
}

func (c candidate) valid() int {
	return len(those(c.drawn, func(b *level.Board) bool { return b != nil }))
}

// room completes some pieces with the walls that enclose them most tightly, or else takes the boards to be open.
func (s search) room(pieces roles) candidate {
	best := s.counted(pieces, s.how)
	for _, walls := range s.wallChoices(pieces) {
		c := s.counted(pieces.with(level.Wall, walls...), s.how)
		if 2*c.valid() > len(s.sample) && (2*best.valid() <= len(s.sample) || c.area*best.valid() < best.area*c.valid()) {
			best = c
		}
	}
	if 2*best.valid() <= len(s.sample) {
		if open, isOpen := s.openRoom(pieces); isOpen {
			best = open
		}
	}
	return s.withFloors(best)
}

// wallChoices returns each frequent symbol, and all those at the edge where they are as many as a decorated wall has.
func (s search) wallChoices(pieces roles) (choices [][]string) {
	const frequent, leastDecorated = 5, 4
	if pieces.has(level.Wall) || most(s.boards, func(b board) bool { return b.lists(level.Wall) }) {
		return nil
	}
	free := s.free(pieces)
	for _, symbol := range free[:min(len(free), frequent)] {
		choices = append(choices, []string{symbol})
	}
	rim := those(free, func(symbol string) bool {
		return slices.ContainsFunc(s.sample, func(b board) bool { edge, _ := b.edge(); return edge[symbol] > 0 })
	})
	if len(rim) >= leastDecorated && len(rim) < len(free) {
		choices = append(choices, rim)
	}
	return choices
}

// openRoom reads boards whose edge stops the player. A gap in the walls of a level or two is more likely a mistake.
func (s search) openRoom(pieces roles) (c candidate, isOpen bool) {
	if free := s.free(pieces); !pieces.has(level.Wall) && slices.Contains(free, "#") {
		pieces = pieces.with(level.Wall, "#")
	}
	how := s.how
	how.EdgeIsWall = true
	c = s.counted(pieces, how)
	hasFewWalls := func(b board) bool {
		edge, total := b.edge()
		walls := 0
		for symbol, count := range edge {
			if square, known := pieces[symbol]; square.Ground == level.GroundWall || !known && symbol != s.floorOf(c) {
				walls += count
			}
		}
		return 2*walls <= total
	}
	const leastToBeSure = 3
	return c, 2*c.valid() > len(s.sample) && (len(s.sample) >= leastToBeSure || most(s.sample, hasFewWalls))
}

// counted takes coordinates to count in the way that makes the most levels valid. Whether they can be won has no say,
// or a broken level would be moved until it works.
func (s search) counted(r roles, how grid.Reading) candidate {
	best := s.try(r, how)
	if how.RowFirst || how.FromOne || !slices.ContainsFunc(s.sample, func(b board) bool { return len(b.Lists) > 0 }) {
		return best
	}
	for _, way := range [...][2]bool{{true, false}, {false, true}, {true, true}} {
		how.RowFirst, how.FromOne = way[0], way[1]
		if c := s.try(r, how); c.valid() > best.valid() && 2*c.valid() > len(s.sample) {
			best = c
		}
	}
	return best
}

// floorOf returns the symbol of which the rooms are mostly made, if it has no meaning yet.
func (s search) floorOf(c candidate) string {
	isLowest := func(symbol string) bool { return s.sample[0].bare(symbol) == symbol }
	inside := those(byCount(c.inside), isLowest)
	if slices.ContainsFunc(inside, func(symbol string) bool { square, ok := c.roles[symbol]; return ok && square == level.Square{} }) {
		return ""
	}
	free := those(inside, func(symbol string) bool { return slices.Contains(s.free(c.roles), symbol) })
	if len(free) == 0 || len(free) > 1 && c.inside[free[0]] == c.inside[free[1]] || 5*c.inside[free[0]] < c.area/len(s.sample[0].stack) {
		return ""
	}
	return free[0]
}

// withFloors adds the floor, and the symbols that only ever lie outside the walls, where they can change nothing.
func (s search) withFloors(c candidate) candidate {
	if floor := s.floorOf(c); floor != "" {
		c.roles = c.roles.with(level.Floor, floor)
	}
	for _, symbol := range s.free(c.roles) {
		mayBeInside := func(b board) bool {
			if b.count[symbol] == 0 {
				return false
			}
			walls := those(s.symbols, func(wall string) bool { return c.roles[wall].Ground == level.GroundWall })
			return len(walls) == 0 || c.how.EdgeIsWall || grid.Enclosed(b.stack, walls...)[symbol] > 0 || b.draw(c.roles, c.how) == nil && c.valid() == 0
		}
		if c.inside[symbol] == 0 && !slices.ContainsFunc(s.boards, mayBeInside) {
			c.roles = c.roles.with(level.Floor, symbol)
		}
	}
	return c
}

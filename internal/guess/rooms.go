package guess

import (
	"maps"
	"slices"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
)

// candidate is a reading of the sample.
type candidate struct {
	roles roles
	how   grid.Reading
	// drawn has nil for each board that is no level.
	drawn []*level.Board
	// wellFormed counts the levels, and the boards that are none only since the player is walled off from a piece.
	wellFormed int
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
		if drawn != nil {
			c.wellFormed++
		}
		if drawn != nil && isCutOff(drawn) {
			drawn = nil
		}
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

func (c candidate) isMostlyValid() bool { return 2*c.valid() > len(c.drawn) }

// room completes some pieces with the walls that enclose them most tightly, or else takes the boards to be open.
func (s search) room(pieces roles) candidate {
	best := s.counted(pieces, s.how)
	for _, walls := range s.wallChoices(pieces) {
		c := s.counted(pieces.with(tile.Wall, walls...), s.how)
		if c.isMostlyValid() && (!best.isMostlyValid() || c.area*best.valid() < best.area*c.valid()) {
			best = c
		}
	}
	if !best.isMostlyValid() {
		if open, isOpen := s.openRoom(pieces); isOpen {
			best = open
		}
	}
	if floor := s.floorOf(best); floor != "" {
		best.roles = best.roles.with(tile.Floor, floor)
	}
	return best
}

// wallChoices returns each frequent symbol, and all those at the edge where they are as many as a decorated wall has.
func (s search) wallChoices(pieces roles) (choices [][]string) {
	const frequent, leastDecorated = 5, 4
	if pieces.has(tile.Wall) || most(s.boards, func(b board) bool { return b.lists(tile.Wall) }) {
		return nil
	}
	free := s.free(pieces)
	for _, symbol := range free[:min(len(free), frequent)] {
		choices = append(choices, []string{symbol})
	}
	rim := those(free, func(symbol string) bool {
		return slices.ContainsFunc(s.sample, func(b board) bool {
			edge, _ := b.edge()
			return edge[symbol] > 0
		})
	})
	if len(rim) >= leastDecorated && len(rim) < len(free) {
		choices = append(choices, rim)
	}
	return choices
}

// openRoom reads boards whose edge stops the player. A gap in the walls of a level or two is more likely a mistake.
func (s search) openRoom(pieces roles) (c candidate, isOpen bool) {
	if free := s.free(pieces); !pieces.has(tile.Wall) && slices.Contains(free, "#") {
		pieces = pieces.with(tile.Wall, "#")
	}
	how := s.how
	how.EdgeIsWall = true
	c = s.counted(pieces, how)
	hasFewWalls := func(b board) bool {
		edge, total := b.edge()
		walls := 0
		for symbol, count := range edge {
			if pieces[symbol].Ground == tile.GroundWall || !pieces.names(symbol) && symbol != s.floorOf(c) {
				walls += count
			}
		}
		return 2*walls <= total
	}
	const leastToBeSure = 3
	return c, c.isMostlyValid() && (len(s.sample) >= leastToBeSure || most(s.sample, hasFewWalls))
}

// counted takes coordinates to count in the way that makes the most levels valid. Whether they can be won has no say,
// nor whether a wall cuts the player off, or a broken level would be moved until it works.
func (s search) counted(r roles, how grid.Reading) candidate {
	best := s.try(r, how)
	if how.RowFirst || how.FromOne || !slices.ContainsFunc(s.sample, func(b board) bool { return len(b.Lists) > 0 }) {
		return best
	}
	for _, way := range [...][2]bool{{true, false}, {false, true}, {true, true}} {
		how.RowFirst, how.FromOne = way[0], way[1]
		if c := s.try(r, how); c.wellFormed > best.wellFormed && c.isMostlyValid() {
			best = c
		}
	}
	return best
}

// floorOf returns the symbol of which the rooms are mostly made, unless they have one that is known to be floor.
func (s search) floorOf(c candidate) string {
	isLowest := func(symbol string) bool { return s.sample[0].bare(symbol) == symbol }
	isFloor := func(symbol string) bool {
		isBlank := slices.Contains([]string{"", " ", "-", "_"}, symbol)
		return (c.roles.names(symbol) || isBlank) && c.roles[symbol] == tile.Square{}
	}
	inside := those(byCount(c.inside), isLowest)
	free := those(inside, func(symbol string) bool { return slices.Contains(s.free(c.roles), symbol) })
	if at := slices.IndexFunc(inside, isFloor); at >= 0 {
		return inside[at]
	}
	if len(free) == 0 || free[0] == "~" { // which is ice as often as not
		return ""
	}
	// The floor joins the pieces. A symbol that leaves them joined if it is a wall may be one.
	if len(free) > 1 && s.try(c.roles.with(tile.Wall, free[0]), c.how).isMostlyValid() {
		c.area, free = c.area-c.inside[free[0]], free[1:]
	}
	const leastShare = 5 // a fifth
	isTied := len(free) > 1 && c.inside[free[0]] == c.inside[free[1]]
	if isTied || leastShare*c.inside[free[0]]*max(len(s.sample[0].stack), 1) < c.area {
		return ""
	}
	return free[0]
}

// withOutside adds, as floor, each symbol that lies around the walls and never within the player's reach.
func (s search) withOutside(c candidate) candidate {
	inside, around := map[string]int{}, map[string]int{}
	for _, b := range s.boards {
		if drawn := b.draw(c.roles, c.how); drawn != nil && !isCutOff(drawn) {
			b.inside(drawn, inside)
			edge, _ := b.edge()
			maps.Copy(around, edge)
		}
	}
	for _, symbol := range s.free(c.roles) {
		if around[symbol] > 0 && inside[symbol] == 0 && !c.how.EdgeIsWall {
			c.roles = c.roles.with(tile.Floor, symbol)
		}
	}
	return c
}

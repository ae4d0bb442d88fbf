package game

import (
	"image"
	"slices"
)

// A [Puzzle] needs none of the interfaces in this file. Each makes some answer faster or fuller.

// Ruled is a [Game] whose rules can be named, as motifs and as the themes of worlds.
type Ruled interface {
	Rules() []Rule
	// DistinctRules are those that set the game apart from Sokoban.
	DistinctRules() []Rule
}

// Reducible is a [Puzzle] that can leave out what has no bearing on a win, such as decoration.
type Reducible interface {
	// Reduced returns a puzzle that the same keys win, starting from a position of this one. It has fewer or smaller
	// positions, so it is the one to search. Its frames may lack what it left out.
	Reduced(from State) Puzzle
}

// Estimator is a [Puzzle] that can guide a search for any solution, where par is out of reach.
type Estimator interface {
	// Estimate is a rough distance from a win, and never negative. No proof rests on it.
	Estimate(State) int
}

// Locator is a [Puzzle] that can find the player sooner than by drawing a [Frame].
type Locator interface {
	// Players appends the cells that hold a player.
	Players(dst []image.Point, s State) []image.Point
}

// Players appends the cells that hold a player in a position of any puzzle.
func Players(dst []image.Point, p Puzzle, s State) []image.Point {
	if locator, ok := p.(Locator); ok {
		return locator.Players(dst, s)
	}
	players := slices.DeleteFunc(slices.Clone(p.Game().Palette().Objects), func(o Object) bool { return !o.Player })
	for y, row := range p.Frame(s) {
		for x, names := range row {
			if slices.ContainsFunc(players, func(o Object) bool { return slices.Contains(names, o.Name) }) {
				dst = append(dst, image.Pt(x, y))
			}
		}
	}
	return dst
}

// Separable is a [Puzzle] that can be played with a rule or a piece taken out, to learn what the level needs. Where
// that leaves no level, the result is nil.
type Separable interface {
	Rules() []Rule
	WithoutRule(Rule) Puzzle
	// Pieces are the objects that a level's author placed for play. The player, walls and decoration are none.
	Pieces() []Piece
	WithoutPiece(Piece) Puzzle
}

// Rule is one rule of a game, as its author wrote it.
type Rule struct {
	// Name stays the same when the rule moves to another line.
	Name string `json:"name"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Piece is one object on one cell at the start of a level. Cells count from 0 at the top left.
type Piece struct {
	Object string `json:"object"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
}

package boardtest

import (
	"math/rand/v2"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Kinds are the ways in which a level can go beyond classic Sokoban without changing its steps.
var Kinds = []string{"ice", "ice:crates", "hole", "pit", "fragile", "arrow", "gate", "door", "color", "spare"}

// SomeKinds draws from one to four of the [Kinds].
func SomeKinds(random *rand.Rand) (kinds []string) {
	for _, i := range random.Perm(len(Kinds))[:1+random.IntN(4)] {
		kinds = append(kinds, Kinds[i])
	}
	return kinds
}

// Tiled returns a board like those of [Random], with special tiles of the given kinds, and the rules to play it by.
// Its goals are where random play left the crates, so it can be solved, unless one has gone astray.
func Tiled(random *rand.Rand, width, height, crates int, kinds []string) (*level.Board, level.Rules) {
	spare := level.Rules{SpareCrates: true}
	rules := level.Rules{SpareCrates: slices.Contains(kinds, "spare")}
	for {
		squares := Random(random, width, height, crates).Squares()
		strew(random, squares, kinds)
		room, err := build(spare, squares)
		if err != nil {
			continue
		}
		end := room.At(playAtRandom(random, room))
		if b, err := build(rules, withGoalsUnder(random, end, squares)); err == nil && !b.Won(b.Start()) {
			return b, rules
		}
	}
}

// Strewn returns b with a few more special tiles, which may well make it unsolvable. It needs the rule of spare crates.
func Strewn(random *rand.Rand, b *level.Board, kinds []string) *level.Board {
	for {
		squares, strewn := b.Squares(), b.Squares()
		strew(random, strewn, kinds)
		for y, row := range squares {
			for x := range row {
				if random.IntN(4) == 0 {
					row[x] = strewn[y][x]
				}
			}
		}
		if goal := b.Goals()[0]; slices.Contains(kinds, "spare") {
			squares[goal.Y][goal.X].Ground, squares[goal.Y][goal.X].Label = tile.GroundFloor, ""
		}
		if changed, err := build(level.Rules{SpareCrates: true}, squares); err == nil {
			return changed
		}
	}
}

func build(rules level.Rules, squares [][]tile.Square) (*level.Board, error) {
	grid, err := level.NewGrid(squares, nil)
	if err != nil {
		return nil, err
	}
	return rules.NewBoard(grid)
}

// strew lays special tiles on the plain floor, under pieces too.
func strew(random *rand.Rand, squares [][]tile.Square, kinds []string) {
	one := func(names ...string) string { return names[random.IntN(len(names))] }
	for _, row := range squares {
		for x := range row {
			s, kind := &row[x], one(kinds...)
			if s.Crate && slices.Contains(kinds, "color") {
				s.Color = one("", "red", "red", "blue", "green")
			}
			rarity := 7
			switch kind {
			case "ice", "ice:crates":
				rarity = 2
			case "arrow", "gate":
				kind += ":" + one("left", "up", "right", "down")
			case "door":
				kind, rarity = one("door:", "plate:")+one("a", "a", "b"), 5
			}
			floor, err := tile.Parse(kind)
			if err == nil && s.Ground == tile.GroundFloor && random.IntN(rarity) == 0 {
				s.Ground, s.Dir, s.Label = floor.Ground, floor.Dir, floor.Label
			}
		}
	}
}

// playAtRandom returns the position, of those that a few random games reach, that took the most pushes.
func playAtRandom(random *rand.Rand, b *level.Board) level.Position {
	best, most := b.Start(), 0
	var steps []level.Step
	for range 4 {
		p, pushes := b.Start(), 0
		for range 60 {
			steps = (level.Rules{}).Steps(steps[:0], b, p)
			if len(steps) == 0 {
				break
			}
			step := steps[random.IntN(len(steps))]
			p, pushes = step.To, pushes+level.Pushes.Cost(step.Move)
		}
		if pushes > most {
			best, most = p, pushes
		}
	}
	return best
}

// withGoalsUnder moves the goals of some squares to where the crates of end stand, as far as the floor there is plain.
func withGoalsUnder(random *rand.Rand, end *level.Board, squares [][]tile.Square) [][]tile.Square {
	for _, goal := range end.Find(tile.Tile.HasGoal) {
		squares[goal.Y][goal.X].Ground = tile.GroundFloor
	}
	for _, c := range end.Start().Crates() {
		color := end.Square(c).Color
		if random.IntN(10) == 0 {
			c = c.Next(lurd.Direction(random.IntN(4)))
		}
		if s := &squares[c.Y][c.X]; s.Ground == tile.GroundFloor && random.IntN(10) > 0 {
			s.Ground = tile.GroundGoal
			if random.IntN(4) > 0 {
				s.Label = color
			}
		}
	}
	return squares
}

// Symmetries returns the eight rotations and mirror images of b, starting with b's own. Arrows turn with the board.
func Symmetries(b *level.Board) []*level.Board {
	var all []*level.Board
	for i := range 8 {
		all = append(all, b)
		squares := make([][]tile.Square, b.Width())
		for x := range squares {
			for y := range b.Height() {
				s := b.Square(level.Cell{X: x, Y: y})
				if s.Ground == tile.GroundArrow || s.Ground == tile.GroundGate {
					s.Dir ^= 1
					if i != 3 && (s.Dir == lurd.Up || s.Dir == lurd.Down) {
						s.Dir = s.Dir.Opposite()
					}
				}
				squares[x] = append(squares[x], s)
			}
		}
		if i != 3 {
			slices.Reverse(squares) // a transposition and a flip make a quarter turn
		}
		var err error
		b, err = build(level.Rules{SpareCrates: true}, squares)
		if err != nil {
			panic(err)
		}
	}
	return all
}

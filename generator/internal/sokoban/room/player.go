package room

import (
	"slices"

	"cratemill/internal/look"
	"cratemill/internal/lurd"
	"cratemill/level"
)

// placePlayer picks a cell from which plain floor and goals lead to the start, and returns that walk too. It chooses as
// people do: on the axis of a symmetric start, or else in line with the crates, some way from the first push, and not
// in a dead end or on a goal.
func (b *Builder) placePlayer(d Draft, on *level.Board, start int) (player level.Cell, walk string) {
	obstacles, crates := d.find(d.isSpecial), on.Start().Crates()
	if slices.Contains(obstacles, start) {
		return d.cell(start), ""
	}
	for _, crate := range crates {
		obstacles = append(obstacles, d.number(crate))
	}
	region := d.flood(nil, start, obstacles...)
	chosen, most, aloof := 0, -1, b.Random.IntN(3) > 0
	axes := look.Symmetries(nil, crates)
	for i, cell := range region {
		c := d.cell(cell)
		onAxis := slices.ContainsFunc(axes, func(t look.Turn) bool { return t.Keeps([]level.Cell{c}) })
		inLine := slices.ContainsFunc(crates, func(crate level.Cell) bool {
			return crate.X == c.X || crate.Y == c.Y
		})
		beside := slices.ContainsFunc(crates, func(crate level.Cell) bool { return apart(crate, c) == 1 })
		points := 12*oneIf(isPlain(d.tiles[cell])) + 10*oneIf(d.exits(cell) > 1) + 2*oneIf(d.exits(cell) > 2)
		points += 5*oneIf(onAxis) + oneIf(inLine)
		// The flood lists the cells from the first push outward.
		points += min(3*i/len(region)+2*oneIf(i > 0), 4) + 3*oneIf(aloof && !beside) + b.Random.IntN(5)
		if points > most {
			chosen, most = i, points
		}
	}
	return d.cell(region[chosen]), d.walkBack(region[:chosen+1])
}

// walkBack returns the moves from the last cell of a flood to its first.
func (d Draft) walkBack(flood []int) (moves string) {
	for len(flood) > 1 {
		steps, from := d.steps(), flood[len(flood)-1]
		to := slices.IndexFunc(flood, func(cell int) bool { return slices.Contains(steps[:], cell-from) })
		moves += lurd.Directions()[slices.Index(steps[:], flood[to]-from)].Walk().String()
		flood = flood[:to+1]
	}
	return moves
}

func apart(a, b level.Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

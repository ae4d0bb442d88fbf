// Package boardtest supplies boards to tests: random ones, their symmetries, and sets with known answers.
package boardtest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Parse reads a board whose rows are separated by '|' or by line breaks.
func Parse(t testing.TB, text string) *level.Board {
	t.Helper()
	b, err := level.Parse(strings.FieldsFunc(text, func(c rune) bool { return c == '|' || c == '\n' }))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return b
}

// AllRules returns every combination of the rules, with chains of 1, 2 and 3.
func AllRules() []level.Rules {
	var all []level.Rules
	for chain := range 3 {
		for flags := range 8 {
			all = append(all, level.Rules{
				Metric: level.Metric(flags & 1), Chain: chain + 1, Pull: flags&2 != 0, Slide: flags&4 != 0,
			})
		}
	}
	return all
}

// Random returns a board of the given outer size, with about a fifth of its inside walled. Its crates, goals and
// player lie within some 6 by 6 patch, which keeps the solutions in a large room short. It may be unsolvable.
func Random(random *rand.Rand, width, height, crates int) *level.Board {
	grid := make([][]byte, height)
	for y := range grid {
		grid[y] = bytes.Repeat([]byte{'#'}, width)
		for x := 1; x < width-1 && y > 0 && y < height-1; x++ {
			if random.IntN(5) > 0 {
				grid[y][x] = ' '
			}
		}
	}
	across, down := min(width-2, 6), min(height-2, 6)
	left, top := 1+random.IntN(width-1-across), 1+random.IntN(height-1-down)
	tile := func(i int) *byte { return &grid[top+i/across][left+i%across] }
	for _, i := range random.Perm(across * down)[:crates] {
		*tile(i) = '.'
	}
	for n, i := range random.Perm(across * down)[:crates+1] {
		pieces := "$*"
		if n == crates {
			pieces = "@+"
		}
		if *tile(i) == '.' {
			*tile(i) = pieces[1]
		} else {
			*tile(i) = pieces[0]
		}
	}
	return fromGrid(grid)
}

// Scrambled returns a board like those of [Random] that can be solved, at least without sliding: its crates are
// dragged off their goals by a random walk.
func Scrambled(random *rand.Rand, width, height, crates, steps int) *level.Board {
	b := Random(random, width, height, crates)
	p := b.Start()
	for _, crate := range p.Crates() {
		i := slices.IndexFunc(b.Find(tile.Tile.HasGoal), func(c level.Cell) bool { return !p.HasCrate(c) })
		if !b.Tile(crate).HasGoal() {
			p = p.MoveCrate(crate, b.Find(tile.Tile.HasGoal)[i])
		}
	}
	if p.HasCrate(p.Player) {
		return Scrambled(random, width, height, crates, steps)
	}
	for range steps {
		d := lurd.Direction(random.IntN(4))
		if ahead, behind := p.Player.Next(d), p.Player.Next(d.Opposite()); b.Inside(ahead) && !p.HasCrate(ahead) {
			if p.HasCrate(behind) {
				p = p.MoveCrate(behind, p.Player)
			}
			p.Player = ahead
		}
	}
	return b.At(p)
}

func fromGrid(grid [][]byte) *level.Board {
	b, err := level.Parse(strings.Split(string(bytes.Join(grid, []byte("\n"))), "\n"))
	if err != nil {
		panic(err)
	}
	return b
}

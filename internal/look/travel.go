package look

import (
	"math"
	"math/bits"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// Distances returns the steps from a cell to every other, with no crate in the way, by y*width + x. Cells that can't
// be reached get the number of cells on the board.
func Distances(b *level.Board, from level.Cell) []int {
	size := b.Width() * b.Height()
	steps := slices.Repeat([]int{size}, size)
	steps[from.Y*b.Width()+from.X] = 0
	for queue := append(make([]level.Cell, 0, 128), from); len(queue) > 0; queue = queue[1:] {
		for _, d := range lurd.Directions() {
			next := queue[0].Next(d)
			if at := next.Y*b.Width() + next.X; b.Inside(next) && steps[at] == size {
				steps[at] = steps[queue[0].Y*b.Width()+queue[0].X] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}

// mostMatched is how many crates [Haul] matches exactly. The work doubles with each.
const mostMatched = 14

// Haul returns the mean walking distance from a crate to its goal, in tenths, under the cheapest matching. With many
// crates, each goal takes the crate that is nearest.
func Haul(b *level.Board) int {
	outside := func(c level.Cell) bool { return !b.Inside(c) }
	crates, goals := slices.DeleteFunc(b.Start().Crates(), outside), slices.DeleteFunc(b.Goals(), outside)
	if len(goals) == 0 || len(crates) < len(goals) {
		return 0
	}
	costs, nearest := make([][]int, len(goals)), 0
	for i, goal := range goals {
		steps := Distances(b, goal)
		for _, crate := range crates {
			costs[i] = append(costs[i], steps[crate.Y*b.Width()+crate.X])
		}
		nearest += slices.Min(costs[i])
	}
	if len(crates) > mostMatched {
		return 10 * nearest / len(goals)
	}
	return 10 * cheapestMatching(costs) / len(goals)
}

// cheapestMatching gives each row a column of its own.
func cheapestMatching(costs [][]int) int {
	// least has, for each set of columns, the least cost of giving them to the first rows.
	least, cheapest := slices.Repeat([]int{math.MaxInt32}, 1<<len(costs[0])), math.MaxInt32
	least[0] = 0
	for taken, cost := range least {
		switch row := bits.OnesCount(uint(taken)); {
		case row == len(costs):
			cheapest = min(cheapest, cost)
		case row < len(costs):
			for column, more := range costs[row] {
				if with := taken | 1<<column; with != taken {
					least[with] = min(least[with], cost+more)
				}
			}
		}
	}
	return cheapest
}

// Runs counts a play's runs of pushes on one crate, and its pushes.
func Runs(rules level.Rules, b *level.Board, play level.Play) (runs, pushes int) {
	var last level.Cell
	for i, move := range []lurd.Move(play.Moves) {
		motion := rules.Motion(b, play.Positions[i], level.Step{Move: move, To: play.Positions[i+1]})
		if len(motion.Crates) == 0 {
			continue
		}
		path := motion.Crates[0]
		if pushes == 0 || path[0] != last {
			runs++
		}
		pushes, last = pushes+1, path[len(path)-1]
	}
	return runs, pushes
}

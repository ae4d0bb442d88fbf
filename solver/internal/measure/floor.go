package measure

import (
	"context"
	"errors"
	"math"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// far is the distance of a cell from which a crate can reach no goal.
const far = math.MaxInt16

// Floor is a level under built-in rules, with each cell's distance from the goals.
type Floor struct {
	*graph.Stepper
	board *level.Board
	rules level.Rules
	// distances has, for each colour of crate, the fewest cells that one must cross to reach a goal that it covers,
	// if nothing is in its way.
	distances [][]int16
	// spare says that some crate needn't end on a goal.
	spare bool
	// start is where the player can go before the first push. It is empty if that is over budget.
	start graph.Region
}

// NewFloor takes a test of whether a crate on a cell may reach a goal. It fails only when ctx ends.
func NewFloor(
	ctx context.Context, b *level.Board, rules level.Rules, useful func(level.Cell) bool, positions int,
) (*Floor, error) {
	f := &Floor{Stepper: graph.NewStepper(b, rules, useful), board: b, rules: rules}
	f.spare = !rules.Traits(b).CratesNeeded
	for _, color := range append([]string{""}, b.Colors()...) {
		f.distances = append(f.distances, distancesOf(b, rules, color))
	}
	var err error
	f.start, err = f.Region(ctx, b.Start(), positions)
	if errors.Is(err, budget.ErrSpent) {
		err = nil
	}
	return f, err
}

// distancesOf works backward from the goals. Chains and slides cross only cells that single pushes could cross.
func distancesOf(b *level.Board, rules level.Rules, color string) []int16 {
	distance := filled[int16](b.Width()*b.Height(), far)
	queue := slices.DeleteFunc(b.Goals(), func(goal level.Cell) bool {
		wanted := b.Square(goal).Label
		return wanted != "" && wanted != color
	})
	for _, goal := range queue {
		distance[graph.Number(b, goal)] = 0
	}
	for i := 0; i < len(queue); i++ {
		onto := queue[i]
		for _, d := range lurd.Directions() {
			from := onto.Next(d)
			movable := b.Inside(from.Next(d)) || rules.Pull && b.Inside(onto.Next(d.Opposite()))
			if movable && b.Inside(from) && b.Inside(onto) && distance[graph.Number(b, from)] == far {
				distance[graph.Number(b, from)] = distance[graph.Number(b, onto)] + 1
				queue = append(queue, from)
			}
		}
	}
	return distance
}

// Openings counts the pushes of the graph that can be made at the start, after any walk. A level that is already won
// has none. They are unknown if the walks are over budget.
func (f *Floor) Openings() (openings int, known bool) {
	if f.board.Won(f.board.Start()) {
		return 0, true
	}
	var pushes []graph.Push
	for _, exit := range f.start.Exits {
		pushes = append(pushes, exit.Push)
	}
	return countDistinct(pushes), f.start.Positions != nil
}

// countDistinct counts a push once, though walks that break different floor may lead to it.
func countDistinct(pushes []graph.Push) int {
	distinct := map[graph.Push]bool{}
	for _, push := range pushes {
		push.To = 0
		distinct[push] = true
	}
	return len(distinct)
}

// shutOff returns the cells of the crates that the player can't walk up to at the start.
func (f *Floor) shutOff() []uint16 {
	beside := make([]bool, f.cells())
	for _, p := range f.start.Positions {
		for _, d := range lurd.Directions() {
			beside[graph.Number(f.board, p.Player.Next(d))] = true
		}
	}
	return slices.DeleteFunc(f.crates(), func(crate uint16) bool { return beside[crate] })
}

// distance is that of a crate of some colour on a cell, or of one that has fallen.
func (f *Floor) distance(color uint8, cell uint16) int {
	if cell == graph.Nowhere {
		return far
	}
	return int(f.distances[color][cell])
}

// gain is how much nearer to the goals a push takes its crate.
func (f *Floor) gain(p graph.Push) int {
	return f.distance(p.Color, p.From) - f.distance(p.Color, p.Onto)
}

// uncovers reports whether a push starts on a goal that its crate covers, and covers whether it ends on one.
func (f *Floor) uncovers(p graph.Push) bool { return f.distance(p.Color, p.From) == 0 }
func (f *Floor) covers(p graph.Push) bool   { return f.distance(p.Color, p.Onto) == 0 }

func (f *Floor) cells() int { return len(f.distances[0]) }

// crates returns the cells on which the crates start, in rising order.
func (f *Floor) crates() []uint16 {
	var cells []uint16
	for _, c := range f.board.Start().Crates() {
		if f.board.Inside(c) {
			cells = append(cells, graph.Number(f.board, c))
		}
	}
	return cells
}

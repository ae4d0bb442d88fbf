package measure

import (
	"math"
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/engine"
)

// dead is the distance of a cell from which no crate can reach a goal.
const dead = math.MaxInt16

// nowhere is the number of no cell.
const nowhere uint16 = math.MaxUint16

// Floor is a level under built-in rules, with each cell's distance from the goals.
type Floor struct {
	board *level.Board
	rules level.Rules
	// distance is the fewest cells that a crate must cross to reach a goal, if no other is in its way.
	distance []int16
	// walked marks where the player can go before the first push, and firstPushes are those that can be made there.
	walked      []bool
	firstPushes []engine.Push
}

// NewFloor works backward from the goals. Chains and slides cross only cells that single pushes could cross.
func NewFloor(b *level.Board, rules level.Rules) *Floor {
	f := &Floor{board: b, rules: rules, distance: filled[int16](b.Width()*b.Height(), dead)}
	queue := b.Find(level.Tile.HasGoal)
	for _, goal := range queue {
		f.distance[f.number(goal)] = 0
	}
	for i := 0; i < len(queue); i++ {
		onto := queue[i]
		for _, d := range level.Directions() {
			from := onto.Next(d)
			movable := b.Inside(from.Next(d)) || rules.Pull && b.Inside(onto.Next(d.Opposite()))
			if movable && b.Inside(from) && b.Inside(onto) && f.distance[f.number(from)] == dead {
				f.distance[f.number(from)] = f.distance[f.number(onto)] + 1
				queue = append(queue, from)
			}
		}
	}
	f.walkFromStart()
	return f
}

// Openings counts the pushes that can be made at the start, after any walk, and put no crate on a dead cell.
// A level that is already won has none.
func (f *Floor) Openings() int {
	if f.board.Won(f.board.Start()) {
		return 0
	}
	openings := 0
	for _, push := range f.firstPushes {
		if f.distance[push.Onto] != dead {
			openings++
		}
	}
	return openings
}

// walkFromStart finds where the player can walk before the first push, and the pushes that can be made from there.
func (f *Floor) walkFromStart() {
	var steps []level.Step
	f.walked = make([]bool, len(f.distance))
	queue := []level.Position{f.board.Start()}
	f.walked[f.number(queue[0].Player)] = true
	for i := 0; i < len(queue); i++ {
		steps = f.rules.Steps(steps[:0], f.board, queue[i])
		for _, step := range steps {
			if step.Move.MovesCrate() {
				f.firstPushes = append(f.firstPushes, f.pushOf(queue[i], step))
			} else if at := f.number(step.To.Player); !f.walked[at] {
				f.walked[at], queue = true, append(queue, step.To)
			}
		}
	}
}

// shutOff returns the cells of the crates that the player can't walk up to at the start.
func (f *Floor) shutOff() []uint16 {
	return slices.DeleteFunc(f.crates(), func(crate uint16) bool {
		sides := level.Directions()
		return slices.ContainsFunc(sides[:], func(d level.Direction) bool { return f.walked[f.number(f.cell(crate).Next(d))] })
	})
}

func (f *Floor) isGoal(cell uint16) bool { return cell != nowhere && f.distance[cell] == 0 }

// gain is how much nearer to the goals a push takes its crate.
func (f *Floor) gain(p engine.Push) int { return int(f.distance[p.From]) - int(f.distance[p.Onto]) }

// pushOf describes a step that moves a crate as the graph of pushes does, but for the node that it leads to.
func (f *Floor) pushOf(before level.Position, step level.Step) engine.Push {
	d := step.Move.Direction()
	from := step.To.Player
	if step.Move.IsPull() {
		from = before.Player.Next(d.Opposite())
	}
	onto := from.Next(d)
	for before.HasCrate(onto) || !step.To.HasCrate(onto) {
		onto = onto.Next(d)
	}
	return engine.Push{From: f.number(from), Onto: f.number(onto), Move: step.Move}
}

func (f *Floor) number(c level.Cell) uint16 { return uint16(c.Y*f.board.Width() + c.X) }

func (f *Floor) cell(number uint16) level.Cell {
	return level.Cell{X: int(number) % f.board.Width(), Y: int(number) / f.board.Width()}
}

// crates returns the cells on which the crates start, in rising order.
func (f *Floor) crates() []uint16 {
	var cells []uint16
	for _, c := range f.board.Start().Crates() {
		if f.board.Inside(c) {
			cells = append(cells, f.number(c))
		}
	}
	return cells
}

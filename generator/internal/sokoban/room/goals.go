package room

import (
	"math/rand/v2"
	"slices"

	"cratemill/internal/look"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Figure is how the goals lie.
type Figure int

// The figures. Two goals or fewer always make one, so for them Scattered is Anyhow.
const (
	Anyhow Figure = iota
	// Scattered goals make no figure.
	Scattered
	// Row is a straight line with no gaps.
	Row
	// Cluster is any shape whose goals are joined side to side.
	Cluster
	// Pattern is symmetric, and close enough together to be seen as one.
	Pattern
	// Block is two rows side by side, or any other rectangle but for one cell.
	Block
)

// holds reports whether the goals of a draft make the figure.
func (f Figure) holds(d Draft, goals []int) bool {
	cells := make([]level.Cell, len(goals))
	for i, goal := range goals {
		cells[i] = d.cell(goal)
	}
	low, high := look.Bounds(cells)
	across, down := high.X-low.X, high.Y-low.Y
	switch f {
	case Scattered:
		return len(goals) < 3 || !look.Figure(cells)
	case Row:
		return min(across, down) == 0 && across+down < len(goals)
	case Cluster:
		return look.Joined(cells)
	case Block:
		return (across+1)*(down+1) <= len(goals)+1
	case Pattern:
		return look.Compact(cells) && look.Symmetric(cells)
	}
	return true
}

// figureTries is how many places are drawn for a figure before the room is taken to have none.
const figureTries = 40

// place draws cells of plain floor until they and the draft's goals are so many, and make the figure. It returns them
// all, or nil.
func (f Figure) place(d Draft, count int, random *rand.Rand) []int {
	goals, drawn := make([]int, 0, count), d.find(d.isGoal)
	for range figureTries * count {
		goals = append(goals[:0], drawn...)
		if len(goals) == 0 {
			goals = append(goals, d.pick(random, isPlain))
		}
		way := random.IntN(4)
		for step, tries := d.steps()[way], 0; len(goals) < count && tries < 4*count; tries++ {
			next := goals[len(goals)-1] + step
			if f == Block {
				next = goals[0] + len(goals)/2*step + len(goals)%2*d.steps()[(way+1)%4]
			} else if f != Row {
				next = f.near(d, goals, random)
			}
			if next >= 0 && next < len(d.tiles) && isPlain(d.tiles[next]) && !slices.Contains(goals, next) {
				goals = append(goals, next)
			}
		}
		if len(goals) == count && f.holds(d, goals) {
			return goals
		}
	}
	return nil
}

// near draws a cell that might go with some goals. It may be a wall, or off the draft.
func (f Figure) near(d Draft, goals []int, random *rand.Rand) int {
	cell := goals[random.IntN(len(goals))] + d.steps()[random.IntN(4)]
	switch {
	case f == Pattern && random.IntN(2) == 0:
		return cell + d.steps()[random.IntN(4)]
	case f == Anyhow || f == Scattered:
		if len(goals) == 1 || random.IntN(2) == 0 {
			return d.pick(random, isPlain)
		}
	}
	return cell
}

// moveGoals moves one goal, or slides them all, or lays the figure anew. It reports whether it found a way.
func (f Figure) moveGoals(d Draft, random *rand.Rand) bool {
	goals := d.find(d.isGoal)
	bare, moved := d.clone(), slices.Clone(goals)
	for _, goal := range goals {
		bare.tiles[goal] = tile.Floor
	}
	switch way := random.IntN(6); {
	case f < Row || f > Row && f != Block && way < 3:
		if !f.moveOne(d, moved, random) {
			return false
		}
	case way < 5:
		step := d.steps()[random.IntN(4)]
		for i := range moved {
			moved[i] += step
			if !isPlain(bare.tiles[moved[i]]) {
				return false
			}
		}
	default:
		moved = f.place(bare, len(goals), random)
		if moved == nil {
			return false
		}
	}
	for i, goal := range goals {
		bare.tiles[moved[i]] = d.tiles[goal]
	}
	copy(d.tiles, bare.tiles)
	return true
}

func (f Figure) moveOne(d Draft, goals []int, random *rand.Rand) bool {
	for range figureTries / 4 {
		i, to := random.IntN(len(goals)), f.near(d, goals, random)
		if to < 0 || to >= len(d.tiles) || !isPlain(d.tiles[to]) {
			continue
		}
		from := goals[i]
		goals[i] = to
		if f.holds(d, goals) {
			return true
		}
		goals[i] = from
	}
	return false
}

// symmetricGoals adds goals, each with its images, until a draft has so many. It reports whether it found a way.
// Each lies near the last, so that they are seen as one figure.
func (b *Builder) symmetricGoals(d Draft, count int) bool {
	with := d.clone()
	for range figureTries {
		copy(with.tiles, d.tiles)
		for try := 0; with.Goals() < count && try < 4*count; try++ {
			cell := with.pick(b.Random, isPlain)
			if goals := with.find(with.isGoal); len(goals) > 0 {
				cell = Pattern.near(with, goals, b.Random)
			}
			if cell >= 0 && cell < len(d.tiles) && b.Symmetry.allHold(with, cell, tile.Floor) {
				b.Symmetry.set(with, cell, tile.Goal)
			}
			if !with.HoldsPieces() {
				break
			}
		}
		if with.Goals() == count {
			copy(d.tiles, with.tiles)
			return true
		}
	}
	return false
}

// moveGoals changes the goals within the plan. It reports whether it found a way.
func (b *Builder) moveGoals(d Draft) bool {
	if !b.SymmetricGoals {
		return b.Goals.moveGoals(d, b.Random)
	}
	count := d.Goals()
	b.Symmetry.set(d, d.pick(b.Random, d.isGoal), tile.Floor)
	return b.symmetricGoals(d, count)
}

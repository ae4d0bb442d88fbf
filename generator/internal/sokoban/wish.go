package sokoban

import (
	"slices"

	"cratemill/internal/look"
	"cratemill/level"
	"cratemill/solver"
)

// wish is what a start should look like. The backward search ranks its starts by how far they miss it, so a style, a
// sketch and a full screen all steer the same climb.
type wish struct {
	// haul is how far the crates should be from the goals, in tenths. It asks for long runs of pushes too.
	haul int
	// near asks for crates among the goals.
	near bool
	// tidy asks for crates in a line or a figure, and picture for one that goes with the goals.
	tidy, picture bool
	// open asks that the player can walk over most of the room at the start.
	open bool
	// spread asks for a crate or a goal in each far part of the room.
	spread bool
}

// sketchMiss is the least miss of a start that lacks something of the sketch. It outweighs all the rest.
const sketchMiss = 1 << 10

// missTerm is one part of [solver.StartQuery.Miss].
type missTerm = func(solver.Layout) int

// query says what to look for in a room, given its solved board.
func (a *attempt) query(solved *level.Board, count int) solver.StartQuery {
	q := solver.StartQuery{Changes: a.changes + overshoot, Count: count, Beam: a.beam}
	var terms []missTerm
	if a.wish.haul > 0 {
		terms = append(terms, haulMiss(solved, a.wish.haul))
	}
	if a.wish.haul > 0 && a.beam == 0 && !a.settings.Rules.Slide {
		terms = append(terms, strideMiss)
	}
	if a.wish.near {
		terms = append(terms, nearMiss(solved))
	}
	if a.wish.tidy {
		terms = append(terms, unless(look.Tidy))
	}
	if a.wish.picture {
		terms = append(terms, unless(pictureTest(solved, a.rooms.Symmetry != nil)))
	}
	if a.wish.open && a.beam == 0 {
		free := len(look.Floor(solved)) - a.rooms.Crates
		terms = append(terms, func(l solver.Layout) int { return max(free*3/5-l.Reach+7, 0) / 8 })
	}
	if a.wish.spread {
		terms = append(terms, spreadMiss(solved, a.rooms.Crates))
	}
	if a.beam > 0 {
		// A beam can't tell how deep a start is. One in which the crates bar most of the room is seldom a chore.
		area := len(look.Floor(solved))
		terms = append(terms, func(l solver.Layout) int { return 6 * l.Reach / area })
	}
	if a.settings.Sketch != nil {
		q.Player, q.IdleCrates = a.given.DrawnPlayer, a.given.CratesOnGoals()
		terms = append(terms, drawnMiss(solved, a.given.DrawnCrates))
	}
	if terms != nil {
		q.Miss = func(l solver.Layout) (miss int) {
			for _, term := range terms {
				miss += term(l)
			}
			return miss
		}
	}
	return q
}

func unless(holds func(crates []level.Cell) bool) missTerm {
	return func(l solver.Layout) int {
		if holds(l.Crates) {
			return 0
		}
		return 2
	}
}

// haulMiss counts the steps by which the crates are too near the goals. One that is very far makes up for only so much.
func haulMiss(b *level.Board, haul int) missTerm {
	const mostSurplus = 25
	goals, tenths := b.Goals(), make([]int, b.Width()*b.Height())
	nearest := slices.Repeat([]int{len(tenths)}, len(tenths))
	for _, goal := range goals {
		for cell, steps := range look.Distances(b, goal) {
			tenths[cell] += 10 * steps
			nearest[cell] = min(nearest[cell], steps)
		}
	}
	for cell, sum := range tenths {
		// The distance to its own goal lies between the least and the mean.
		tenths[cell] = min((2*sum/len(goals)+10*nearest[cell])/3, haul+mostSurplus)
	}
	return func(l solver.Layout) int {
		short := haul * len(l.Crates)
		for _, crate := range l.Crates {
			short -= tenths[crate.Y*b.Width()+crate.X]
		}
		return max(short+9, 0) / 10
	}
}

// nearMiss counts the steps by which the crates are farther from the nearest goal than one and a half each.
func nearMiss(b *level.Board) missTerm {
	nearest := slices.Repeat([]int{b.Width() * b.Height()}, b.Width()*b.Height())
	for _, goal := range b.Goals() {
		lower(nearest, look.Distances(b, goal))
	}
	return func(l solver.Layout) int {
		over := -len(l.Crates) * 3 / 2
		for _, crate := range l.Crates {
			over += nearest[crate.Y*b.Width()+crate.X]
		}
		return max(over, 0)
	}
}

// lower takes the lesser of two distances to each cell.
func lower(least, steps []int) {
	for cell := range steps {
		least[cell] = min(least[cell], steps[cell])
	}
}

// strideMiss asks for more than the least stride, since a solution in the fewest moves has some more runs.
func strideMiss(l solver.Layout) int {
	return max((leastStride+5)*l.Changes-10*l.Pushes+29, 0) / 30
}

// pictureTest returns a test for crates that make one picture with a board's goals: they share a symmetry with them, or
// have the same figure. With ofRoom, the symmetry must be the room's too.
func pictureTest(b *level.Board, ofRoom bool) func(crates []level.Cell) bool {
	goals := b.Goals()
	turns, repeats := look.Symmetries(nil, goals), look.Figure(goals)
	if ofRoom {
		turns, repeats = look.Symmetries(nil, look.Floor(b)), false
	}
	return func(crates []level.Cell) bool {
		return slices.ContainsFunc(turns, func(t look.Turn) bool { return t.Keeps(crates) }) ||
			repeats && look.Shifted(crates, goals) ||
			(len(crates) > len(goals) || len(turns) == 0) && look.Compact(crates) && look.Symmetric(crates)
	}
}

// spreadMiss picks the cells that are farthest from the goals and from each other, and counts the steps by which each
// is too far from a crate.
func spreadMiss(b *level.Board, crates int) missTerm {
	floor := look.Floor(b)
	near := 2 + len(floor)/(10*crates)
	fromPieces := slices.Repeat([]int{len(floor)}, b.Width()*b.Height())
	mark := func(c level.Cell) []int {
		steps := look.Distances(b, c)
		lower(fromPieces, steps)
		return steps
	}
	for _, goal := range b.Goals() {
		mark(goal)
	}
	var corners [][]int
	remoteness := func(c level.Cell) int { return fromPieces[c.Y*b.Width()+c.X] }
	for len(corners) < (crates+1)/2 {
		farthest := slices.MaxFunc(floor, func(p, q level.Cell) int { return remoteness(p) - remoteness(q) })
		if remoteness(farthest) <= near {
			break
		}
		corners = append(corners, mark(farthest))
	}
	return func(l solver.Layout) (miss int) {
		for _, steps := range corners {
			miss += max(nearestCrate(b, steps, l.Crates)-near, 0)
		}
		return miss
	}
}

// drawnMiss counts the steps from each crate of a sketch to the nearest of a start. The player comes next.
func drawnMiss(b *level.Board, drawn []level.Cell) missTerm {
	var places [][]int
	for _, crate := range drawn {
		places = append(places, look.Distances(b, crate))
	}
	return func(l solver.Layout) (miss int) {
		for _, steps := range places {
			miss += nearestCrate(b, steps, l.Crates)
		}
		if miss > 0 || !l.AdmitsPlayer {
			miss++
		}
		return miss * sketchMiss
	}
}

// nearestCrate returns the least of some distances that a crate stands at.
func nearestCrate(b *level.Board, steps []int, crates []level.Cell) int {
	least := len(steps)
	for _, crate := range crates {
		least = min(least, steps[crate.Y*b.Width()+crate.X])
	}
	return least
}

package bestfirst

import (
	"context"
	"errors"
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// Outcome is what a search found out.
type Outcome struct {
	// Solved comes with a Solution. Lost means that there is proven to be none.
	Solved, Lost bool
	Solution     string
	// AtLeast is a lower bound on the pushes of any solution.
	AtLeast int
	// Positions is how much of the budget was spent.
	Positions int
}

// errLost ends the work on a level that is proven to have no solution.
var errLost = errors.New("no solution")

// puzzle is a level made ready for the searches, and what they have found out.
type puzzle struct {
	*position
	Outcome
	start     []crateSide
	distances [2]*distances
	pruner    *pruner
}

// run makes a search under a budget. Running out of it is no error.
func run(ctx context.Context, b *level.Board, positions int, search func(*puzzle) error) (Outcome, error) {
	meter := budget.NewMeter(ctx, positions)
	defer meter.Close()
	var z puzzle
	err := z.prepare(b, meter)
	z.Solved = err == nil && z.AtLeast == 0
	if err == nil && !z.Solved {
		err = search(&z)
	}
	z.Positions, z.Lost = meter.Spent(), errors.Is(err, errLost)
	if z.Lost || errors.Is(err, budget.ErrSpent) {
		err = nil
	}
	return z.Outcome, err
}

// prepare takes the crates that can never move for walls, and finds the first lower bound.
func (z *puzzle) prepare(b *level.Board, meter *budget.Meter) (err error) {
	cells := b.Find(func(tile.Tile) bool { return true })
	floor := slices.DeleteFunc(cells, func(c level.Cell) bool { return !b.Inside(c) })
	whole := newRoom(b, floor, meter)
	if err := whole.charge(2 * whole.distancesBytes()); err != nil {
		return err
	}
	z.position = newPosition(newRoom(b, newPosition(whole).floorInPlay(), meter))
	misplaced := len(b.Find(func(t tile.Tile) bool { return t.HasCrate() != t.HasGoal() }))
	for c := range z.next {
		misplaced -= oneIf(z.isTarget[forward][c] != z.isTarget[backward][c])
	}
	if misplaced > 0 || len(z.targets[forward]) != len(z.targets[backward]) {
		return errLost
	}
	z.start = z.sidesOf(z.targets[backward], z.player)
	z.distances[forward], err = newDistances(z.position, forward, z.start)
	if err != nil {
		return err
	}
	z.pruner = newPruner(z.position, z.distances[forward].live)
	var ok bool
	z.AtLeast, ok = z.distances[forward].match(z.start)
	if !ok {
		return errLost
	}
	return nil
}

// floorInPlay returns the cells that the player could reach if all crates but the frozen ones were gone.
func (p *position) floorInPlay() (floor []level.Cell) {
	anywhere := slices.Repeat([]sideSet{allSides}, p.size())
	open := slices.Clone(p.free)
	p.put(p.targets[backward]...)
	for _, c := range p.targets[backward] {
		if open[c] != 0 {
			for _, frozen := range p.frozen(c, anywhere) {
				open[frozen] = 0
			}
		}
	}
	for _, c := range slices.Sorted(slices.Values(p.flood(p.player, open, p.reach))) {
		floor = append(floor, p.places[c])
	}
	return floor
}

// inspectionBudget lets Inspect finish in any room of a usual size.
const inspectionBudget = 200_000

// Inspect gives the matching's bound and tests the start for deadlocks, without a search.
func Inspect(ctx context.Context, b *level.Board) (Outcome, error) {
	return run(ctx, b, inspectionBudget, func(z *puzzle) error {
		z.load(z.start)
		z.walk(z.player)
		for _, crate := range z.start {
			if _, lost := z.pruner.judge(z.start, crate.cell(), true); lost {
				return errLost
			}
			if err := z.charge(0); err != nil {
				return err
			}
		}
		return nil
	})
}

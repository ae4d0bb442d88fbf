package sokoban

import (
	"context"
	"slices"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/solver"
)

// sample tries some of the starts that a room has as it is.
func (a *attempt) sample(ctx context.Context, d room.Draft) error {
	const mostListed, mostSolved, mostFinished = 400, 24, 4
	if a.job.Board != nil && a.job.Searched > longSearch/10 {
		a.done = true // a large room may have no start with one idea alone, and is slow to show it
		return nil
	}
	solved, listed, _, err := a.deepStarts(ctx, d, backwardBudget/4, mostListed)
	if err != nil {
		return err
	}
	unfit := func(c candidate) bool { return c.short.idleCrates+c.short.covering > 0 }
	starts := slices.DeleteFunc(a.rank(solved, listed), unfit)
	a.job.Random.Shuffle(len(starts), func(i, j int) { starts[i], starts[j] = starts[j], starts[i] })
	finished := 0
	for _, start := range starts[:min(len(starts), mostSolved)] {
		b := solved.At(start.Position)
		proof, err := solver.Solve(ctx, b, a.options())
		a.job.Searched += proof.States
		if err != nil {
			return err
		}
		// Placing the player will move the par a little.
		if leeway := 1 + proof.Par/8; a.par.miss(proof.Par) > leeway {
			continue
		}
		if _, err := a.tryStart(ctx, d, solved, start.Start); err != nil {
			return err
		}
		finished++
		if a.over() || finished == mostFinished {
			break
		}
	}
	return nil
}

// takeDeepest makes a plain level: the deepest start that a short search finds in a room, with its proof.
func (a *attempt) takeDeepest(ctx context.Context, d room.Draft) error {
	const plainBudget = 1500
	count := 1
	if a.settings.CleanStart {
		count = startsToChoose
	}
	a.changes = plainBudget // as deep as the budget goes
	solved, starts, _, err := a.deepStarts(ctx, d, plainBudget*max(a.rooms.Crates-3, 1), count)
	if err != nil {
		return err
	}
	start := a.rank(solved, starts)[0]
	if start.IdleCrates > 0 {
		a.drop(idleCrate)
		return nil
	}
	b, err := a.rooms.Populate(d, solved.At(start.Position), start.Position.Player)
	if err != nil {
		return err
	}
	if found := a.misfitOfLook(b); found != flawless {
		a.drop(found)
		return nil
	}
	proof, err := solver.Solve(ctx, b, a.options())
	if err != nil {
		return err
	}
	found, err := a.misfitOfProof(ctx, b, proof)
	if found != flawless {
		a.drop(found)
		return err
	}
	a.offer(b, solver.Analysis{Result: proof}, flawless, 0)
	return nil
}

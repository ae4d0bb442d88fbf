package mutate

import (
	"context"
	"errors"
	"math"
	"slices"

	"cratemill/generator/internal/mutate/board"
	"cratemill/generator/internal/slot"
	"cratemill/solver"
)

const (
	// roundEffort is spent between two tries at finishing a level, and changeEffort on making one change.
	roundEffort, changeEffort = 100_000, 10
	// A slot has up to mostClimbs of mostRounds. Once it has a level, it goes on for no more than usualRounds.
	mostClimbs, mostRounds, usualRounds = 3, 14, 12
	// A board may take from leastEffort to mostEffort to solve.
	leastEffort, mostEffort = 4_000, 60_000
	// A change may lose up to so many points. The first round drifts, so that levels don't look like their example.
	driftLoss, climbLoss = 40, 12
	noBar                = math.MinInt / 2
)

var errSpent = errors.New("the climb has had all its effort")

// attempt is one climb of a slot.
type attempt struct {
	*Maker
	brief
	job *slot.Job
	// budget is the effort allowed for the next search. The climb is cut short when the job's has reached end.
	budget, end int
	// now is the board that the climb is at, and top is the best that it has been at.
	now, top candidate
	// best is the score of the job's level, if it has one.
	best int
}

// Fill puts a level in a job's outcome, or gives up after bounded effort.
func (m *Maker) Fill(ctx context.Context, job *slot.Job) error {
	for range mostClimbs {
		a := attempt{Maker: m, brief: m.brief(job.Slot, job.Random), job: job}
		a.end = job.Searched + 3*mostRounds*roundEffort/2
		switch err := a.run(ctx); {
		case errors.Is(err, errSpent):
			job.Dropped[string(overBudget)]++
		case err != nil:
			return err
		}
		if job.Puzzle != nil || job.Spent() {
			break
		}
	}
	return m.measureInFull(ctx, job)
}

// run climbs in rounds, and after each tries to finish the best board so far.
func (a *attempt) run(ctx context.Context) error {
	err := a.begin(ctx)
	if err == nil && !a.lesson {
		err = a.climb(ctx, driftLoss)
	}
	if err == nil && a.now.solved() {
		err = a.scrutinize(ctx, &a.now, noBar)
	}
	a.top = a.now
	tried, done := noBar, false
	for round := 1; round < mostRounds && err == nil && !a.job.Spent(); round++ {
		if a.job.Puzzle != nil && (done || round > usualRounds || a.job.Trial) {
			break
		}
		err = a.climb(ctx, climbLoss)
		if err == nil && a.top.score > tried {
			tried = a.top.score
			done, err = a.finish(ctx, a.top)
		}
	}
	return err
}

// begin mirrors the example, if the game plays the same that way, and gives a small one room to grow in.
func (a *attempt) begin(ctx context.Context) (err error) {
	a.budget = mostEffort
	a.now, err = a.rate(ctx, a.start, noBar)
	if err != nil || a.original != nil || a.sketch != nil {
		return err
	}
	random := a.job.Random
	mirrored, err := a.rate(ctx, a.start.Mirrored(random.IntN(2) == 0, random.IntN(2) == 0), noBar)
	if mirrored.solved() && mirrored.par == a.now.par {
		a.now = mirrored
	}
	const tries = 12
	for i := 0; i < tries && err == nil && a.changer.Resizes; i++ {
		row := i%2 == 0
		if row && a.now.Height >= min(a.size.Y, usualSide-1) || !row && a.now.Width >= min(a.size.X, usualSide) {
			continue
		}
		a.fitBudget()
		var grown candidate
		grown, err = a.rate(ctx, a.changer.Resize(a.now.Board, row, 1), noBar)
		if grown.solved() || !a.now.solved() {
			a.now = grown
		}
	}
	return err
}

// fitBudget lets the next board take twice the search that the present one did.
func (a *attempt) fitBudget() {
	a.budget = leastEffort
	if a.now.solved() {
		a.budget = min(max(leastEffort, 2*a.now.result.effort), mostEffort)
	}
}

// rate plays and judges a board, if it keeps to the habits.
func (a *attempt) rate(ctx context.Context, b board.Board, bar int) (candidate, error) {
	if breaches := a.breaches(b); breaches > 0 {
		return candidate{Board: b, score: misshapen - driftLoss*breaches}, ctx.Err()
	}
	c, err := a.play(ctx, b)
	if err == nil {
		err = a.judge(ctx, &c, bar)
	}
	return c, err
}

// climb changes the board for one round. It keeps a change that loses no more than a random share of some points.
func (a *attempt) climb(ctx context.Context, loss int) error {
	for end := a.job.Searched + roundEffort; a.job.Searched < end; a.job.Searched += changeEffort {
		changed := a.changer.Change(a.now.Board)
		if a.now.result.Status == solver.OverBudget {
			changed = a.changer.Shrink(changed)
		}
		if changed.Width == a.now.Width && slices.Equal(changed.Cells, a.now.Cells) {
			continue
		}
		a.fitBudget()
		bar := a.now.score - a.job.Random.IntN(loss+1)
		next, err := a.rate(ctx, changed, bar)
		if err == nil && loss == climbLoss && next.solved() && next.score > a.top.score {
			err = a.scrutinize(ctx, &next, bar)
		}
		if err != nil {
			return err
		}
		if next.score >= bar {
			a.now = next
		}
		if a.now.score > a.top.score {
			a.top = a.now
		}
	}
	return nil
}

// whyUnsolved gives the flaw of a board that is no level.
func (c *candidate) whyUnsolved() flaw {
	switch c.result.Status {
	case "":
		return outOfShape
	case solver.OverBudget:
		return overBudget
	}
	return noSolution
}

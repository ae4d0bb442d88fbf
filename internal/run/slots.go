package run

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"cratemill/generator"
	"cratemill/internal/collection"
	"cratemill/internal/near"
	"cratemill/internal/prove"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/taste"
	"cratemill/solver"
)

// Summary is what a run came to, even one that was cut short.
type Summary struct {
	record.Recipe
	// Settings are those of the recipe.
	Settings generator.Settings
	// Wanted is the number of levels asked for, or for a shard the number of slots.
	Wanted, Kept int
	// Dropped counts the candidates that were not kept, by reason.
	Dropped map[string]int
	// Best is the most promising level kept. Its Level is nil if there is none.
	Best queue.Ranked
}

// Tried returns the number of candidates, kept or dropped.
func (s Summary) Tried() int {
	tried := s.Kept
	for _, count := range s.Dropped {
		tried += count
	}
	return tried
}

const (
	droppedDuplicate = "duplicate"
	droppedNearCopy  = "near copy"
	// seedRange keeps a drawn seed short enough to type.
	seedRange = 1_000_000_000
	// A run spends at most one part in saveShare of its time on saving, however large the file grows.
	saveShare = 10
)

// runner works through the slots of a run in order, and hands the new levels over in batches.
type runner struct {
	Summary
	plan  Plan
	maker *generator.Generator
	// next is the first slot not yet dealt with, and a shard stops before end.
	next, end int
	// skip has the slots whose levels the file held at the start.
	skip   map[int]bool
	known  known
	batch  []fresh
	streak streak
	// unliked counts the new levels that miss something of the taste.
	unliked int
}

type fresh struct {
	*record.Level
	mark record.Fingerprint
	// shape is set if the level is compared for near copies.
	shape    near.Shape
	compared bool
}

// newRunner prepares for a plan, given what the collection holds so far.
func newRunner(ctx context.Context, plan Plan, recorded *collection.Collection) (*runner, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	if err := plan.lookUp(recorded); err != nil {
		return nil, err
	}
	maker, err := generator.New(ctx, plan.Settings)
	if err != nil {
		return nil, err
	}
	recipe := record.Recipe{Generator: generator.Version, Rules: plan.Settings.Rules, Game: record.GameID(plan.Game)}
	recipe.Settings, err = collection.Marshal(maker.Settings())
	if err != nil {
		return nil, err
	}
	recipe.Examples = maker.Settings().Examples
	recipe.Seed = *cmp.Or(plan.Seed, new(rand.Uint64N(seedRange)))
	if recipe.Rules.Chain == 1 {
		recipe.Rules.Chain = 0
	}
	summary := Summary{Recipe: recipe, Settings: maker.Settings(), Dropped: map[string]int{}}
	none := known{rules: recipe.Rules, exact: map[record.Fingerprint]int{}}
	return &runner{Summary: summary, plan: plan, maker: maker, known: none}, nil
}

// follow sets the runner to do what is left of a run.
func (r *runner) follow(run record.Run) {
	r.next, r.end, r.Wanted = run.Next, run.Target, max(run.Target-run.Kept, 0)
	if !r.plan.Shard.Whole() {
		r.Wanted = r.slotsLeft()
	}
}

func (r *runner) slotsLeft() int {
	stride := r.plan.Shard.Stride()
	return max(r.end-r.next+stride-1, 0) / stride
}

// done returns how much of what is wanted is there, saved or not.
func (r *runner) done() int {
	if r.plan.Shard.Whole() {
		return r.Kept + len(r.batch)
	}
	return r.Wanted - r.slotsLeft()
}

func (r *runner) slots() iter.Seq[int] {
	first := r.next
	return func(yield func(int) bool) {
		for slot := first; (r.plan.Shard.Whole() || slot < r.end) && yield(slot); {
			slot += r.plan.Shard.Stride()
		}
	}
}

func (r *runner) makeSlot(ctx context.Context, slot int) (generator.Outcome, error) {
	if r.skip[slot] {
		return generator.Outcome{Slot: slot}, nil
	}
	return r.maker.Slot(ctx, r.Seed, slot)
}

// work runs slots until the plan is met. It calls save, which must empty the batch, after pauses of at least the
// given length, and once more however the run ends.
func (r *runner) work(ctx context.Context, pause time.Duration, save func() error) error {
	if r.done() >= r.Wanted {
		return nil
	}
	r.report()
	defer r.reportTaste()
	due := time.Now().Add(pause)
	for outcome, err := range solver.Parallel(ctx, r.plan.Workers, r.slots(), r.makeSlot) {
		if err == nil {
			err = r.take(outcome)
		}
		start := time.Now()
		if err != nil || r.done() >= r.Wanted || !start.Before(due) {
			if err := cmp.Or(save(), err); err != nil {
				return err
			}
			if pause > 0 {
				due = time.Now().Add(max(pause, saveShare*time.Since(start)))
			}
		}
		r.report()
		if r.done() >= r.Wanted {
			break
		}
	}
	return nil
}

// reportTaste speaks up if over a fifth of the levels are only the nearest to the taste that the settings allow.
func (r *runner) reportTaste() {
	if 5*r.unliked > r.Kept {
		r.plan.notice("Only %d of %d new levels suit your taste in full. "+
			"Other settings, such as another difficulty, may do better.", max(r.Kept-r.unliked, 0), r.Kept)
	}
}

func (r *runner) report() {
	if r.plan.Progress != nil {
		r.plan.Progress(r.done(), r.Wanted)
	}
}

// take adds a slot's level to the batch if it is new. It fails when the run should give up.
func (r *runner) take(outcome generator.Outcome) error {
	r.next = outcome.Slot + r.plan.Shard.Stride()
	for reason, count := range outcome.Dropped {
		r.Dropped[reason] += count
	}
	switch {
	case r.skip[outcome.Slot]:
		r.streak.renew()
	case outcome.Puzzle == nil:
		r.streak.failures++
	default:
		r.sift(outcome)
	}
	inARow := r.streak.failures + r.streak.duplicates
	switch {
	case r.done() >= r.Wanted:
	case r.streak.ranDry():
		cause := fmt.Sprintf("%d slots in a row gave nothing new, so these settings have few levels left", inARow)
		return fmt.Errorf("%w: %w", ErrGaveUp, r.maker.Explain(cause, map[string]int{droppedDuplicate: inARow}))
	case r.streak.keepsFailing():
		cause := fmt.Sprintf("%d slots in a row found no level to fit the settings", inARow)
		return fmt.Errorf("%w: %w", ErrGaveUp, r.maker.Explain(cause, r.Dropped))
	}
	return nil
}

// sift adds a level to the batch, unless it repeats one that is known.
func (r *runner) sift(outcome generator.Outcome) {
	l := fresh{mark: record.FingerprintOf(outcome.Puzzle)}
	l.Level = prove.NewLevel(outcome.Puzzle, prove.Proof{Analysis: outcome.Analysis, Budget: r.Settings.Budget})
	l.ID = l.mark.ID()
	l.Origin = &record.Origin{Recipe: r.Brief(), Slot: outcome.Slot, Lesson: outcome.Lesson}
	l.Origin.Style = string(outcome.Style)
	l.shape, l.compared = near.ShapeOfLevel(l.Level, outcome.Puzzle, r.Rules, l.Solution)
	if slot, reason := r.known.find(l); reason != "" {
		r.Dropped[reason]++
		r.streak.duplicates++
		if slot == outcome.Slot {
			r.streak.renew() // the seed is retracing an earlier run, and will get past its end
		}
		return
	}
	r.known.exact[l.mark] = outcome.Slot
	if l.compared && r.siftsOwn() {
		r.known.near.Add(l.shape, outcome.Slot)
	}
	r.batch = append(r.batch, l)
	r.streak.renew()
	example := taste.Example{Board: outcome.Board, Measures: outcome.Analysis.Measures, Style: l.Style()}
	if like := r.Settings.Like; like != nil && !outcome.Lesson && !like.Likes(example) {
		r.unliked++
	}
}

// keep counts a level that has been saved.
func (r *runner) keep(l *record.Level) {
	r.Kept++
	if ranked := queue.Rank(l); ranked.Promise > r.Best.Promise || r.Best.Level == nil {
		r.Best = ranked
	}
}

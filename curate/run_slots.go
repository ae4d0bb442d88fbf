package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"cratemill/generator"
	"cratemill/solver"
)

// ErrGaveUp is the error of a run whose slots kept failing, or kept giving levels that it had already.
var ErrGaveUp = errors.New("gave up")

// Plan says what [Generate] or [Stream] is to make.
type Plan struct {
	Settings generator.Settings
	// Seed is drawn if it is nil, or with Resume taken from the last run that has the same settings.
	Seed *uint64
	// Count is how many new levels to keep. For a shard, it is how many slots all the shards divide.
	Count int
	Shard Shard
	// Resume finishes the recorded target, in place of asking for Count more.
	Resume bool
	// Workers is how many slots to work on at once, or 0 for all cores. It has no effect on the outcome.
	Workers int
	// Progress, if set, is called after each slot.
	Progress func(done, total int)
}

// Summary is what a run came to, even one that was cut short.
type Summary struct {
	Recipe
	// Wanted is the number of levels asked for, or for a shard the number of slots.
	Wanted, Kept int
	// Dropped counts the candidates that were not kept, by reason.
	Dropped map[string]int
	// Best is the most promising level kept. Its Level is nil if there is none.
	Best Ranked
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
	// seedRange keeps a drawn seed short enough to type.
	seedRange = 1_000_000_000
	// foreign is the slot of a board that another seed made, or a person.
	foreign = -1
	// A run spends at most one part in saveShare of its time on saving, however large the file grows.
	saveShare = 10
)

// mill works through the slots of a run in order, and hands the new levels over in batches.
type mill struct {
	Summary
	plan  Plan
	maker *generator.Generator
	// next is the first slot not yet dealt with, and a shard stops before end.
	next, end int
	// skip has the slots whose levels the file held at the start.
	skip map[int]bool
	// seen gives the slot that made each known board.
	seen     map[fingerprint]int
	batch    []fresh
	patience patience
}

type fresh struct {
	*Level
	mark fingerprint
}

func newMill(ctx context.Context, plan Plan) (*mill, error) {
	switch {
	case plan.Count < 1 || plan.Count > mostSlots:
		return nil, fmt.Errorf("the count is from 1 to %d, not %d", mostSlots, plan.Count)
	case !plan.Shard.whole() && !plan.Shard.valid():
		return nil, fmt.Errorf("there is no shard %s", plan.Shard)
	case !plan.Shard.whole() && plan.Seed == nil:
		return nil, errors.New("a shard needs a seed, the same for all the shards")
	}
	if err := plan.Settings.Rules.Check(); err != nil {
		return nil, err
	}
	maker, err := generator.New(ctx, plan.Settings)
	if err != nil {
		return nil, err
	}
	recipe := Recipe{Generator: generator.Version, Settings: maker.Settings()}
	recipe.Seed = *cmp.Or(plan.Seed, new(rand.Uint64N(seedRange)))
	// The rules stand beside the settings, as they do in the file.
	recipe.Rules, recipe.Settings.Rules = recipe.Settings.Rules, recipe.Rules
	if recipe.Rules.Chain == 1 {
		recipe.Rules.Chain = 0
	}
	summary := Summary{Recipe: recipe, Dropped: map[string]int{}}
	return &mill{Summary: summary, plan: plan, maker: maker, seen: map[fingerprint]int{}}, nil
}

// follow sets the mill to do what is left of a run.
func (m *mill) follow(run Run) {
	m.next, m.end, m.Wanted = run.Next, run.Target, max(run.Target-run.Kept, 0)
	if !m.plan.Shard.whole() {
		m.Wanted = m.slotsLeft()
	}
}

func (m *mill) slotsLeft() int {
	stride := m.plan.Shard.stride()
	return max(m.end-m.next+stride-1, 0) / stride
}

// done returns how much of what is wanted is there, saved or not.
func (m *mill) done() int {
	if m.plan.Shard.whole() {
		return m.Kept + len(m.batch)
	}
	return m.Wanted - m.slotsLeft()
}

func (m *mill) slots() iter.Seq[int] {
	first := m.next
	return func(yield func(int) bool) {
		for slot := first; (m.plan.Shard.whole() || slot < m.end) && yield(slot); {
			slot += m.plan.Shard.stride()
		}
	}
}

func (m *mill) makeSlot(ctx context.Context, slot int) (generator.Outcome, error) {
	if m.skip[slot] {
		return generator.Outcome{Slot: slot}, nil
	}
	return m.maker.Slot(ctx, m.Seed, slot)
}

// grind runs slots until the plan is met. It calls save, which must empty the batch, after pauses of at least the
// given length, and once more however the run ends.
func (m *mill) grind(ctx context.Context, pause time.Duration, save func() error) error {
	if m.done() >= m.Wanted {
		return nil
	}
	m.report()
	due := time.Now().Add(pause)
	for outcome, err := range solver.Parallel(ctx, m.plan.Workers, m.slots(), m.makeSlot) {
		if err == nil {
			err = m.take(outcome)
		}
		if start := time.Now(); err != nil || m.done() >= m.Wanted || !start.Before(due) {
			if err := cmp.Or(save(), err); err != nil {
				return err
			}
			if pause > 0 {
				due = time.Now().Add(max(pause, saveShare*time.Since(start)))
			}
		}
		if m.report(); m.done() >= m.Wanted {
			break
		}
	}
	return nil
}

func (m *mill) report() {
	if m.plan.Progress != nil {
		m.plan.Progress(m.done(), m.Wanted)
	}
}

// take adds a slot's level to the batch if it is new. It fails when the run should give up.
func (m *mill) take(outcome generator.Outcome) error {
	m.next = outcome.Slot + m.plan.Shard.stride()
	for reason, count := range outcome.Dropped {
		m.Dropped[reason] += count
	}
	switch {
	case m.skip[outcome.Slot]:
		m.patience.renew()
	case outcome.Board == nil:
		m.patience.failures++
	default:
		m.sift(outcome)
	}
	streak := m.patience.failures + m.patience.duplicates
	switch {
	case m.done() >= m.Wanted:
	case m.patience.ranDry():
		return fmt.Errorf("%w: %d slots in a row gave nothing new, so these settings have few levels left", ErrGaveUp, streak)
	case m.patience.keepsFailing():
		return fmt.Errorf("%w: %d slots in a row found no level to fit the settings (commonest reason: %s)",
			ErrGaveUp, streak, m.commonestReason())
	}
	return nil
}

func (m *mill) sift(outcome generator.Outcome) {
	mark := fingerprintOf(outcome.Board)
	slot, known := m.seen[mark]
	switch {
	case !known:
		l := newLevel(outcome.Board, outcome.Analysis, m.Settings.Budget)
		l.ID, l.Origin = mark.id(), &Origin{m.Recipe, outcome.Slot}
		m.seen[mark], m.batch = outcome.Slot, append(m.batch, fresh{l, mark})
		m.patience.renew()
	case slot == outcome.Slot:
		// The seed is retracing an earlier run with slightly other settings, and will get past its end.
		m.Dropped[droppedDuplicate]++
		m.patience.renew()
	default:
		m.Dropped[droppedDuplicate]++
		m.patience.duplicates++
	}
}

// keep counts a level that has been saved.
func (m *mill) keep(l *Level) {
	m.Kept++
	if ranked := rank(l); ranked.Promise > m.Best.Promise {
		m.Best = ranked
	}
}

func (m *mill) commonestReason() string {
	commonest := "none"
	for _, reason := range slices.Sorted(maps.Keys(m.Dropped)) {
		if m.Dropped[reason] > m.Dropped[commonest] {
			commonest = reason
		}
	}
	return commonest
}

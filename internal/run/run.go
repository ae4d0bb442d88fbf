// Package run records the generator's levels, in runs that can be resumed and sharded.
package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/internal/store"
)

// savePause is the least time between two saves of a run.
const savePause = 500 * time.Millisecond

// Generate adds proven levels to a collection, as pending, and creates it if need be. It saves as it goes,
// and keeps what it has when ctx ends or it fails with [ErrGaveUp]. The plan's rules must be the collection's.
// The file that results depends neither on the workers nor on interruptions that were resumed.
func Generate(ctx context.Context, file *store.File, plan Plan) (Summary, error) {
	recorded, err := file.Read()
	if err != nil {
		return Summary{}, err
	}
	if plan.Resume && plan.AsRecorded && len(recorded.Runs) > 0 {
		last, err := lastRun(recorded)
		if err != nil {
			return Summary{}, fmt.Errorf("%s: %w", file.Path, err)
		}
		if last.Complete() {
			settings, err := settingsOf(last.Recipe)
			return Summary{Recipe: last.Recipe, Settings: settings, Dropped: map[string]int{}}, err
		}
		if err := plan.follow(last); err != nil {
			return Summary{}, fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	r, err := newRunner(ctx, plan, recorded)
	if err != nil {
		return Summary{}, err
	}
	r = r.orWithFixedSize(ctx, plan, recorded)
	if err := r.learnExcepted(ctx, recorded); err != nil {
		return Summary{}, err
	}
	err = file.UpdateSome(ctx, func(c *collection.Collection) ([]*record.Level, error) {
		if err := file.AdoptRules(c, plan.Game, r.Rules); err != nil {
			return nil, err
		}
		return nil, r.begin(c)
	})
	if err != nil {
		return Summary{}, err
	}
	saving, release := store.WithGrace(ctx)
	defer release()
	err = r.work(ctx, savePause, func() error { return r.saveTo(saving, file) })
	return r.Summary, err
}

// Stream is like [Generate], but passes each level to emit in place of a file. It remembers only the shape of each.
func Stream(ctx context.Context, plan Plan, emit func(*record.Level) error) (Summary, error) {
	if plan.Resume {
		return Summary{}, errors.New("a stream leaves no record, so it can't be resumed")
	}
	r, err := newRunner(ctx, plan, collection.New())
	if err != nil {
		return Summary{}, err
	}
	if err := r.learnExcepted(ctx, collection.New()); err != nil {
		return Summary{}, err
	}
	r.follow(record.Run{Target: plan.Count, Next: plan.Shard.FirstSlot()})
	err = r.work(ctx, 0, func() error {
		for _, l := range r.batch {
			if err := emit(l.Level); err != nil {
				return err
			}
			r.keep(l.Level)
		}
		r.batch = r.batch[:0]
		return nil
	})
	return r.Summary, err
}

// begin records the run's target, and learns what the collection has already.
func (r *runner) begin(c *collection.Collection) error {
	if err := r.recall(c); err != nil {
		return err
	}
	run, found := c.Run(r.Recipe, r.plan.Shard)
	r.skip = c.SlotsHeld(r.Recipe)
	if r.plan.Shard.Whole() {
		run.Kept = max(run.Kept, len(r.skip)) // some may have come by import
	}
	switch {
	case r.plan.Resume && found:
	case r.plan.Resume || !r.plan.Shard.Whole():
		run.Target = max(run.Target, r.plan.Count)
	default:
		run.Target = run.Kept + r.plan.Count
	}
	r.follow(*run)
	run.Except = r.plan.Except
	r.learnCollection(c)
	return nil
}

// saveTo adds the batch to the file as it is now. Others may have written to it since the last save.
func (r *runner) saveTo(ctx context.Context, file *store.File) error {
	var added []*record.Level
	var saved record.Run
	err := file.UpdateSome(ctx, func(c *collection.Collection) ([]*record.Level, error) {
		if err := file.AdoptRules(c, r.plan.Game, r.Rules); err != nil {
			return nil, err
		}
		run, found := c.Run(r.Recipe, r.plan.Shard)
		if !found {
			run.Target = r.end
		}
		added = r.addBatch(c, run)
		saved = *run
		return added, nil
	})
	if err != nil {
		return err
	}
	for _, l := range added {
		r.keep(l)
	}
	if lost := len(r.batch) - len(added); lost > 0 {
		r.Dropped[droppedDuplicate] += lost
	}
	r.batch = nil
	if r.sharesTarget() {
		r.Wanted = r.Kept + max(saved.Target-saved.Kept, 0)
	}
	return nil
}

// sharesTarget reports whether levels that another process adds to the run count toward this one's goal.
func (r *runner) sharesTarget() bool { return r.plan.Resume && r.plan.Shard.Whole() }

func (r *runner) addBatch(c *collection.Collection, run *record.Run) (added []*record.Level) {
	for _, l := range r.batch {
		if r.sharesTarget() && run.Complete() {
			return added
		}
		if c.Holders()[l.mark] == nil {
			c.Insert(l.Level, l.mark)
			added = append(added, l.Level)
			run.Kept++
		}
		run.Next = max(run.Next, l.Origin.Slot+run.Shard.Stride())
	}
	run.Next, run.Target = max(run.Next, r.next), max(run.Target, run.Kept)
	return added
}

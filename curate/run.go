package curate

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// savePause is the least time between two saves of a run.
const savePause = 500 * time.Millisecond

// Generate adds proven levels to the collection at path, as pending, and creates it if need be. It saves as it goes,
// and keeps what it has when ctx ends or it fails with [ErrGaveUp]. The plan's rules must be the collection's.
// The file that results depends neither on the workers nor on interruptions that were resumed.
func Generate(ctx context.Context, path string, plan Plan) (Summary, error) {
	file := &File{path: path, appendOnly: true}
	recorded, err := file.readOrEmpty()
	if err != nil {
		return Summary{}, err
	}
	if plan.Resume && plan.AsRecorded && len(recorded.Runs) > 0 {
		last, err := recorded.lastRun()
		if err != nil {
			return Summary{}, fmt.Errorf("%s: %w", path, err)
		}
		if last.Complete() {
			return Summary{Recipe: last.Recipe, Dropped: map[string]int{}}, nil
		}
		plan.follow(last)
	}
	r, err := newRunner(ctx, plan, recorded)
	if err != nil {
		return Summary{}, err
	}
	err = file.Update(ctx, func(c *Collection) error {
		if err := file.adoptRules(c, r.Rules); err != nil {
			return err
		}
		return r.begin(c)
	})
	if err != nil {
		return Summary{}, err
	}
	saving, release := outlasting(ctx)
	defer release()
	err = r.work(ctx, savePause, func() error { return r.saveTo(saving, file) })
	return r.Summary, err
}

// Stream is like [Generate], but passes each level to emit in place of a file. It remembers only a fingerprint of each.
func Stream(ctx context.Context, plan Plan, emit func(*Level) error) (Summary, error) {
	if plan.Resume {
		return Summary{}, errors.New("a stream leaves no record, so it can't be resumed")
	}
	r, err := newRunner(ctx, plan, newCollection())
	if err != nil {
		return Summary{}, err
	}
	r.follow(Run{Target: plan.Count, Next: plan.Shard.firstSlot()})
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
func (r *runner) begin(c *Collection) error {
	if r.plan.Resume {
		if err := r.recall(c); err != nil {
			return err
		}
	}
	run, found := c.run(r.Recipe, r.plan.Shard)
	r.skip = c.slotsHeld(r.Recipe)
	if r.plan.Shard.whole() {
		run.Kept = max(run.Kept, len(r.skip)) // some may have come by import
	}
	switch {
	case r.plan.Resume && found:
	case r.plan.Resume || !r.plan.Shard.whole():
		run.Target = max(run.Target, r.plan.Count)
	default:
		run.Target = run.Kept + r.plan.Count
	}
	r.follow(*run)
	for mark, l := range c.holders() {
		r.seen[mark] = foreign
		if l.Origin != nil && l.Origin.Seed == r.Seed {
			r.seen[mark] = l.Origin.Slot
		}
	}
	return nil
}

// saveTo adds the batch to the file as it is now. Others may have written to it since the last save.
func (r *runner) saveTo(ctx context.Context, file *File) error {
	var added []*Level
	var saved Run
	err := file.Update(ctx, func(c *Collection) error {
		if err := file.adoptRules(c, r.Rules); err != nil {
			return err
		}
		run, found := c.run(r.Recipe, r.plan.Shard)
		if !found {
			run.Target = r.end
		}
		added = r.addBatch(c, run)
		saved = *run
		return nil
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
	if r.batch = nil; r.sharesTarget() {
		r.Wanted = r.Kept + max(saved.Target-saved.Kept, 0)
	}
	return nil
}

// sharesTarget reports whether levels that another process adds to the run count toward this one's goal.
func (r *runner) sharesTarget() bool { return r.plan.Resume && r.plan.Shard.whole() }

func (r *runner) addBatch(c *Collection, run *Run) (added []*Level) {
	for _, l := range r.batch {
		if r.sharesTarget() && run.Complete() {
			return added
		}
		if c.holder(l.mark) == nil {
			c.insert(l.Level, l.mark)
			added = append(added, l.Level)
			run.Kept++
		}
		run.Next = max(run.Next, l.Origin.Slot+run.Shard.stride())
	}
	run.Next, run.Target = max(run.Next, r.next), max(run.Target, run.Kept)
	return added
}

package curate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// savePause is the least time between two saves of a run.
const savePause = 500 * time.Millisecond

// Generate adds proven levels to the collection at path, as pending, and creates it if need be. It saves as it goes,
// and keeps what it has when ctx ends or it fails with [ErrGaveUp]. The plan's rules must be the collection's.
// The file that results depends neither on the workers nor on interruptions that were resumed.
func Generate(ctx context.Context, path string, plan Plan) (Summary, error) {
	m, err := newMill(ctx, plan)
	if err != nil {
		return Summary{}, err
	}
	file := &File{path: path, appendOnly: true}
	err = file.Update(ctx, func(c *Collection) error {
		if err := file.adoptRules(c, m.Rules); err != nil {
			return err
		}
		return m.begin(c)
	})
	if err != nil {
		return Summary{}, err
	}
	saving, release := outlasting(ctx)
	defer release()
	err = m.grind(ctx, savePause, func() error { return m.saveTo(saving, file) })
	return m.Summary, err
}

// Stream is like [Generate], but passes each level to emit in place of a file. It remembers only a fingerprint of each.
func Stream(ctx context.Context, plan Plan, emit func(*Level) error) (Summary, error) {
	if plan.Resume {
		return Summary{}, errors.New("a stream leaves no record, so it can't be resumed")
	}
	m, err := newMill(ctx, plan)
	if err != nil {
		return Summary{}, err
	}
	m.follow(Run{Target: plan.Count, Next: plan.Shard.firstSlot()})
	err = m.grind(ctx, 0, func() error {
		for _, l := range m.batch {
			if err := emit(l.Level); err != nil {
				return err
			}
			m.keep(l.Level)
		}
		m.batch = m.batch[:0]
		return nil
	})
	return m.Summary, err
}

// begin records the run's target, and learns what the collection has already.
func (m *mill) begin(c *Collection) error {
	if m.plan.Resume {
		if err := m.recall(c.Runs); err != nil {
			return err
		}
	}
	run, found := c.run(m.Recipe, m.plan.Shard)
	m.skip = c.slotsHeld(m.Recipe)
	if m.plan.Shard.whole() {
		run.Kept = max(run.Kept, len(m.skip)) // some may have come by import
	}
	switch {
	case m.plan.Resume && found:
	case m.plan.Resume || !m.plan.Shard.whole():
		run.Target = max(run.Target, m.plan.Count)
	default:
		run.Target = run.Kept + m.plan.Count
	}
	m.follow(*run)
	for mark, l := range c.holders() {
		m.seen[mark] = foreign
		if l.Origin != nil && l.Origin.Seed == m.Seed {
			m.seen[mark] = l.Origin.Slot
		}
	}
	return nil
}

// recall finds the run to resume: the last with the plan's settings, and an unfinished one for choice.
func (m *mill) recall(runs []Run) error {
	var chosen *Run
	for _, run := range slices.Backward(runs) {
		matches := run.Shard == m.plan.Shard && run.sameSettings(m.Recipe) && (m.plan.Seed == nil || run.Seed == m.Seed)
		if matches && (chosen == nil || chosen.Complete() && !run.Complete()) {
			chosen = &run
		}
	}
	if chosen == nil {
		return nil
	}
	if chosen.Generator != m.Generator && !chosen.Complete() {
		return fmt.Errorf("the run was begun by version %d of the generator, and this is version %d, which can't resume it",
			chosen.Generator, m.Generator)
	}
	m.Recipe = chosen.Recipe
	return nil
}

// saveTo adds the batch to the file as it is now. Others may have written to it since the last save.
func (m *mill) saveTo(ctx context.Context, file *File) error {
	var added []*Level
	var saved Run
	err := file.Update(ctx, func(c *Collection) error {
		if err := file.adoptRules(c, m.Rules); err != nil {
			return err
		}
		run, found := c.run(m.Recipe, m.plan.Shard)
		if !found {
			run.Target = m.end
		}
		added = m.addBatch(c, run)
		saved = *run
		return nil
	})
	if err != nil {
		return err
	}
	for _, l := range added {
		m.keep(l)
	}
	if lost := len(m.batch) - len(added); lost > 0 {
		m.Dropped[droppedDuplicate] += lost
	}
	if m.batch = nil; m.sharesTarget() {
		m.Wanted = m.Kept + max(saved.Target-saved.Kept, 0)
	}
	return nil
}

// sharesTarget reports whether levels that another process adds to the run count toward this one's goal.
func (m *mill) sharesTarget() bool { return m.plan.Resume && m.plan.Shard.whole() }

func (m *mill) addBatch(c *Collection, run *Run) (added []*Level) {
	for _, l := range m.batch {
		if m.sharesTarget() && run.Complete() {
			return added
		}
		if c.holder(l.mark) == nil {
			c.insert(l.Level, l.mark)
			added = append(added, l.Level)
			run.Kept++
		}
		run.Next = max(run.Next, l.Origin.Slot+run.Shard.stride())
	}
	run.Next, run.Target = max(run.Next, m.next), max(run.Target, run.Kept)
	return added
}

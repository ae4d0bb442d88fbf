package curate

import (
	"errors"
	"fmt"
	"slices"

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
	// Resume finishes the recorded target, in place of asking for Count more. With AsRecorded, it is that of the last
	// unfinished run, whatever its settings, and a run is started only if the collection has none.
	Resume, AsRecorded bool
	// Like is "accepted", for levels that suit the verdicts, or else the id of a level to make siblings of. LeadUp is
	// the id of a level to lead up to. Both complete Settings from the collection, or from From if that is set.
	Like, LeadUp string
	From         *Collection
	// Workers is how many slots to work on at once, or 0 for all cores. It has no effect on the outcome.
	Workers int
	// Progress, if set, is called after each slot, and Notice with whatever a person should know besides the summary.
	Progress func(done, total int)
	Notice   func(text string)
}

func (p *Plan) check() error {
	switch {
	case p.Count < 1 || p.Count > mostSlots:
		return fmt.Errorf("the count is from 1 to %d, not %d", mostSlots, p.Count)
	case !p.Shard.whole() && !p.Shard.valid():
		return fmt.Errorf("there is no shard %s", p.Shard)
	case !p.Shard.whole() && p.Seed == nil:
		return errors.New("a shard needs a seed, the same for all the shards")
	}
	return p.Settings.Rules.Check()
}

func (p *Plan) notice(format string, args ...any) {
	if p.Notice != nil {
		p.Notice(fmt.Sprintf(format, args...))
	}
}

// lookUp completes the settings with the levels or the verdicts that the plan refers to.
func (p *Plan) lookUp(recorded *Collection) (err error) {
	from, s := recorded, &p.Settings
	if p.From != nil {
		from = p.From
	}
	if p.LeadUp != "" {
		if s.LeadUp, _, err = from.original(p.LeadUp); err != nil {
			return err
		}
	}
	switch p.Like {
	case "":
	case string(Accepted):
		return p.learnTaste(from, recorded)
	default:
		var l *Level
		if s.Vary, l, err = from.original(p.Like); err != nil {
			return err
		}
		if s.Difficulty == "" && s.Motifs == nil {
			s.Difficulty, s.Motifs = l.Measures.Tier, l.Measures.Motifs
		}
	}
	return nil
}

func (c *Collection) original(id string) (*generator.Original, *Level, error) {
	l, err := c.Find(id)
	if err != nil {
		return nil, nil, err
	}
	b, err := l.Board()
	if err != nil {
		return nil, nil, fmt.Errorf("level %s: %w", id, err)
	}
	return &generator.Original{ID: l.ID, Rows: b.Rows(), Legend: b.Legend()}, l, nil
}

// learnTaste fits a model to the verdicts. A run that is resumed keeps its own, whatever has been judged since.
func (p *Plan) learnTaste(from, recorded *Collection) (err error) {
	if run := lastOf(recorded.Runs, func(run Run) bool { return run.Settings.Like != nil && p.covers(run) }); p.Resume && run != nil {
		p.Settings.Like = run.Settings.Like
		p.defaultTier(run.Settings.Difficulty)
		p.notice("Keeping to the taste that the run recorded: %v.", run.Settings.Like)
		return nil
	}
	var learned string
	if p.Settings.Like, learned, err = from.Taste(); err == nil {
		p.notice("%s", learned)
		p.defaultTier(from.commonestAccepted())
	}
	return err
}

// defaultTier sets the difficulty, unless the plan has one, or has settings that decide which can be reached.
func (p *Plan) defaultTier(tier solver.Tier) {
	if s := &p.Settings; s.Difficulty == "" && s.Crates == 0 && s.Width == 0 && s.Room == nil && s.MaxPar == 0 {
		s.Difficulty = tier
	}
}

// commonestAccepted returns the tier that has the most accepted levels, and the lower of two that have as many.
func (c *Collection) commonestAccepted() solver.Tier {
	counts := map[solver.Tier]int{}
	for _, l := range c.Levels {
		if l.Status == Accepted {
			counts[l.Measures.Tier]++
		}
	}
	return slices.MaxFunc(solver.Tiers(), func(a, b solver.Tier) int { return counts[a] - counts[b] })
}

// covers reports whether a run has the plan's shard, and its seed if it names one.
func (p *Plan) covers(run Run) bool {
	return run.Shard == p.Shard && (p.Seed == nil || run.Seed == *p.Seed)
}

// follow makes the plan that of a recorded run.
func (p *Plan) follow(run *Run) {
	p.Seed, p.Shard, p.Count, p.Like, p.LeadUp = &run.Seed, run.Shard, run.Target, "", ""
	p.Settings = run.Settings
}

// lastOf chooses the run to resume: the last that matches, and an unfinished one for choice. It is nil if none matches.
func lastOf(runs []Run, matches func(Run) bool) (chosen *Run) {
	for i, run := range slices.Backward(runs) {
		if matches(run) && (chosen == nil || chosen.Complete() && !run.Complete()) {
			chosen = &runs[i]
		}
	}
	return chosen
}

// lastRun returns the run to resume where nothing is said of its settings. The collection must have one.
func (c *Collection) lastRun() (*Run, error) {
	if run := lastOf(c.Runs, func(run Run) bool { return run.Rules.Equal(c.Rules) }); run != nil && !run.Complete() {
		return run, nil
	}
	run := lastOf(c.Runs, func(Run) bool { return true })
	if !run.Complete() {
		return nil, fmt.Errorf("the run with seed %d can't be resumed, since the rules have changed from (%s) to (%s)\n"+
			"To make its last levels under the new rules, start another with --count %d", run.Seed, run.Rules, c.Rules, run.Target-run.Kept)
	}
	return run, nil
}

// recall finds the run to resume, if there is one with the runner's settings.
func (r *runner) recall(c *Collection) error {
	run := lastOf(c.Runs, func(run Run) bool { return r.plan.covers(run) && r.sameSettings(run.Recipe) })
	if run == nil {
		return nil
	}
	r.Seed = run.Seed
	switch {
	case run.Complete() || run.Generator == r.Generator:
		r.Recipe = run.Recipe
	case run.Generator > r.Generator:
		return fmt.Errorf("the run was begun by version %d of the generator, and this is version %d, which can't resume it",
			run.Generator, r.Generator)
	default:
		r.plan.notice("The run was begun by version %d of the generator. Version %d goes on with it, so its other levels are not "+
			"those that version %[1]d would have made.", run.Generator, r.Generator)
		r.takeOver(c, run)
	}
	return nil
}

// takeOver makes an earlier generator's run this one's. Its levels keep their origins.
func (r *runner) takeOver(c *Collection, old *Run) {
	own := lastOf(c.Runs, func(run Run) bool { return run.Shard == old.Shard && run.same(r.Recipe) })
	if own == nil {
		old.Recipe = r.Recipe
		return
	}
	if old.Shard.whole() {
		own.Target, old.Target = own.Target+old.Target-old.Kept, old.Kept
	} else {
		own.Target, old.Target = max(own.Target, old.Target), old.Next
	}
}

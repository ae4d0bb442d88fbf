package run

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/game"
	"cratemill/generator"
	"cratemill/internal/collection"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/tier"
)

// ErrGaveUp is the error of a run whose slots kept failing, or kept giving levels that it had already.
var ErrGaveUp = errors.New("gave up")

// Plan says what [Generate] or [Stream] is to make.
type Plan struct {
	Settings generator.Settings
	// Game is the collection's own, or nil for Sokoban.
	Game game.Game
	// Seed is drawn if it is nil, or with Resume taken from the last run that has the same settings.
	Seed *uint64
	// Count is how many new levels to keep. For a shard, it is how many slots all the shards divide.
	Count int
	Shard record.Shard
	// Resume finishes the recorded target, in place of asking for Count more. With AsRecorded, it is that of the last
	// unfinished run, whatever its settings, and a run is started only if the collection has none.
	Resume, AsRecorded bool
	// Like is "accepted", for levels that suit the verdicts, or else the id of a level to make siblings of. LeadUp is
	// the id of a level to lead up to. Both complete Settings from the collection, or from From if that is set.
	Like, LeadUp string
	From         *collection.Collection
	// Except names files of whose levels the run is to make no near copy, and ReadLevels reads one. A run that is
	// resumed keeps those that it recorded.
	Except     []string
	ReadLevels func(path string) ([]record.Level, error)
	// Workers is how many slots to work on at once, or 0 for all cores. It has no effect on the outcome.
	Workers int
	// Progress, if set, is called after each slot, and Notice with whatever a person should know besides the summary.
	Progress func(done, total int)
	Notice   func(text string)
}

func (p *Plan) check() error {
	switch {
	case p.Count < 1 || p.Count > record.MostSlots:
		return fmt.Errorf("the count is from 1 to %d, not %d", record.MostSlots, p.Count)
	case !p.Shard.Whole() && !p.Shard.Valid():
		return fmt.Errorf("there is no shard %s", p.Shard)
	case !p.Shard.Whole() && p.Seed == nil:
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
func (p *Plan) lookUp(recorded *collection.Collection) (err error) {
	from, s := recorded, &p.Settings
	if p.From != nil {
		from = p.From
	}
	p.findExamples(recorded)
	if p.LeadUp != "" {
		s.LeadUp, _, err = original(from, p.LeadUp)
		if err != nil {
			return err
		}
	}
	switch p.Like {
	case "":
	case string(record.Accepted):
		if hasOwnRules(from) {
			return p.followAccepted(from, recorded)
		}
		return p.learnTaste(from, recorded)
	default:
		var l *record.Level
		s.Vary, l, err = original(from, p.Like)
		if err != nil {
			return err
		}
		if s.Difficulty == "" && s.Motifs == nil {
			s.Difficulty, s.Motifs = l.Measures.Tier, l.Measures.Motifs
		}
	}
	return nil
}

func original(c *collection.Collection, id string) (*generator.Original, *record.Level, error) {
	l, err := c.Find(id)
	if err != nil {
		return nil, nil, err
	}
	p, err := c.Load(l)
	if err != nil {
		return nil, nil, fmt.Errorf("level %s: %w", id, err)
	}
	d := p.Drawing()
	return &generator.Original{ID: l.ID, Rows: d.Rows, Legend: d.Legend}, l, nil
}

// learnTaste fits a model to the verdicts. A run that is resumed keeps its own, whatever has been judged since.
func (p *Plan) learnTaste(from, recorded *collection.Collection) (err error) {
	hasTaste := func(run record.Run) bool {
		settings, err := settingsOf(run.Recipe)
		return err == nil && settings.Like != nil && p.covers(run)
	}
	if run := lastOf(recorded.Runs, hasTaste); p.Resume && run != nil {
		settings, _ := settingsOf(run.Recipe) // hasTaste has read them
		p.Settings.Like = settings.Like
		p.defaultTier(settings.Difficulty)
		p.notice("Keeping to the taste that the run recorded: %v.", settings.Like)
		return nil
	}
	var learned string
	p.Settings.Like, learned, err = queue.Taste(from)
	if err == nil {
		p.notice("%s", learned)
		p.defaultTier(commonestAccepted(from))
	}
	return err
}

// defaultTier sets the difficulty, unless the plan has one, or has settings that decide which can be reached.
func (p *Plan) defaultTier(t tier.Tier) {
	s := &p.Settings
	if s.Difficulty == "" && s.Crates == 0 && s.Width == 0 && s.Room == nil && s.Sketch == nil && s.MaxPar == 0 {
		s.Difficulty = t
	}
}

// commonestAccepted returns the tier that has the most accepted levels, and the lower of two that have as many.
func commonestAccepted(c *collection.Collection) tier.Tier {
	counts := map[tier.Tier]int{}
	for _, l := range c.Levels {
		if l.Status == record.Accepted {
			counts[l.Measures.Tier]++
		}
	}
	return slices.MaxFunc(tier.All(), func(a, b tier.Tier) int { return counts[a] - counts[b] })
}

// covers reports whether a run has the plan's shard, and its seed if it names one.
func (p *Plan) covers(run record.Run) bool {
	return run.Shard == p.Shard && (p.Seed == nil || run.Seed == *p.Seed)
}

// follow makes the plan that of a recorded run.
func (p *Plan) follow(run *record.Run) (err error) {
	p.Seed, p.Shard, p.Count, p.Like, p.LeadUp = &run.Seed, run.Shard, run.Target, "", ""
	p.Settings, err = settingsOf(run.Recipe)
	return err
}

// settingsOf reads the settings of a recipe, with its rules.
func settingsOf(recipe record.Recipe) (generator.Settings, error) {
	settings := generator.Settings{Rules: recipe.Rules, Examples: recipe.Examples}
	if err := json.Unmarshal(recipe.Settings, &settings); err != nil {
		return settings, fmt.Errorf("the settings of the run with seed %d can't be read: %w", recipe.Seed, err)
	}
	return settings, nil
}

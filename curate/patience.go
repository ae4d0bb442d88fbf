package curate

// patience decides when a streak of fruitless slots is more than bad luck. It counts effort and never time, so a run
// gives up at the same slot on every machine.
type patience struct {
	failures, duplicates int // in the present streak
	levels, effort       int // before it
}

const (
	// failureEffort is that of a slot that used up all its retries, where one that found a level takes 1.
	failureEffort = 10
	// A streak may take the usual effort of a level times unlucky, which chance all but never does, within these bounds.
	unlucky                 = 30
	leastEffort, mostEffort = 8 * failureEffort, 300 * failureEffort
	// provenEffort is the least once the settings have shown that they can work.
	provenEffort = 20 * failureEffort
)

func (p *patience) streak() int { return failureEffort*p.failures + p.duplicates }

// renew ends a streak, at a slot that gave a level.
func (p *patience) renew() { *p = patience{levels: p.levels + 1, effort: p.effort + p.streak() + 1} }

func (p *patience) spent() bool {
	if p.levels == 0 {
		return p.streak() >= leastEffort
	}
	return p.streak() >= min(max(unlucky*p.effort/p.levels, provenEffort), mostEffort)
}

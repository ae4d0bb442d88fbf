package curate

// patience decides when a streak of fruitless slots is more than bad luck. It counts slots and never time, so a run
// gives up at the same one on every machine.
type patience struct {
	failures, duplicates    int // since the last new level
	levels, earlierFailures int // before it: the slots that gave a level, and those that failed
}

const (
	// After mostDuplicates, hardly one slot in a hundred is likely to give anything new.
	mostDuplicates = 200
	// Failures may run to unlucky times their usual number, which chance all but never does, within these bounds.
	unlucky                     = 30
	leastFailures, mostFailures = 16, 300
)

// renew ends a streak, at a slot that gave a level.
func (p *patience) renew() {
	*p = patience{levels: p.levels + 1, earlierFailures: p.earlierFailures + p.failures}
}

func (p *patience) ranDry() bool { return p.duplicates >= mostDuplicates }

func (p *patience) keepsFailing() bool {
	if p.levels == 0 {
		return p.failures >= leastFailures
	}
	return p.failures >= min(leastFailures+unlucky*(p.earlierFailures+1)/p.levels, mostFailures)
}

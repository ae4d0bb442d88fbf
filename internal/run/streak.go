package run

// streak counts the fruitless slots in a row, and decides when they are more than bad luck. It counts slots and
// never time, so a run gives up at the same one on every machine.
type streak struct {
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
func (s *streak) renew() {
	*s = streak{levels: s.levels + 1, earlierFailures: s.earlierFailures + s.failures}
}

func (s *streak) ranDry() bool { return s.duplicates >= mostDuplicates }

func (s *streak) keepsFailing() bool {
	if s.levels == 0 {
		return s.failures >= leastFailures
	}
	return s.failures >= min(leastFailures+unlucky*(s.earlierFailures+1)/s.levels, mostFailures)
}

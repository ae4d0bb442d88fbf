package curate

import (
	"fmt"

	"cratemill/level/format"
)

// twins finds the levels that repeat another's board or id.
type twins struct {
	levels  []format.Level
	boards  map[fingerprint]int
	earlier map[fingerprint]int
	ids     map[string]int
}

func newTwins(levels []format.Level) twins {
	t := twins{levels, map[fingerprint]int{}, map[fingerprint]int{}, map[string]int{}}
	for i, l := range levels {
		for _, rows := range historyOf(l).Earlier {
			t.earlier[fingerprintOfRows(rows)] = i
		}
	}
	return t
}

// faults must be called for each level in turn.
func (t twins) faults(i int) (faults []Fault) {
	l := t.levels[i]
	if first, taken := t.ids[l.ID]; !taken {
		t.ids[l.ID] = i
	} else if l.ID != "" && l.Object != nil {
		faults = append(faults, Fault{"duplicate-id", fmt.Sprintf("has the same id as level %d", t.levels[first].Index)})
	}
	if l.Board == nil {
		return faults
	}
	mark := fingerprintOf(l.Board)
	if first, taken := t.boards[mark]; taken {
		return append(faults, Fault{"duplicate", "duplicate of " + t.name(first)})
	}
	t.boards[mark] = i
	if edited, taken := t.earlier[mark]; taken && edited != i {
		faults = append(faults, Fault{"duplicate", "duplicate of an earlier board of " + t.name(edited)})
	}
	return faults
}

func (t twins) name(i int) string {
	if l := t.levels[i]; l.ID != "" {
		return fmt.Sprintf("level %d (%s)", l.Index, l.ID)
	}
	return fmt.Sprintf("level %d", t.levels[i].Index)
}

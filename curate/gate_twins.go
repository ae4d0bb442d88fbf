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
	ids     map[fileAndID]int
}

type fileAndID struct{ file, id string }

func newTwins(levels []format.Level) twins {
	t := twins{levels, map[fingerprint]int{}, map[fingerprint]int{}, map[fileAndID]int{}}
	for i, l := range levels {
		past := historyOf(l)
		for _, d := range earlierDrawings(past.Earlier, past.EarlierLegends, l.Legend) {
			t.earlier[d.fingerprint()] = i
		}
	}
	return t
}

// faults must be called for each level in turn.
func (t twins) faults(i int) (faults []Fault) {
	l := t.levels[i]
	if first, taken := t.ids[fileAndID{l.File, l.ID}]; !taken {
		t.ids[fileAndID{l.File, l.ID}] = i
	} else if l.ID != "" && l.Object != nil {
		faults = append(faults, Fault{FaultDuplicateID, fmt.Sprintf("has the same id as level %d", t.levels[first].Index)})
	}
	if l.Board == nil {
		return faults
	}
	mark := fingerprintOf(l.Board)
	if first, taken := t.boards[mark]; taken {
		return append(faults, Fault{FaultDuplicate, "duplicate of " + t.name(first)})
	}
	t.boards[mark] = i
	if edited, taken := t.earlier[mark]; taken && edited != i {
		faults = append(faults, Fault{FaultDuplicate, "duplicate of an earlier board of " + t.name(edited)})
	}
	return faults
}

func (t twins) name(i int) string {
	l := t.levels[i]
	name := fmt.Sprintf("level %d", l.Index)
	if l.ID != "" {
		name += " (" + l.ID + ")"
	}
	if l.File != "" {
		name += " of " + l.File
	}
	return name
}

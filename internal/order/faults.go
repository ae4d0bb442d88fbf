package order

import (
	"fmt"
	"slices"

	"cratemill/internal/record"
)

// Fault is an entry of the order that can't ship as it stands.
type Fault struct {
	Place
	Kind FaultKind
	// Cause follows the id in a sentence, as in "is rejected".
	Cause string
}

// FaultKind says what is wrong with an entry.
type FaultKind string

// The kinds of fault. Only an edit by hand makes the first two.
const (
	Unknown  FaultKind = "unknown"
	Repeated FaultKind = "repeated"
	Rejected FaultKind = "rejected"
	Unproven FaultKind = "unproven"
)

func (f Fault) Error() string {
	return fmt.Sprintf("level %d of the running order, %.40q in world %d, %s", f.Number, f.ID, f.World, f.Cause)
}

// IsBroken reports whether the fault leaves it unclear what the game is meant to be.
func (f Fault) IsBroken() bool { return f.Kind == Unknown || f.Kind == Repeated }

// Faults returns those of the order, at most one a place.
func (o *Order) Faults() []Fault { return faultsAt(o.Places()) }

// FaultsIn is [Order.Faults] for a file that was read as a pack.
func FaultsIn(pack *record.Pack) []Fault {
	if len(pack.Order) == 0 {
		return nil
	}
	byID := make(map[string]*record.Level, len(pack.Levels))
	for i := range slices.Backward(pack.Levels) {
		byID[pack.Levels[i].ID] = &pack.Levels[i]
	}
	return faultsAt(placesIn(pack.Order, func(id string) *record.Level { return byID[id] }))
}

func faultsAt(places []Place) (faults []Fault) {
	first := map[string]int{}
	for _, p := range places {
		switch {
		case p.Level == nil:
			faults = append(faults, Fault{p, Unknown, "is no level's id"})
		case first[p.ID] > 0:
			faults = append(faults, Fault{p, Repeated, fmt.Sprintf("is level %d already", first[p.ID])})
		case p.Level.Status == record.Rejected:
			faults = append(faults, Fault{p, Rejected, "is rejected"})
		case !isSolvable(p.Level):
			faults = append(faults, Fault{p, Unproven, "has no par"})
		}
		if first[p.ID] == 0 {
			first[p.ID] = p.Number
		}
	}
	return faults
}

func isSolvable(l *record.Level) bool { return l.Par != nil || l.Best > 0 }

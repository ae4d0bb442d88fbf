package queue

import (
	"cmp"
	"fmt"

	"cratemill/internal/record"
	"cratemill/solver"
)

// neutralPromise is that of a proven level about which nothing is known. The best points of the traits add up to 70.
const neutralPromise = 30

// A trait gives the points that one side of a level earns or loses, and the words for it if it stands out.
type trait func(solver.Measures) (points int, reason string)

var traits = []trait{interleaving, depth, choice, detours, pace, forcedStretch, lateDecisions, idleCrates}

// journeyTraits leave out walking and plain stretches, which a journey is bound to have.
var journeyTraits = []trait{interleaving, depth, choice, detours, lateDecisions, idleCrates}

// Rank judges one level by its measures alone.
func Rank(l *record.Level) Ranked {
	if l.Par == nil && l.Best > 0 {
		return Ranked{l, 0, []string{fmt.Sprintf("no par: solvable in %d, and in no fewer than %d", l.Best, l.AtLeast)}}
	}
	if l.Par == nil {
		return Ranked{l, 0, []string{"no par: " + cmp.Or(l.Unproven, "not proven yet")}}
	}
	promise, merits, faults := neutralPromise, []string{}, []string(nil)
	judges := traits
	switch {
	case l.Measures.Events != nil:
		judges = ownTraits
	case l.Style() == "journey":
		judges = journeyTraits
	}
	for _, judge := range judges {
		points, reason := judge(l.Measures)
		promise += points
		switch {
		case reason == "":
		case points > 0:
			merits = append(merits, reason)
		default:
			faults = append(faults, reason)
		}
	}
	return Ranked{l, min(max(promise, 1), 100), append(merits, faults...)}
}

func interleaving(m solver.Measures) (int, string) {
	switch {
	case m.Weave == nil:
		return 0, ""
	case m.Changes != nil && *m.Changes == 1:
		return -12, "only one crate is pushed"
	case *m.Weave <= 2:
		return -12, "the crates can be done one after another"
	}
	return min(4*(*m.Weave-2), 24), "crates must be interleaved"
}

func depth(m solver.Measures) (int, string) {
	switch {
	case m.Changes == nil:
		return 0, ""
	case *m.Changes < 8:
		return *m.Changes, ""
	}
	return min(*m.Changes, 18), fmt.Sprintf("takes at least %d changes of crate", *m.Changes)
}

func choice(m solver.Measures) (int, string) {
	switch {
	case m.Openings == nil:
		return 0, ""
	case *m.Openings < 2:
		return -10, "the first push is forced"
	case m.LosingOpenings == nil || *m.LosingOpenings == 0:
		return 3, ""
	case *m.LosingOpenings == 1:
		return 7, fmt.Sprintf("1 of %d openings loses", *m.Openings)
	}
	return min(4+3**m.LosingOpenings, 14), fmt.Sprintf("%d of %d openings lose", *m.LosingOpenings, *m.Openings)
}

func detours(m solver.Measures) (int, string) {
	if m.AwayPushes == nil || *m.AwayPushes < 2 {
		return 0, ""
	}
	return min(*m.AwayPushes, 8), fmt.Sprintf("%d pushes lead away from the goals", *m.AwayPushes)
}

// pace compares the moves with the changes of crate. Good hand-made levels take about 9 moves a change.
func pace(m solver.Measures) (int, string) {
	if m.Moves == nil || m.Changes == nil || *m.Changes < 1 {
		return 0, ""
	}
	switch perChange := *m.Moves / *m.Changes; {
	case perChange <= 6:
		return 6, "little walking"
	case perChange >= 12:
		return -min(perChange-9, 10), "a lot of walking"
	}
	return 0, ""
}

func forcedStretch(m solver.Measures) (int, string) {
	if m.ForcedRun == nil || m.Pushes == nil || *m.ForcedRun < 6 || 2**m.ForcedRun < *m.Pushes {
		return 0, ""
	}
	return -8, fmt.Sprintf("%d pushes in a row need no decision", *m.ForcedRun)
}

func lateDecisions(m solver.Measures) (int, string) {
	if m.LatePct == nil || *m.LatePct < 60 {
		return 0, ""
	}
	return -6, "most hard decisions come late"
}

func idleCrates(m solver.Measures) (int, string) {
	if m.IdleCrates == nil || *m.IdleCrates == 0 {
		return 0, ""
	}
	return -min(5**m.IdleCrates, 10), "not every crate has to move"
}

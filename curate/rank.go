package curate

import (
	"cmp"
	"fmt"
	"slices"

	"cratemill/solver"
)

// Ranked is a level in the review queue.
type Ranked struct {
	*Level
	// Promise is from 0 to 100: how much speaks for playing the level, whatever its tier.
	Promise int `json:"promise"`
	// Reasons say why, in plain words: first what speaks for the level, then what speaks against it.
	Reasons []string `json:"reasons"`
}

// Queue returns every level, whatever its verdict, in order of promise. Of the levels that share a room and its
// goals, all but the best are marked down. Verdicts don't affect the order, and ties keep that of the file.
func (c *Collection) Queue() []Ranked {
	queue := make([]Ranked, len(c.Levels))
	for i, l := range c.Levels {
		queue[i] = rank(l)
	}
	order := make([]int, len(queue))
	for i := range order {
		order[i] = i
	}
	byPromise := func(a, b int) int { return cmp.Or(cmp.Compare(queue[b].Promise, queue[a].Promise), cmp.Compare(a, b)) }
	slices.SortFunc(order, byPromise)
	firstInRoom := make(map[fingerprint]*Level, len(queue))
	for _, i := range order {
		queue[i].markDown(firstInRoom)
	}
	slices.SortFunc(order, byPromise)
	sorted := make([]Ranked, len(queue))
	for place, i := range order {
		sorted[place] = queue[i]
	}
	return sorted
}

// markDown lowers a level whose board is broken, or whose room has come up before.
func (r *Ranked) markDown(firstInRoom map[fingerprint]*Level) {
	b, err := r.Board()
	if err != nil {
		r.Promise, r.Reasons = 0, []string{"invalid: " + err.Error()}
		return
	}
	room := hashOf(b.CanonicalRoom())
	if first := firstInRoom[room]; first != nil {
		r.Promise, r.Reasons = r.Promise/2, append(r.Reasons, "same room and goals as "+first.ID)
	} else {
		firstInRoom[room] = r.Level
	}
}

// neutralPromise is that of a proven level about which nothing is known. The best points of the traits add up to 70.
const neutralPromise = 30

// A trait gives the points that one side of a level earns or loses, and the words for it if it stands out.
type trait func(solver.Measures) (points int, reason string)

var traits = []trait{interleaving, depth, choice, detours, pace, forcedStretch, lateDecisions, idleCrates}

func rank(l *Level) Ranked {
	if l.Par == nil && l.Best > 0 {
		return Ranked{l, 0, []string{fmt.Sprintf("no par: solvable in %d, and in no fewer than %d", l.Best, l.AtLeast)}}
	}
	if l.Par == nil {
		return Ranked{l, 0, []string{"no par: " + cmp.Or(string(l.Unproven), "not proven yet")}}
	}
	promise, merits, faults := neutralPromise, []string{}, []string(nil)
	for _, judge := range traits {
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

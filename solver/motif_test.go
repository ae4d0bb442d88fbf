package solver_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/internal/motif"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// notes is what a ban remembers, by cell.
type notes map[level.Cell]int

// A ban updates its notes for a shove, and reports whether the shove is allowed.
type ban func(notes, shove) bool

// winsUnder searches one step at a time for a solution that keeps to a ban, and ends with notes that will do.
func winsUnder(b *level.Board, rules level.Rules, allows ban, ends func(notes) bool) bool {
	type state struct {
		level.Position
		notes string
	}
	type walker struct {
		at    level.Position
		notes notes
		text  string
	}
	_, left := stepsLeft(b, rules)
	seen := map[state]bool{}
	for queue := []walker{{b.Start(), notes{}, ""}}; len(queue) > 0; queue = queue[1:] {
		w := queue[0]
		if b.Won(w.at) {
			if ends == nil || ends(w.notes) {
				return true
			}
			continue
		}
		for _, step := range rules.Steps(nil, b, w.at) {
			next := walker{step.To, w.notes, w.text}
			if left[step.To] == lost {
				continue
			}
			if step.Move.MovesCrate() {
				next.notes = maps.Clone(w.notes)
				if !allows(next.notes, shoveOf(b, rules, w.at, step)) {
					continue
				}
				next.text = fmt.Sprint(next.notes)
			}
			if key := (state{next.at, next.text}); !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return false
}

// carry moves a crate's note along with it, and puts another in its place unless that is 0.
func (n notes) carry(s shove, note int) {
	delete(n, s.from)
	if note != 0 && !s.fell {
		n[s.onto] = note
	}
}

// pushesToGoal is how far a crate alone is from a goal that it covers, if the player could be anywhere.
func pushesToGoal(b *level.Board, rules level.Rules, color string, from level.Cell) int {
	distance := map[level.Cell]int{from: 0}
	for queue := []level.Cell{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if s := b.Square(at); s.Ground == tile.GroundGoal && (s.Label == "" || s.Label == color) {
			return distance[at]
		}
		for _, d := range lurd.Directions() {
			_, seen := distance[at.Next(d)]
			if !seen && b.Inside(at.Next(d)) && (b.Inside(at.Next(d.Opposite())) || rules.Pull && b.Inside(at.Next(d).Next(d))) {
				distance[at.Next(d)], queue = distance[at]+1, append(queue, at.Next(d))
			}
		}
	}
	return lost
}

// floodFrom returns the cells that are joined to one, through those that are open.
func floodFrom(from level.Cell, open func(level.Cell) bool) []level.Cell {
	cells := []level.Cell{from}
	for i := 0; i < len(cells); i++ {
		for _, d := range lurd.Directions() {
			if next := cells[i].Next(d); open(next) && !slices.Contains(cells, next) {
				cells = append(cells, next)
			}
		}
	}
	return cells
}

func canWalkUpTo(b *level.Board, rules level.Rules, crate level.Cell) bool {
	positions := []level.Position{b.Start()}
	for i := 0; i < len(positions); i++ {
		if dx, dy := positions[i].Player.X-crate.X, positions[i].Player.Y-crate.Y; dx*dx+dy*dy == 1 {
			return true
		}
		for _, step := range rules.Steps(nil, b, positions[i]) {
			if !step.Move.MovesCrate() && !slices.Contains(positions, step.To) {
				positions = append(positions, step.To)
			}
		}
	}
	return false
}

// bansOf forbids each motif but the goals' order.
func bansOf(b *level.Board, rules level.Rules) map[motif.Motif]ban {
	const away, underWay, parked = 1, 2, 3
	return map[motif.Motif]ban{
		motif.PushAway: func(n notes, s shove) bool {
			note := n[s.from]
			if !s.uncovers && pushesToGoal(b, rules, s.color, s.onto) > pushesToGoal(b, rules, s.color, s.from) {
				note = away
			}
			n.carry(s, note)
			return note != away || !s.covers
		},
		motif.Circling: func(n notes, s shove) bool {
			cameBy := n[s.from]
			n.carry(s, 1+int(s.side))
			ring := func(c level.Cell) bool {
				return b.Inside(c) && c != s.from && max(c.X-s.from.X, s.from.X-c.X, c.Y-s.from.Y, s.from.Y-c.Y) == 1
			}
			return cameBy == 0 || slices.Contains(floodFrom(s.from.Next(lurd.Direction(cameBy-1)), ring), s.from.Next(s.side))
		},
		motif.OffGoal: func(_ notes, s shove) bool { return !s.uncovers || s.covers },
		motif.OpenWay: func(_ notes, s shove) bool { return !b.Start().HasCrate(s.from) || canWalkUpTo(b, rules, s.from) },
		motif.Parking: func(n notes, s shove) bool {
			resumed := n[s.from] == parked
			for crate := range n {
				n[crate] = parked
			}
			n.carry(s, underWay)
			if s.covers {
				delete(n, s.onto)
			}
			return !resumed
		},
	}
}

// noteOrder numbers the goals from 1, by the last push onto each.
func noteOrder(n notes, s shove) bool {
	if !s.covers {
		return true
	}
	if was := n[s.onto]; was > 0 {
		delete(n, s.onto)
		for goal, place := range n {
			if place > was {
				n[goal]--
			}
		}
	}
	n[s.onto] = len(n) + 1
	return true
}

func plainMotifs(b *level.Board, rules level.Rules) []motif.Motif {
	bans, motifs := bansOf(b, rules), []motif.Motif{}
	var order notes
	winsUnder(b, rules, noteOrder, func(n notes) bool { order = n; return true })
	for _, m := range motif.All() {
		if m != motif.GoalOrder && !winsUnder(b, rules, bans[m], nil) ||
			m == motif.GoalOrder && len(order) > 1 && !winsUnder(b, rules, noteOrder, func(n notes) bool { return !maps.Equal(n, order) }) {
			motifs = append(motifs, m)
		}
	}
	return motifs
}

// motifTally checks levels against the plain searches, and counts those with each motif.
type motifTally struct {
	levels int
	with   map[motif.Motif]int
}

func (tally *motifTally) check(t *testing.T, b *level.Board, rules level.Rules) {
	t.Helper()
	a := must(solver.Analyze(t.Context(), b, solver.Options{Rules: rules}))
	if a.Status != solver.Solved {
		return
	}
	if want := plainMotifs(b, rules); a.Motifs == nil || !slices.Equal(a.Motifs, want) {
		t.Errorf("under %s, got %v, want %v\n%s\n%v", rules, a.Motifs, want, b, b.Legend())
	}
	tally.levels++
	if tally.with == nil {
		tally.with = map[motif.Motif]int{}
	}
	for _, m := range a.Motifs {
		tally.with[m]++
	}
}

func (tally *motifTally) sawBothAnswers(t *testing.T) {
	t.Helper()
	t.Log(tally.levels, tally.with)
	for _, m := range motif.All() {
		if with := tally.with[m]; with == 0 || with == tally.levels {
			t.Errorf("%d of the %d levels have %s", with, tally.levels, m)
		}
	}
}

func TestMotifsAgreeWithSearchesThatForbidThem(t *testing.T) {
	var tally motifTally
	random := rand.New(rand.NewPCG(14, 0))
	for _, b := range boardtest.Read(t, "internal/measure/testdata/motifs.xsb") {
		tally.check(t, b, level.Rules{})
	}
	tally.check(t, boardtest.Parse(t, threeCrates), level.Rules{})
	for n := range rounds(15) {
		tally.check(t, deepBoard(t, random, level.Rules{}, 1+n%3), level.Rules{})
	}
	for _, rules := range []level.Rules{{Chain: 2}, {Slide: true}, {Pull: true}, {Chain: 2, Slide: true, Pull: true}} {
		for range rounds(3) {
			tally.check(t, deepBoard(t, random, rules, 2), rules)
		}
	}
	tally.sawBothAnswers(t)
}

func TestMotifsWithTilesAndSpareCrates(t *testing.T) {
	var tally motifTally
	for _, b := range small(boardtest.Collection(t, "../testdata/tiles.json")) {
		tally.check(t, b, level.Rules{})
	}
	random := rand.New(rand.NewPCG(15, 0))
	for range rounds(10) {
		b, rules := boardtest.Tiled(random, 6, 6, 2, boardtest.SomeKinds(random))
		tally.check(t, b, rules)
	}
	for range rounds(4) {
		tally.check(t, withSpareCrate(deepBoard(t, random, level.Rules{}, 3)), level.Rules{SpareCrates: true})
	}
	tally.sawBothAnswers(t)
}

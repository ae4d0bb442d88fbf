package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cratemill/curate/internal/jsonedit"
)

// ErrOwnWork is the error for a pack's file that holds levels, verdicts or notes that its collection doesn't have.
var ErrOwnWork = errors.New("holds work that the collection lacks or has since changed")

// What it costs a level, in the choice for one place of a pack.
const (
	costOfStraying = 200 // for each step of the climb that it is off the line
	costOfSameRoom = 100_000
	costOfSameSize = 8 // as the level before it, and as much again for the same number of crates
	// shortlist is how many levels on either side of the line are weighed.
	shortlist = 32
)

type packable struct {
	Ranked
	height       int // on the climb
	room         fingerprint
	size, crates int
}

// Pick chooses up to count proven levels for a pack, easiest first. Their difficulties lie near a straight line from
// the easiest on offer to the hardest. Near the line it prefers promise, and rooms unlike those already chosen.
func Pick(offered []Ranked, count int) []*Level {
	pool := packables(offered)
	if count = min(count, len(pool)); count <= 0 {
		return nil
	}
	low, high := pool[0].height, pool[len(pool)-1].height
	step := max((high-low)/count, 1)
	chosen, rooms := make([]*packable, 0, count), map[fingerprint]bool{}
	for place := range count {
		line := low + (high-low)*place/max(count-1, 1)
		middle, _ := slices.BinarySearchFunc(pool, line, func(p *packable, line int) int { return cmp.Compare(p.height, line) })
		best, least := 0, math.MaxInt
		for i := max(middle-shortlist, 0); i < min(middle+shortlist, len(pool)); i++ {
			cost := costOfStraying*max(pool[i].height-line, line-pool[i].height)/step + pool[i].sameness(chosen, rooms)
			if cost -= pool[i].Promise; cost < least {
				best, least = i, cost
			}
		}
		chosen, rooms[pool[best].room] = append(chosen, pool[best]), true
		pool = slices.Delete(pool, best, best+1)
	}
	slices.SortStableFunc(chosen, byHeight)
	levels := make([]*Level, len(chosen))
	for i, p := range chosen {
		levels[i] = p.Level
	}
	return levels
}

func byHeight(a, b *packable) int {
	return cmp.Or(cmp.Compare(a.height, b.height), cmp.Compare(*a.Par, *b.Par))
}

func (p *packable) sameness(chosen []*packable, rooms map[fingerprint]bool) (cost int) {
	if rooms[p.room] {
		cost += costOfSameRoom
	}
	if len(chosen) > 0 && chosen[len(chosen)-1].size == p.size {
		cost += costOfSameSize
	}
	if len(chosen) > 0 && chosen[len(chosen)-1].crates == p.crates {
		cost += costOfSameSize
	}
	return cost
}

// packables returns the proven levels, lowest first. The climb is in tenths of difficulty, on which a level too large
// to measure counts as the hardest. If no level has a difficulty, it is in par.
func packables(offered []Ranked) (pool []*packable) {
	hardest := -1
	for _, r := range offered {
		hardest = max(hardest, tenths(r.Measures.Difficulty, -1))
	}
	for _, r := range offered {
		b, err := r.Board()
		if err != nil || r.Par == nil {
			continue
		}
		p := &packable{r, tenths(r.Measures.Difficulty, hardest), hashOf(b.CanonicalRoom()), b.Width() * b.Height(), len(b.Start().Crates())}
		if hardest < 0 {
			p.height = *r.Par
		}
		pool = append(pool, p)
	}
	slices.SortStableFunc(pool, byHeight)
	return pool
}

func tenths(difficulty *float64, unknown int) int {
	if difficulty == nil {
		return unknown
	}
	return int(math.Round(*difficulty * 10))
}

// WritePack writes some of the collection's levels to path, in the given order, as a collection of their own.
// Unless forced, it replaces an earlier pack only if that loses nothing, and otherwise fails with [ErrOwnWork].
func (c *Collection) WritePack(ctx context.Context, path string, levels []*Level, force bool) error {
	return Update(ctx, path, func(pack *Collection) error {
		if at := slices.IndexFunc(pack.Levels, func(l *Level) bool { return !c.covers(l) }); at >= 0 && !force {
			return fmt.Errorf("%s %w, such as level %s", path, ErrOwnWork, pack.Levels[at].ID)
		}
		pack.Rules, pack.Runs, pack.Levels = c.Rules, nil, nil
		for _, l := range levels {
			copied := *l
			copied.stored = storedLevel{text: l.stored.text}
			pack.Levels = append(pack.Levels, &copied)
		}
		return nil
	})
}

// covers reports whether c has all that a level of a pack has, but for what a search can find again.
func (c *Collection) covers(l *Level) bool {
	own := c.byID[l.ID]
	if own == nil || own.stored.text == nil {
		return false
	}
	ours := jsonedit.Split(own.stored.text)
	for _, member := range jsonedit.Split(l.stored.text).Items {
		switch member.Name {
		case "id", "par", "solution", "unproven", "budget", "measures", "changed":
		default:
			pending := member.Name == "status" && l.Status == Pending
			if same := ours.Member(member.Name); !pending && (same == nil || !jsonedit.Same(same.Value, member.Value)) {
				return false
			}
		}
	}
	return true
}

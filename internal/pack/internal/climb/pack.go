// Package climb chooses the levels of a pack, and puts them in the order of play. All of it is in integers.
package climb

import (
	"cmp"
	"math"
	"slices"
)

// Level is what matters about a level to a pack.
type Level struct {
	ID string
	// Difficulty is in tenths.
	Difficulty, Par, Crates, Promise int
	// Room is the same for levels with the same walls and goals, and Size is the width times the height.
	Room string
	Size int
	// Motifs and Tiles have a bit for each motif that the level needs, and for each kind of special tile in it.
	Motifs, Tiles uint16
	// Lesson says that the level was made to teach, and LeadsUpTo is the id of the level that it was made to prepare.
	Lesson    bool
	LeadsUpTo string
}

// Pack chooses up to count levels, and returns their places in offered, in the order of play. With two worlds or
// more, it lets the climb dip where [World] starts a new one.
func Pack(offered []Level, count, worlds int) []int {
	if count = min(count, len(offered)); count <= 0 {
		return nil
	}
	pool := make([]*entry, len(offered))
	for i, l := range offered {
		pool[i] = &entry{Level: l, offer: i, height: l.Difficulty + lengthOf(l.Par)}
	}
	slices.SortStableFunc(pool, byHeight)
	chosen, stride := choose(pool, count)
	order := arrange(chosen, stride)
	dipAtWorlds(order, max(worlds, 1), stride)
	places := make([]int, 0, count)
	for _, e := range order {
		places = append(places, e.offer)
	}
	return places
}

type entry struct {
	Level
	offer int
	// height is where the level stands on the climb.
	height int
	// after holds the levels of the pack that should come before this one: its lead-ups, and those that bring in its ideas.
	after []*entry
}

// lengthOf is what a par adds to the height. From a first lesson to a hard level, it makes about half of the way. The
// root keeps long levels from counting for too much, and is exact on every machine.
func lengthOf(par int) int { return int(math.Sqrt(1600 * float64(max(par, 0)))) }

func apart(a, b int) int { return max(a-b, b-a) }

func byHeight(a, b *entry) int {
	return cmp.Or(cmp.Compare(a.height, b.height), cmp.Compare(a.Par, b.Par))
}

// What it costs a level to be like the one before it, in points of promise.
const (
	costOfSameSize   = 8
	costOfSameCrates = 4
	costOfSameIdeas  = 20
	costOfSameRoom   = 100_000
	costOfParting    = 200
)

func likeness(a, b *entry) (cost int) {
	switch {
	case a.LeadsUpTo != "" && (a.LeadsUpTo == b.ID || a.LeadsUpTo == b.LeadsUpTo):
		return -costOfParting // these belong together
	case a.Room == b.Room:
		cost += costOfSameRoom
	}
	if a.Size == b.Size {
		cost += costOfSameSize
	}
	if a.Crates == b.Crates {
		cost += costOfSameCrates
	}
	if a.Motifs == b.Motifs && a.Tiles == b.Tiles {
		cost += costOfSameIdeas
	}
	return cost
}

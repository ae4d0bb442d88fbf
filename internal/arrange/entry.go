package arrange

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/internal/collection"
	"cratemill/internal/queue"
	"cratemill/internal/record"
)

// entry is a level, with what its place in a game depends on.
type entry struct {
	*record.Level
	point
	// par is the best known solution's length, if there is no proof.
	par, promise, crates int
	// size is the width times the height.
	size int
	// room is the same for levels with the same walls and goals. It is slow to find, and most levels are never asked.
	room func() record.Fingerprint
	// ideas are all that it asks of a player. Of them, so many are tiles, and so many motifs.
	ideas         []*idea
	tiles, motifs int
	// isLesson says that it was made to teach, and leadsUpTo is the id of the level that it was made to prepare.
	isLesson  bool
	leadsUpTo string

	// after holds the levels that should come before this one: its lead-ups, and those that bring in its ideas.
	after []*entry
	// isUsed says that it has been placed, or ruled out as a near copy.
	isUsed bool
}

// point is a position on the climb. The difficulty is in tenths, and the height adds the length to it.
type point struct{ difficulty, height int }

// toward returns the point that lies part of the way to another.
func (p point) toward(other point, part, whole int) point {
	between := func(a, b int) int { return a + int(int64(b-a)*int64(part)/int64(max(whole, 1))) }
	return point{between(p.difficulty, other.difficulty), between(p.height, other.height)}
}

// lengthOf is what a par adds to the height. From a first lesson to a hard level, it makes about half of the way. The
// root keeps long levels from counting for too much, and is exact on every machine.
func lengthOf(par int) int { return int(math.Sqrt(1600 * float64(max(par, 0)))) }

// parAt is the par of a level at this point, or nearly.
func (p point) parAt() int {
	length := p.height - p.difficulty
	return length * length / 1600
}

// difficultyOfRule stands in for difficulty in a game with its own rules, for each rule that a level needs.
const difficultyOfRule = 30

func byHeight(a, b *entry) int { return cmp.Or(a.height-b.height, a.par-b.par) }

func byDifficulty(a, b *entry) int { return cmp.Or(a.difficulty-b.difficulty, a.par-b.par) }

func apart(a, b int) int { return max(a-b, b-a) }

// catalog makes the entries of one collection.
type catalog struct {
	*collection.Collection
	ideas map[string]*idea
	// hardest is the difficulty given to a level that was too large to measure.
	hardest int
}

func catalogOf(c *collection.Collection) *catalog {
	all := &catalog{Collection: c, ideas: map[string]*idea{}}
	for _, l := range c.Levels {
		if l.Status == record.Rejected {
			continue
		}
		all.hardest = max(all.hardest, l.Measures.Tenths(0))
		for _, motif := range l.Measures.Motifs {
			all.motif(string(motif)).note(len(l.Measures.Motifs))
		}
	}
	return all
}

// entryOf describes a level. If its board is broken, it also returns an error.
func (c *catalog) entryOf(l *record.Level) (*entry, error) {
	e := &entry{Level: l, par: *cmp.Or(l.Par, &l.Best), promise: queue.Rank(l).Promise, room: c.roomOf(l)}
	e.difficulty = l.Measures.Tenths(c.hardest)
	if c.Game != nil {
		e.difficulty = l.Measures.Tenths(difficultyOfRule * len(l.Measures.Motifs))
	}
	e.height = e.difficulty + lengthOf(e.par)
	for _, row := range l.Rows {
		e.size = max(e.size, len(row)*len(l.Rows))
	}
	e.isLesson = l.Origin != nil && l.Origin.Lesson
	if l.Origin != nil && l.Origin.LeadsUp() {
		var settings struct {
			LeadUp struct {
				ID string `json:"id"`
			} `json:"leadUp"`
		}
		_ = json.Unmarshal(l.Origin.Settings, &settings) // other settings make no lead-up
		e.leadsUpTo = settings.LeadUp.ID
	}
	p, err := c.Load(l)
	if b := record.BoardOf(p); b != nil {
		e.crates = len(b.Start().Crates())
		e.ideas = append(basicsOf(e.crates), c.tilesOn(b)...)
	}
	for _, motif := range l.Measures.Motifs {
		e.ideas = append(e.ideas, c.motif(string(motif)))
	}
	e.countIdeas()
	return e, err
}

func (c *catalog) roomOf(l *record.Level) func() record.Fingerprint {
	var room record.Fingerprint
	return func() record.Fingerprint {
		if room != (record.Fingerprint{}) {
			return room
		}
		room = record.Hash(l.ID)
		if p, err := c.Load(l); err == nil {
			room = record.Hash(queue.RoomOf(p))
		}
		return room
	}
}

// What it costs a level to be like its neighbour, in points of promise.
const (
	costOfSameSize   = 8
	costOfSameCrates = 4
	costOfSameIdeas  = 20
	costOfSameStyle  = 30
	costOfSameRoom   = 100_000
	costOfParting    = 200
)

// likeness is what it costs for b to follow a. Either may be nil.
func likeness(a, b *entry) (cost int) {
	switch {
	case a == nil || b == nil:
		return 0
	case a.leadsUpTo != "" && (a.leadsUpTo == b.ID || a.leadsUpTo == b.leadsUpTo):
		return -costOfParting // these belong together
	case a.room() == b.room():
		cost += costOfSameRoom
	}
	if a.size == b.size {
		cost += costOfSameSize
	}
	if a.crates == b.crates {
		cost += costOfSameCrates
	}
	if slices.Equal(a.ideas, b.ideas) {
		cost += costOfSameIdeas
	}
	if a.Style() != "" && a.Style() == b.Style() {
		cost += costOfSameStyle
	}
	return cost
}

package queue

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/internal/taste"
	"cratemill/level"
)

// Order is a way to sort the queue.
type Order string

// The orders. Each puts last the levels of which it knows nothing.
const (
	// ByPromise and ByTaste put the likeliest to be accepted first. Only ByTaste depends on the verdicts.
	ByPromise Order = "promise"
	ByTaste   Order = "taste"
	// ByDifficulty and ByPar put the lowest first.
	ByDifficulty Order = "difficulty"
	ByPar        Order = "par"
	// ByFile is the order of the file, which in a pack is that of play.
	ByFile Order = "file"
	// These go by the playtests, and put trouble first: the lowest share of testers who won, the longest time to a win,
	// the most restarts, and the lowest rating.
	BySolved   Order = "solved"
	ByTime     Order = "time"
	ByRestarts Order = "restarts"
	ByRating   Order = "rating"
)

// Orders returns every order, the default first.
func Orders() []Order {
	return []Order{ByPromise, ByTaste, ByDifficulty, ByPar, ByFile, BySolved, ByTime, ByRestarts, ByRating}
}

// ParseOrder returns the order with the given name.
func ParseOrder(name string) (Order, error) {
	if slices.Contains(Orders(), Order(name)) {
		return Order(name), nil
	}
	var names []string
	for _, order := range Orders() {
		names = append(names, string(order))
	}
	return "", fmt.Errorf("the order is one of %s, not %q", strings.Join(names, ", "), name)
}

// Taste learns from the collection's verdicts, and says in words what it learned. It fails with
// [taste.ErrTooFewVerdicts] until there are enough.
func Taste(c *collection.Collection) (t *taste.Taste, learned string, err error) {
	return taste.Learn(func(yield func(taste.Example) bool) {
		for _, l := range c.Levels {
			if l.Status == record.Pending {
				continue
			}
			p, _ := c.Load(l) // an invalid level teaches nothing
			b := record.BoardOf(p)
			example := exampleOf(c, l, b)
			if b != nil && !yield(example) {
				return
			}
		}
	})
}

// Sort puts some of the collection's queue in an order. Ties stay as they were. For [ByTaste] it returns the words
// and the error of [Taste].
func Sort(c *collection.Collection, queue []Ranked, by Order) (learned string, err error) {
	key, learned, err := sortKey(c, by)
	if err != nil {
		return "", err
	}
	type keyed struct {
		key, place int
		Ranked
	}
	sorted := make([]keyed, len(queue))
	for i, r := range queue {
		sorted[i] = keyed{key(r), i, r}
	}
	slices.SortFunc(sorted, func(a, b keyed) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.place, b.place))
	})
	for i := range sorted {
		queue[i] = sorted[i].Ranked
	}
	return learned, nil
}

// last is the key of a level that an order knows nothing about.
const last = math.MaxInt

// sortKey returns the number by which an order sorts, lowest first.
func sortKey(c *collection.Collection, by Order) (key func(Ranked) int, learned string, err error) {
	switch by {
	case ByPromise:
		return func(r Ranked) int { return -r.Promise }, "", nil
	case ByDifficulty:
		return func(r Ranked) int { return r.Measures.Tenths(last) }, "", nil
	case ByPar:
		return func(r Ranked) int { return *cmp.Or(r.Par, new(last)) }, "", nil
	case ByFile:
		places := make(map[*record.Level]int, len(c.Levels))
		for i, l := range c.Levels {
			places[l] = i
		}
		return func(r Ranked) int { return places[r.Level] }, "", nil
	case BySolved, ByTime, ByRestarts, ByRating:
		return func(r Ranked) int { return ease(playtest.FiguresOf(c, r.Level), by) }, "", nil
	case ByTaste:
		taste, learned, err := Taste(c)
		return func(r Ranked) int { return distaste(c, taste, r.Level) }, learned, err
	}
	_, err = ParseOrder(string(by))
	return nil, "", err
}

func distaste(c *collection.Collection, learned *taste.Taste, l *record.Level) int {
	p, _ := c.Load(l)
	b := record.BoardOf(p)
	if b == nil {
		return last
	}
	return -learned.Score(exampleOf(c, l, b))
}

// exampleOf has the par among its measures, even for a level that was never measured.
func exampleOf(c *collection.Collection, l *record.Level, b *level.Board) taste.Example {
	m := l.Measures
	if c.Rules.Metric == level.Pushes {
		m.Pushes = l.Par
	} else {
		m.Moves = l.Par
	}
	return taste.Example{Board: b, Measures: m, Style: l.Style(), Accepted: l.Status == record.Accepted}
}

// ease is one of a level's playtest figures, in thousandths, and lower for more trouble.
func ease(f playtest.Figures, by Order) int {
	switch {
	case f.Testers == 0 || by == ByRating && f.Ratings == 0:
		return last
	case by == BySolved:
		return 1000 * f.Solved / f.Testers
	case by == ByRating:
		return int(1000 * f.Rating)
	case by == ByRestarts:
		return -int(1000 * f.Restarts)
	case f.Solved == 0:
		return math.MinInt
	}
	return -int(1000 * min(f.Seconds, math.MaxInt32/1000))
}

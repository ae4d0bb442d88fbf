package review

import (
	"net/http"
	"net/url"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/level"
)

const pageSize = 120

// overview is what every view of the page knows of the file.
type overview struct {
	File string `json:"file"`
	// Collection tells this file from any other of the same name.
	Collection  string                `json:"collection"`
	Game        *shownGame            `json:"game"`
	Version     string                `json:"version"`
	Rules       level.Rules           `json:"rules"`
	TraceBudget int                   `json:"traceBudget"`
	Bounds      bool                  `json:"bounds"`
	Counts      map[record.Status]int `json:"counts"`
	Motifs      []motifWords          `json:"motifs"`
}

func (s *server) overviewOf(now snapshot) overview {
	counts := map[record.Status]int{record.Pending: 0, record.Accepted: 0, record.Rejected: 0}
	for _, l := range now.Levels {
		counts[l.Status]++
	}
	return overview{
		File: s.file.path, Collection: s.file.id, Version: now.version,
		Game: showGame(now.Collection), Rules: now.Rules, Motifs: motifsOf(now.Collection),
		TraceBudget: s.traceBudget(), Bounds: s.bounds, Counts: counts,
	}
}

// view is a route that shows the file under the request's selection. It answers null if the page knows this version.
func (s *server) view(draw func(*http.Request, snapshot, selection) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		return read(s.file, func(now snapshot) (any, error) {
			chosen, err := parseSelection(r.URL.Query(), now.Collection)
			if err != nil {
				return nil, err
			}
			if now.version == r.URL.Query().Get("known") {
				return nil, nil
			}
			return draw(r, now, chosen)
		})
	}
}

type queueAnswer struct {
	overview
	paging
	Levels []shownLevel `json:"levels"`
	// Facets has the number of levels that each other status or tier would show.
	Facets    map[string]int `json:"facets"`
	Worlds    []int          `json:"worlds"`
	Orders    []queue.Order  `json:"orders"`
	OrderNote string         `json:"orderNote"`
	Missing   bool           `json:"missing"`
	Commands  commands       `json:"commands"`
}

type paging struct {
	Total int `json:"total"`
	Page  int `json:"page"`
	Pages int `json:"pages"`
	// First is the number of the page's first level, from 1.
	First int `json:"first"`
}

// pageOf returns the page that the query asks for, or the last if there are too few. No page means all the levels.
func pageOf(levels []queue.Ranked, query url.Values) ([]queue.Ranked, paging, error) {
	wanted, err := parseNumber(query, "page")
	if err != nil || wanted == 0 {
		return levels, paging{len(levels), 1, 1, 1}, err
	}
	pages := max(1, (len(levels)+pageSize-1)/pageSize)
	page := min(wanted, pages)
	start := (page - 1) * pageSize
	return levels[start:min(start+pageSize, len(levels))], paging{len(levels), page, pages, start + 1}, nil
}

func (s *server) queue(r *http.Request, now snapshot, chosen selection) (any, error) {
	all, note, err := now.sorted(chosen.by)
	if err != nil {
		return nil, err
	}
	var matching []queue.Ranked
	for _, ranked := range all {
		if chosen.Matches(now.Collection, ranked.Level) {
			matching = append(matching, ranked)
		}
	}
	shown, place, err := pageOf(matching, r.URL.Query())
	if err != nil {
		return nil, badRequest(err)
	}
	levels := make([]shownLevel, len(shown))
	for i, ranked := range shown {
		levels[i] = showBriefly(now.Collection, ranked.Level)
		levels[i].Reasons = ranked.Reasons
	}
	return queueAnswer{
		overview: s.overviewOf(now), paging: place, Levels: levels,
		Facets: facetsOf(now.Collection, chosen.Filter), Worlds: worldsOf(now.Collection),
		Orders: queue.Orders(), OrderNote: note,
		Missing: now.version == missing, Commands: s.commandsFor(now),
	}, nil
}

func facetsOf(c *collection.Collection, filter queue.Filter) map[string]int {
	anyStatus, anyTier := filter, filter
	anyStatus.Statuses, anyStatus.Changed, anyTier.Tiers = nil, false, nil
	facets := map[string]int{}
	for _, l := range c.Levels {
		if anyStatus.Matches(c, l) {
			facets["all"]++
			facets[string(l.Status)]++
			if l.Changed {
				facets["changed"]++
			}
		}
		if anyTier.Matches(c, l) {
			facets["any"]++
			facets[string(l.Measures.Tier)]++
		}
	}
	return facets
}

func worldsOf(c *collection.Collection) []int {
	worlds := []int{}
	for _, l := range c.Levels {
		world := c.WorldOf(l)
		at, found := slices.BinarySearch(worlds, world)
		if world > 0 && !found {
			worlds = slices.Insert(worlds, at, world)
		}
	}
	return worlds
}

type levelView struct {
	overview
	Level    shownLevel `json:"level"`
	Standing standing   `json:"standing"`
}

// standing is the place of a level among those that match a filter, which it need not match itself.
type standing struct {
	// Number is from 1, or 0 if the level doesn't match.
	Number int `json:"number"`
	Total  int `json:"total"`
	Page   int `json:"page"`
	// Next and Previous go round, and Last says that Next has. They are empty if no other level matches.
	Next     string   `json:"next,omitempty"`
	Previous string   `json:"previous,omitempty"`
	Last     bool     `json:"last"`
	Reasons  []string `json:"reasons"`
}

func (s *server) level(r *http.Request, now snapshot, chosen selection) (any, error) {
	l, err := now.Find(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	all, _, err := now.sorted(chosen.by)
	if err != nil {
		return nil, err
	}
	place := standingOf(now.Collection, l, all, chosen.Filter)
	return levelView{s.overviewOf(now), show(now.Collection, l), place}, nil
}

func standingOf(c *collection.Collection, l *record.Level, all []queue.Ranked, filter queue.Filter) standing {
	var others []*record.Level
	var ahead int
	place := standing{}
	for _, ranked := range all {
		if ranked.Level == l {
			ahead, place.Reasons = len(others), ranked.Reasons
		} else if filter.Matches(c, ranked.Level) {
			others = append(others, ranked.Level)
		}
	}
	place.Total, place.Page, place.Last = len(others), ahead/pageSize+1, ahead == len(others)
	if filter.Matches(c, l) {
		place.Number, place.Total = ahead+1, len(others)+1
	}
	if n := len(others); n > 0 {
		place.Next, place.Previous = others[ahead%n].ID, others[(ahead+n-1)%n].ID
	}
	return place
}

package review

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"cratemill/internal/arrange"
	"cratemill/internal/export"
	"cratemill/internal/order"
	"cratemill/internal/queue"
	"cratemill/internal/record"
)

const (
	// mostPlaces is as many thumbnails as a browser draws in a moment.
	mostPlaces = 2000
	// replacementsShown is how many levels are offered for a place.
	replacementsShown = 12
)

func (s *server) orderRoutes(mux *http.ServeMux) {
	mux.Handle("GET /api/order", s.view(s.runningOrder))
	mux.Handle("POST /api/order", withBody(s.editOrder))
	mux.Handle("GET /api/order/offers", s.view(s.offers))
	mux.Handle("POST /api/export", withBody(s.export))
}

type orderAnswer struct {
	overview
	Order shownOrder `json:"order"`
}

type shownOrder struct {
	Worlds []shownWorld `json:"worlds"`
	// Themes are those that a world can have, and Formats those that the game can be exported in.
	Themes  []string        `json:"themes"`
	Formats []export.Format `json:"formats"`
}

type shownWorld struct {
	Name   string       `json:"name"`
	Theme  string       `json:"theme"`
	Places []shownPlace `json:"places"`
	Open   int          `json:"open"`
}

type shownPlace struct {
	ID string `json:"id"`
	// Level is nil if no level has the id.
	Level *shownLevel    `json:"level"`
	Marks []arrange.Mark `json:"marks"`
}

func (s *server) runningOrder(_ *http.Request, now snapshot, _ selection) (any, error) {
	o := order.Of(now.Collection)
	places := o.Places()
	if len(places) > mostPlaces {
		return nil, badRequest(fmt.Errorf("the running order has %d levels, and this view shows at most %d; "+
			"'cratemill curate order' shows any number", len(places), mostPlaces))
	}
	shown := shownOrder{Themes: arrange.Themes(now.Collection), Formats: export.Formats}
	for _, w := range o.Worlds {
		shown.Worlds = append(shown.Worlds, shownWorld{Name: w.Name, Theme: w.Theme, Open: w.Open})
	}
	for i, marks := range arrange.Marks(o) {
		place := shownPlace{ID: places[i].ID, Marks: marks}
		if l := places[i].Level; l != nil {
			place.Level = new(showBriefly(now.Collection, l))
		}
		world := &shown.Worlds[places[i].World-1]
		world.Places = append(world.Places, place)
	}
	return orderAnswer{s.overviewOf(now), shown}, nil
}

type offersAnswer struct {
	paging
	Levels []shownLevel `json:"levels"`
	Needs  []shownNeed  `json:"needs"`
}

// offers lists the levels that have no place: those that fit the place of one, or else all, the easiest first.
func (s *server) offers(r *http.Request, now snapshot, _ selection) (any, error) {
	o, query := order.Of(now.Collection), r.URL.Query()
	offer := s.offer(query.Get("pending") == "true")
	var answer offersAnswer
	var levels []*record.Level
	if id := query.Get("for"); id != "" {
		at, err := o.PlaceOf(id)
		if err != nil {
			return nil, conflict(err)
		}
		var needs []arrange.Need
		levels, needs, err = arrange.Replacements(o, at, offer, replacementsShown)
		if err != nil {
			return nil, conflict(err)
		}
		answer.paging, answer.Needs = paging{len(levels), 1, 1, 1}, s.showNeeds(needs)
	} else {
		all, _, err := now.sorted(queue.ByDifficulty)
		if err != nil {
			return nil, err
		}
		isSpare := offer.Spare(o)
		all = slices.DeleteFunc(slices.Clone(all), func(r queue.Ranked) bool { return !isSpare(r.Level) })
		all, answer.paging, err = pageOf(all, query)
		if err != nil {
			return nil, badRequest(err)
		}
		for _, ranked := range all {
			levels = append(levels, ranked.Level)
		}
	}
	for _, l := range levels {
		answer.Levels = append(answer.Levels, showBriefly(now.Collection, l))
	}
	return answer, nil
}

func (s *server) offer(withPending bool) arrange.Offer {
	return arrange.Offer{Filter: queue.Filter{Statuses: statusesOf(withPending)}, Bounds: s.bounds}
}

func statusesOf(withPending bool) []record.Status {
	if withPending {
		return []record.Status{record.Accepted, record.Pending}
	}
	return []record.Status{record.Accepted}
}

type shownNeed struct {
	Lack    string `json:"lack"`
	Command string `json:"command"`
}

func (s *server) showNeeds(needs []arrange.Need) (shown []shownNeed) {
	for _, need := range needs {
		if need.Generate == nil {
			shown = append(shown, shownNeed{Lack: need.Lack})
			continue
		}
		words := slices.Concat(need.Generate, []string{"--levels", s.file.path})
		for i, word := range words {
			words[i] = quoted(word)
		}
		shown = append(shown, shownNeed{need.Lack, "cratemill generate " + strings.Join(words, " ")})
	}
	return shown
}

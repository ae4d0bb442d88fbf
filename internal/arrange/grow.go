package arrange

import (
	"fmt"
	"maps"
	"slices"

	"cratemill/internal/order"
	"cratemill/internal/record"
)

const (
	// mostLevels and mostWorlds bound what can be asked for.
	mostLevels, mostWorlds = record.MostPlaces, 10_000
	week                   = 7
)

// grow gives the order the worlds, the themes and the open places that are asked for. A first arrangement with no
// count takes all the levels that are on offer.
func (r Request) grow(o *order.Order, onOffer int) (takesAll bool, err error) {
	if r.Count > 0 && r.Count < sizeOf(o.Worlds) {
		o.CloseOpenPlaces() // the game is to be smaller than was planned
	}
	planned, begun := sizeOf(o.Worlds), len(o.Worlds)-countFunc(o.Worlds, isNew)
	worlds := r.worldsWanted(o, onOffer)
	if r.Count > mostLevels || worlds > mostWorlds {
		return false, fmt.Errorf("a running order has at most %d levels, in %d worlds", mostLevels, mostWorlds)
	}
	for len(o.Worlds) < worlds {
		o.AddWorld()
	}
	for i, w := range o.Worlds {
		o.Worlds[i].Calendar = w.Calendar || r.Calendar && len(w.Levels) == 0
	}
	fresh, more := len(o.Worlds)-begun, r.Count-planned
	switch {
	case r.Count > 0 && fresh > 0 && more < fresh && len(o.Worlds) <= r.Worlds:
		return false, tooFewFor(r.Count, planned, len(o.Worlds))
	case r.Count > 0:
	case planned > 0:
		more = fresh * ((planned + begun/2) / begun)
	case o.Worlds[0].Calendar:
		more = fresh * week
	default:
		more, takesAll = max(onOffer, fresh), true
	}
	share(o.Worlds, min(more, mostLevels), r.Worlds > 0)
	return takesAll, SetThemes(o, r.Themes)
}

// sizeOf counts the places of some worlds, open ones too.
func sizeOf(worlds []record.World) (size int) {
	for _, w := range worlds {
		size += len(w.Levels) + w.Open
	}
	return size
}

// isNew reports whether a world has yet to be given a size.
func isNew(w record.World) bool { return len(w.Levels)+w.Open == 0 }

func tooFewFor(count, planned, worlds int) error {
	if planned == 0 {
		return fmt.Errorf("%d worlds need at least as many levels, not %d", worlds, count)
	}
	return fmt.Errorf("%d levels can't fill %d worlds, since the present ones have %d", count, worlds, planned)
}

// worldsWanted is at least one. A calendar that is given no number of worlds grows by whole weeks.
func (r Request) worldsWanted(o *order.Order, onOffer int) int {
	isCalendar := r.Calendar || len(o.Worlds) > 0 && o.Worlds[len(o.Worlds)-1].Calendar
	switch {
	case !isCalendar || r.Worlds > 0:
	case r.Count > 0:
		return len(o.Worlds) - countFunc(o.Worlds, isNew) + (r.Count-sizeOf(o.Worlds)+week-1)/week
	case len(o.Worlds) == 0:
		return min(max(onOffer/week, 1), mostWorlds)
	}
	return max(r.Worlds, 1)
}

// share opens more places. New worlds take them all. If there is none, they go to the last world, or where the worlds
// are to be even, to the smallest.
func share(worlds []record.World, more int, evenly bool) {
	var takers []*record.World
	hasNew := slices.ContainsFunc(worlds, isNew)
	for i, w := range worlds {
		if isNew(w) || !hasNew && (evenly || i == len(worlds)-1) {
			takers = append(takers, &worlds[i])
		}
	}
	for size := 0; more > 0; size++ {
		for _, w := range takers {
			if more > 0 && len(w.Levels)+w.Open <= size {
				w.Open++
				more--
			}
		}
	}
}

// SetThemes gives worlds, by their numbers, their themes, and checks all that the order has. It moves no level.
func SetThemes(o *order.Order, themes map[int]string) error {
	for _, number := range slices.Sorted(maps.Keys(themes)) {
		w, err := o.World(number)
		if err != nil {
			return fmt.Errorf("a theme is given to a world that is missing: %w", err)
		}
		w.Theme = themes[number]
	}
	first := map[string]int{}
	for i := range o.Worlds {
		w := &o.Worlds[i]
		if w.Theme == "" {
			continue
		}
		theme, err := themeNamed(o.Collection, w.Theme)
		if err != nil {
			return fmt.Errorf("world %d: %w", i+1, err)
		}
		if first[theme] > 0 {
			return fmt.Errorf("worlds %d and %d can't both have the theme %s, which no earlier world may have",
				first[theme], i+1, theme)
		}
		w.Theme, first[theme] = theme, i+1
	}
	return nil
}

// ThemeError says that a world can't be given a theme while some levels stay where they are.
type ThemeError struct {
	World int
	Theme string
	// IDs are those of the levels that lack the theme in its world, or have it in an earlier one.
	IDs []string
}

func (e *ThemeError) Error() string {
	return fmt.Sprintf("world %d can't have the theme %s: %d of the placed levels lack it there, or have it earlier",
		e.World, e.Theme, len(e.IDs))
}

// checkThemes holds the placed levels against the themes that are new.
func (p *planner) checkThemes(given map[int]string) error {
	for w, theme := range p.themes {
		if given[w+1] == "" {
			continue
		}
		fault := &ThemeError{World: w + 1, Theme: theme.name}
		for _, at := range p.places {
			if at.level != nil && at.world <= w && at.level.has(theme) != (at.world == w) {
				fault.IDs = append(fault.IDs, at.level.ID)
			}
		}
		if fault.IDs != nil {
			return fault
		}
	}
	return nil
}

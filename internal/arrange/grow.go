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
	mostLevels, mostWorlds = 1_000_000, 10_000
	week                   = 7
)

// grow gives the order the worlds and the themes that are asked for, and returns how many new places each world gets.
// A first arrangement with no count takes all the levels that are on offer.
func (r Request) grow(o *order.Order, onOffer int) (added []int, takesAll bool, err error) {
	if r.Count > mostLevels || r.Worlds > mostWorlds {
		return nil, false, fmt.Errorf("a running order has at most %d levels, in %d worlds", mostLevels, mostWorlds)
	}
	placed, filled := len(o.Places()), len(o.Worlds)-countFunc(o.Worlds, isEmpty)
	r.addWorlds(o, placed, onOffer)
	if err := SetThemes(o, r.Themes); err != nil {
		return nil, false, err
	}
	empty, more := len(o.Worlds)-filled, r.Count-placed
	switch {
	case r.Count > 0 && more < empty && len(o.Worlds) <= r.Worlds:
		return nil, false, tooFewFor(r.Count, placed, len(o.Worlds))
	case r.Count > 0:
	case placed > 0:
		more = empty * ((placed + filled/2) / filled)
	case o.Worlds[0].Calendar:
		more = empty * week
	default:
		more, takesAll = max(onOffer, empty), true
	}
	return share(o.Worlds, more, r.Worlds > 0), takesAll, nil
}

func tooFewFor(count, placed, worlds int) error {
	if placed == 0 {
		return fmt.Errorf("%d levels can't fill %d worlds", count, worlds)
	}
	return fmt.Errorf("%d levels can't fill %d worlds, since %d have their places already", count, worlds, placed)
}

// addWorlds makes at least one world. A calendar that is given no number of them grows by whole weeks.
func (r Request) addWorlds(o *order.Order, placed, onOffer int) {
	worlds := max(r.Worlds, 1)
	isCalendar := r.Calendar || len(o.Worlds) > 0 && o.Worlds[len(o.Worlds)-1].Calendar
	switch {
	case !isCalendar || r.Worlds > 0:
	case r.Count > 0:
		worlds = len(o.Worlds) - countFunc(o.Worlds, isEmpty) + (r.Count-placed+week-1)/week
	case len(o.Worlds) == 0:
		worlds = max(onOffer/week, 1)
	}
	for len(o.Worlds) < worlds {
		o.AddWorld()
	}
	for i := range o.Worlds {
		o.Worlds[i].Calendar = o.Worlds[i].Calendar || r.Calendar
	}
}

// share divides new places among the worlds. New worlds, which are the empty ones at the end, take them all. If there
// is none, they go to the smallest worlds where those are to be even or one is empty, and otherwise to the last.
func share(worlds []record.World, more int, evenly bool) []int {
	first := len(worlds)
	for first > 0 && isEmpty(worlds[first-1]) {
		first--
	}
	switch {
	case slices.ContainsFunc(worlds[:first], isEmpty), first == len(worlds) && evenly:
		first = 0
	case first == len(worlds):
		first--
	}
	added := make([]int, len(worlds))
	for size := 0; more > 0; size++ {
		for i := first; i < len(worlds) && more > 0; i++ {
			if len(worlds[i].Levels) <= size {
				added[i]++
				more--
			}
		}
	}
	return added
}

// SetThemes gives worlds, by their numbers, their themes, and checks all that the order has. It leaves the levels alone.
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

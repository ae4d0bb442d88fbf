package review

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/taste"
	"cratemill/internal/tier"
)

// selection is a filter and an order, as a request's query gives them. With no query it is the whole queue.
type selection struct {
	queue.Filter
	by queue.Order
}

func parseSelection(query url.Values, c *collection.Collection) (selection, error) {
	chosen := selection{Filter: queue.Filter{Changed: query.Get("changed") != ""}}
	var errs [5]error
	if status := query.Get("status"); status != "all" {
		chosen.Statuses, errs[0] = parseIfGiven(status, record.ParseStatus)
	}
	chosen.Tiers, errs[1] = parseIfGiven(query.Get("tier"), tier.Parse)
	parseMotif := motif.Parse
	if c.Game != nil { // any rule may be asked for, and one that is gone matches nothing
		parseMotif = func(name string) (motif.Motif, error) { return motif.Motif(name), nil }
	}
	chosen.Motifs, errs[2] = parseIfGiven(query.Get("motif"), parseMotif)
	chosen.World, errs[3] = parseNumber(query, "world")
	chosen.by, errs[4] = queue.ParseOrder(cmp.Or(query.Get("sort"), string(queue.ByPromise)))
	if err := cmp.Or(errs[:]...); err != nil {
		return selection{}, badRequest(err)
	}
	return chosen, nil
}

func parseIfGiven[Value any](name string, parse func(string) (Value, error)) ([]Value, error) {
	if name == "" {
		return nil, nil
	}
	value, err := parse(name)
	return []Value{value}, err
}

// parseNumber returns 0 for a parameter that isn't given.
func parseNumber(query url.Values, name string) (int, error) {
	text := query.Get(name)
	if text == "" {
		return 0, nil
	}
	if n, err := strconv.Atoi(text); err == nil && n > 0 {
		return n, nil
	}
	return 0, fmt.Errorf("a %s is a number from 1, not %q", name, text)
}

// ranking remembers how a collection ranks, which is slow to find for a large one and doesn't depend on the verdicts.
type ranking struct {
	of        *collection.Collection
	byPromise []queue.Ranked
	// The last order asked for. It holds for one version of the file, since verdicts and playtests may bear on it.
	by      queue.Order
	version string
	levels  []queue.Ranked
	note    string
}

// forget must be called when a board or a par has changed in place.
func (o *ranking) forget() { *o = ranking{} }

// sorted returns every level in an order, and any words on what that order rests on or why it can't be had.
func (now snapshot) sorted(by queue.Order) ([]queue.Ranked, string, error) {
	o := now.ranking
	if o.of != now.Collection {
		*o = ranking{of: now.Collection, byPromise: queue.Of(now.Collection)}
	}
	if by == queue.ByPromise {
		return o.byPromise, "", nil
	}
	if o.by != by || o.version != now.version {
		levels := slices.Clone(o.byPromise)
		note, err := queue.Sort(now.Collection, levels, by)
		if errors.Is(err, taste.ErrTooFewVerdicts) {
			note = err.Error()
		} else if err != nil {
			return nil, "", err
		}
		o.by, o.version, o.levels, o.note = by, now.version, levels, note
	}
	return o.levels, o.note, nil
}

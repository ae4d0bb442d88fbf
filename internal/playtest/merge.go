// Package playtest reads what testers send back from an exported page, replays it, and sums it up.
package playtest

import (
	"maps"
	"reflect"
	"slices"

	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
)

// IsOf reports whether a play is of that puzzle, which may be nil, under those rules.
func IsOf(p record.Play, puzzle game.Puzzle, rules level.Rules) bool {
	if puzzle == nil {
		return false
	}
	d := puzzle.Drawing()
	return sameLevel(p, record.Play{Rows: d.Rows, Legend: d.Legend, Rules: rules})
}

func sameLevel(p, other record.Play) bool {
	return slices.Equal(p.Rows, other.Rows) && maps.Equal(p.Legend, other.Legend) && p.Rules.Equal(other.Rules)
}

// Merge joins the entries of one level, and says whether theirs added anything. Of two plays of the same board by the
// same tester, the later stands.
func Merge(ours, theirs []record.Playtest) (merged []record.Playtest, changed bool) {
	merged = slices.Clone(ours)
	for _, entry := range theirs {
		at := slices.IndexFunc(merged, func(e record.Playtest) bool { return e.Tester == entry.Tester })
		if at < 0 {
			merged, changed = append(merged, entry), true
		} else if updated := updatedBy(merged[at], entry); !reflect.DeepEqual(updated, merged[at]) {
			merged[at], changed = updated, true
		}
	}
	return merged, changed
}

func updatedBy(e, news record.Playtest) record.Playtest {
	plays := e.Plays()
	for _, play := range news.Plays() {
		at := slices.IndexFunc(plays, func(p record.Play) bool { return sameLevel(p, play) })
		if at < 0 {
			plays = append(plays, play)
		} else if !play.At.Before(plays[at].At) {
			plays[at] = play
		}
	}
	if !news.At.Before(e.At) {
		e.Name = news.Name
	}
	slices.SortStableFunc(plays, func(a, b record.Play) int { return b.At.Compare(a.At) })
	e.Play = plays[0]
	if len(plays) > 1 {
		e.Earlier = plays[1:]
	}
	return e
}

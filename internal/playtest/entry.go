// Package playtest reads what testers send back from an exported page, replays it, and sums it up.
package playtest

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"cratemill/level"
)

// Entry is how one tester played one level.
type Entry struct {
	// Name is the tester's choice, and need not be unique.
	Name string `json:"name"`
	// Play is the latest.
	Play
	// Earlier has the tester's plays of other boards or rules, the latest first.
	Earlier []Play `json:"earlier,omitempty"`
	// Tester is drawn by the page, and keeps apart testers of the same name.
	Tester string `json:"tester"`
}

// Play is all that a tester did on one board under one set of rules.
type Play struct {
	// Rating is from 1 to 5, or 0 if none was given.
	Rating   int       `json:"rating,omitempty"`
	Comment  string    `json:"comment,omitempty"`
	Attempts []Attempt `json:"attempts"`
	// Place is the level's position in the pack that was played, from 1.
	Place int `json:"place,omitempty"`
	// At is when the play last changed, by the tester's clock.
	At     time.Time    `json:"at"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
	Rules  level.Rules  `json:"rules"`
}

// Attempt runs from the start of a board to a win, a restart, or the moment at which the results were sent.
type Attempt struct {
	Won bool `json:"won,omitempty"`
	// Seconds count only while the level was in sight and the tester hadn't walked away.
	Seconds float64 `json:"seconds"`
	// Moves has the letters of a solution, and a "z" for each move taken back.
	Moves string `json:"moves"`
}

// Plays returns the entry's plays, the latest first.
func (e Entry) Plays() []Play { return append([]Play{e.Play}, e.Earlier...) }

// IsOf reports whether the play is of that board, which may be nil, under those rules.
func (p Play) IsOf(b *level.Board, rules level.Rules) bool {
	return b != nil && p.sameGame(Play{Rows: b.Rows(), Legend: b.Legend(), Rules: rules})
}

func (p Play) sameGame(other Play) bool {
	return slices.Equal(p.Rows, other.Rows) && maps.Equal(p.Legend, other.Legend) && p.Rules.Equal(other.Rules)
}

// Merge joins the entries of one level, and says whether theirs added anything. Of two plays of the same board by the
// same tester, the later stands.
func Merge(ours, theirs []Entry) (merged []Entry, changed bool) {
	merged = slices.Clone(ours)
	for _, entry := range theirs {
		at := slices.IndexFunc(merged, func(e Entry) bool { return e.Tester == entry.Tester })
		if at < 0 {
			merged, changed = append(merged, entry), true
		} else if updated := merged[at].updatedBy(entry); !reflect.DeepEqual(updated, merged[at]) {
			merged[at], changed = updated, true
		}
	}
	return merged, changed
}

func (e Entry) updatedBy(news Entry) Entry {
	plays := e.Plays()
	for _, play := range news.Plays() {
		if at := slices.IndexFunc(plays, play.sameGame); at < 0 {
			plays = append(plays, play)
		} else if !play.At.Before(plays[at].At) {
			plays[at] = play
		}
	}
	if !news.At.Before(e.At) {
		e.Name = news.Name
	}
	slices.SortStableFunc(plays, func(a, b Play) int { return b.At.Compare(a.At) })
	if e.Play = plays[0]; len(plays) > 1 {
		e.Earlier = plays[1:]
	}
	return e
}

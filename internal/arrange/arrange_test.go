package arrange_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cratemill/internal/arrange"
	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/motif"
	"cratemill/internal/order"
	"cratemill/internal/record"
)

// corridors returns accepted levels p1, p2 and so on, named for their pars. Every third needs the motif parking.
func corridors(count int) *collection.Collection {
	c := collection.New()
	for par := 1; par <= count; par++ {
		b, _ := Corridor(par)
		l := &record.Level{ID: fmt.Sprint("p", par), Rows: b.Rows(), Par: &par, Status: record.Accepted}
		l.Measures = record.Measures{Difficulty: new(10 + float64(par)/2), Motifs: []motif.Motif{}}
		if par%3 == 0 {
			l.Measures.Motifs = []motif.Motif{"parking"}
		}
		c.Levels = append(c.Levels, l)
	}
	c.Holders() // which indexes them
	return c
}

func orderOf(c *collection.Collection, worlds ...string) *order.Order {
	o := order.Of(c)
	for _, ids := range worlds {
		o.Worlds = append(o.Worlds, record.World{Levels: strings.Fields(ids)})
	}
	return o
}

func TestArrangingAgainMovesNothingAndKeepsTheTheme(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := order.Of(corridors(rapid.IntRange(3, 40).Draw(t, "levels")))
		r := arrange.Request{Worlds: 2, Count: 2, Themes: map[int]string{2: "parking"}}
		r.Calendar = rapid.Bool().Draw(t, "calendar")
		for range 4 {
			more := rapid.IntRange(0, 2).Draw(t, "more worlds")
			r.Worlds, r.Count = r.Worlds+more, r.Count+more+rapid.IntRange(0, 9).Draw(t, "more levels")
			before := o.Places()
			result := Must(arrange.Fill(o, r))
			for _, was := range before {
				now := o.Worlds[was.World-1].Levels[was.Index-1]
				if now != was.ID && (was.Level.Status != record.Rejected || !result.Placed[now]) {
					t.Fatalf("%s has taken the place of %+v", now, was)
				}
			}
			places, rejected := o.Places(), len(o.Faults())
			if len(places)-rejected+result.Missing != r.Count || slices.ContainsFunc(o.Faults(), order.Fault.IsBroken) {
				t.Fatalf("asked for %d, and got %v with %d missing", r.Count, o.Worlds, result.Missing)
			}
			for _, p := range places {
				if p.World <= 2 && p.Level.Measures.Has("parking") != (p.World == 2) {
					t.Fatalf("%+v is off the theme", p)
				}
			}
			rapid.SampledFrom(places).Draw(t, "rejected").Level.Judge(record.Rejected)
		}
	})
}

func TestANewWorldGoesOnFromWhereTheGameEnded(t *testing.T) {
	o := orderOf(corridors(60), "p1 p6 p10", "p14 p19 p25")
	Must(arrange.Fill(o, arrange.Request{Worlds: 3}))
	added := o.Places()[6:]
	if len(added) != 3 || *added[0].Level.Par < 18 || *added[0].Level.Par > 27 || *added[2].Level.Par < 35 {
		t.Error(o.Worlds[2].Levels)
	}
}

func TestAReplacementFitsBetweenItsNeighbours(t *testing.T) {
	o := orderOf(corridors(60), "p4 p8 p11 p55 p17 p20")
	found, _, err := arrange.Replacements(o, Must(o.At(4)), arrange.Offer{}, 3)
	Check(t, err)
	if len(found) != 3 || slices.ContainsFunc(found, func(l *record.Level) bool { return *l.Par < 12 || *l.Par > 16 }) {
		t.Error(IDsOf(found))
	}
}

func TestMarks(t *testing.T) {
	c := corridors(30)
	Must(c.Find("p4")).Measures.Motifs = []motif.Motif{"parking", "circling"}
	Must(c.Find("p7")).Rows = []string{"############", "#@ $      .#", "############"}
	o := orderOf(c, "p1 p4 p6 p8 p7 p20", "p21 p22")
	o.Worlds[1].Theme = "parking"
	var got []string
	for i, marks := range arrange.Marks(o) {
		for _, mark := range marks {
			got = append(got, fmt.Sprint(i+1, " ", mark.Text))
		}
	}
	want := []string{
		"2 parking comes before its lesson, level 3; not met alone first: circling",
		"2 has parking, the theme of world 2",
		"3 has parking, the theme of world 2",
		"5 has the same room as the level before",
		"6 par leaps from 8 to 20",
		"8 lacks its world's theme, parking",
	}
	if !slices.Equal(got, want) {
		t.Error(strings.Join(got, "\n"))
	}
}

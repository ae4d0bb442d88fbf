package run

import (
	"strings"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/near"
	"cratemill/internal/record"
	"cratemill/internal/store"
)

// nearCopiesIn counts the levels that nearly copy an earlier one, in any of some collections.
func nearCopiesIn(collections ...*collection.Collection) (copies int) {
	var index near.Index[bool]
	for _, c := range collections {
		for _, l := range c.Levels {
			shape, _ := near.ShapeOfLevel(l, Must(c.Load(l)), c.Rules, l.Solution)
			if _, found := index.Find(shape); found {
				copies++
			}
			index.Add(shape, true)
		}
	}
	return copies
}

func knotPlan(seed uint64) Plan {
	plan := smallPlan(8)
	plan.Settings.Style, plan.Settings.Width, plan.Settings.Height, plan.Seed = "knot", 6, 6, &seed
	return plan
}

func TestNoRunMakesANearCopy(t *testing.T) {
	first := Must(store.Load(generated(t, knotPlan(1), knotPlan(2))))
	if copies := nearCopiesIn(first); copies != 0 {
		t.Errorf("%d near copies in one collection", copies)
	}
	if nearCopiesIn(first, Must(store.Load(generated(t, knotPlan(3))))) == 0 {
		t.Fatal("a new collection repeats nothing, so there is nothing to except")
	}

	// The excepted levels come with no solutions, as from a text file.
	plan := knotPlan(3)
	plan.Except = []string{"first"}
	plan.ReadLevels = func(string) (levels []record.Level, _ error) {
		for _, l := range first.Levels {
			levels = append(levels, record.Level{Puzzle: Must(first.Load(l))})
		}
		return levels, nil
	}
	second := Must(store.Load(generated(t, plan)))
	if copies := nearCopiesIn(first, second); copies != 0 || len(second.Runs[0].Except) != 1 {
		t.Errorf("%d near copies despite %v", copies, second.Runs[0].Except)
	}
}

func TestASketchIsReadAsPeopleSaveIt(t *testing.T) {
	const want = " ####|##?~#|#????"
	for _, text := range []string{
		" ####\n##?~#\n#????\nLegend: ice=~",
		"; What if?\r\nTwo rooms\r\n\u00a0####  \r\n##?~#\r\n#????\r\n\r\nTitle: Why #1?\r\nlegend: ice=~\r\n",
	} {
		sketch, err := ReadSketch(text, false)
		if err != nil || strings.Join(sketch.Rows, "|") != want || sketch.Legend["~"] != "ice" {
			t.Errorf("got %+v, %v from %q", sketch, err, text)
		}
	}
	for text, cause := range map[string]string{"Title: none": "no sketch", "###\n#?#\n\n###": "2 drawings"} {
		_, err := ReadSketch(text, false)
		WantError(t, err, cause)
	}
}

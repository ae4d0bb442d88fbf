package generator_test

import (
	"slices"
	"testing"

	"cratemill/generator"
	"cratemill/internal/look"
	"cratemill/internal/motif"
	"cratemill/internal/taste"
	"cratemill/internal/tier"
	"cratemill/solver"

	json "github.com/go-json-experiment/json/v1"
)

func TestLevelsAreAsAsked(t *testing.T) {
	var wideAndBare taste.Taste
	const leanings = `[{"trait":"islands","most":0},{"trait":"wide","least":1}]`
	if err := json.Unmarshal([]byte(leanings), &wideAndBare); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		settings generator.Settings
		holds    func(look.Traits, solver.Analysis) bool
	}{
		"figure": {generator.Settings{Goals: "figure", Crates: 3},
			func(l look.Traits, _ solver.Analysis) bool { return l.Figure }},
		"scattered": {generator.Settings{Goals: "scattered"},
			func(l look.Traits, _ solver.Analysis) bool { return !l.Figure }},
		"clean start": {generator.Settings{CleanStart: true, Crates: 3},
			func(l look.Traits, _ solver.Analysis) bool { return l.CleanStart }},
		"taste": {generator.Settings{Like: &wideAndBare}, func(l look.Traits, _ solver.Analysis) bool {
			return l.Islands == 0 && l.Width > l.Height
		}},
		"motifs": {generator.Settings{Motifs: []motif.Motif{motif.GoalOrder, motif.Circling}},
			func(_ look.Traits, a solver.Analysis) bool {
				return slices.Contains(a.Motifs, motif.GoalOrder) && slices.Contains(a.Motifs, motif.Circling)
			}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.settings.Difficulty = tier.Easy
			for _, o := range generate(t, c.settings, 1, 11) {
				if !c.holds(look.Of(o.Board), o.Analysis) {
					t.Errorf("%v\n%v", o.Analysis.Motifs, o.Board)
				}
			}
		})
	}
}

func TestPlainLevelsAreProvenAndUnmeasured(t *testing.T) {
	for _, o := range generate(t, generator.Settings{Plain: true, CleanStart: true, Width: 7, Height: 7}, 1, 20) {
		want, err := solver.Textbook(t.Context(), o.Board, solver.Options{})
		if err != nil || want.Par != o.Analysis.Par || o.Analysis.Changes != nil || !look.Of(o.Board).CleanStart {
			t.Errorf("got %+v, but the textbook search gives %+v, %v\n%v", o.Analysis, want, err, o.Board)
		}
	}
}

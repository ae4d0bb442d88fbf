package generator_test

import (
	"os"
	"slices"
	"testing"

	"cratemill/generator"
	"cratemill/internal/look"
	"cratemill/internal/taste"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/solver"
)

func isSlow() bool { return os.Getenv("CRATEMILL_SLOW") != "" }

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// column returns one trait of each level that has it.
func column(levels []traits, name string) (values []float64) {
	for _, t := range levels {
		if value, known := t[name]; known {
			values = append(values, value)
		}
	}
	return values
}

func traitsOfAll(made []generator.Outcome) (all []traits) {
	for _, o := range made {
		all = append(all, traitsOf(o.Board, o.Analysis))
	}
	return all
}

func TestJourneysGoFarAndArePuzzles(t *testing.T) {
	t.Parallel()
	made := generate(t, generator.Settings{Style: "journey"}, 1, 12)
	made = append(made, generate(t, generator.Settings{Style: "journey", Difficulty: tier.Hard}, 1, 2)...)
	all := traitsOfAll(made)
	for i, level := range all {
		if level["haul"] < 40 || level["stride"] < 2.5 || level["weave"] <= 2 || made[i].Style != "journey" {
			t.Errorf("a %s with %v:\n%v", made[i].Style, level, made[i].Board)
		}
	}
	if changes, walls := median(column(all, "changes")), median(column(all, "thin walls")); changes < 8 || walls < 3 {
		t.Errorf("a median of %v changes and %v thin walls", changes, walls)
	}
}

func TestPatternsStartInAFigure(t *testing.T) {
	t.Parallel()
	symmetric := 0
	for _, o := range generate(t, generator.Settings{Style: "pattern", Crates: 4, Difficulty: tier.Easy}, 1, 12) {
		crates := o.Board.Start().Crates()
		if !look.Figure(crates) {
			t.Errorf("no figure in\n%v", o.Board)
		}
		ofRoom := look.Symmetries(nil, look.Floor(o.Board))
		if slices.ContainsFunc(ofRoom, func(t look.Turn) bool { return t.Keeps(crates) }) {
			symmetric++
		}
	}
	if symmetric < 4 {
		t.Errorf("only %d of 12 rooms share the crates' symmetry", symmetric)
	}
}

func TestATasteLearnsAStyle(t *testing.T) {
	t.Parallel()
	s := generator.Settings{Difficulty: tier.Easy}
	var examples []taste.Example
	for _, o := range generate(t, s, 1, 26) {
		examples = append(examples, taste.Example{
			Board: o.Board, Measures: o.Analysis.Measures, Style: string(o.Style), Accepted: o.Style == "pattern",
		})
	}
	var err error
	s.Like, _, err = taste.Learn(slices.Values(examples))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range generate(t, s, 2, 6) {
		if o.Style != "pattern" {
			t.Errorf("a taste for %v gave a %s", s.Like, o.Style)
		}
	}
}

func TestEachStyleTakesTilesAndRules(t *testing.T) {
	for _, style := range []generator.Style{"journey", "pattern"} {
		for name, s := range map[string]generator.Settings{
			"ice": {Tiles: []string{"ice"}}, "hole": {Tiles: []string{"hole"}}, "door": {Tiles: []string{"door"}},
			"pull": {Rules: level.Rules{Pull: true}}, "slide": {Rules: level.Rules{Slide: true}},
		} {
			t.Run(string(style)+" with "+name, func(t *testing.T) {
				t.Parallel()
				s.Style, s.Difficulty = style, tier.Easy
				o := generate(t, s, 1, 1)[0]
				if style == "journey" && look.Haul(o.Board) < 40 ||
					style == "pattern" && !look.Figure(o.Board.Start().Crates()) {
					t.Errorf("no %s:\n%v", style, o.Board)
				}
			})
		}
	}
}

func TestAJourneyFillsAScreenUnderBounds(t *testing.T) {
	t.Parallel()
	g, err := generator.New(t.Context(), generator.Settings{
		Style: "journey", Width: 16, Height: 12, Crates: 8, Bounds: true, Budget: 50_000,
	})
	if err != nil {
		t.Fatal(err)
	}
	o, err := g.Slot(t.Context(), 1, 0)
	if err != nil || o.Analysis.Status != solver.Solvable {
		t.Fatalf("got %+v, %v", o, err)
	}
	play, err := level.Rules{}.Replay(o.Board, o.Analysis.Solution)
	has := traitsOf(o.Board, o.Analysis)
	if err != nil || !o.Board.Won(play.End()) || has["floor"] < 65 || has["touched"] < 80 || has["haul"] < 50 {
		t.Errorf("%v, %v\n%v", has, err, o.Board)
	}
}

package generator_test

import (
	"slices"
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/internal/look"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/internal/tile"
	"cratemill/solver"
)

func TestARampRisesFromLessonsWithNoGaps(t *testing.T) {
	const length = 80
	made := generate(t, generator.Settings{Ramp: length, Difficulty: tier.Medium}, 1, length)
	var pars []int
	alone := map[motif.Motif]bool{}
	for _, o := range made {
		pars = append(pars, o.Analysis.Par)
		if o.Lesson && (o.Analysis.Par > 25 || look.Of(o.Board).Floor > 20 || len(o.Analysis.Motifs) > 2) {
			t.Errorf("no lesson: par %d, %v\n%v", o.Analysis.Par, o.Analysis.Motifs, o.Board)
		}
		if o.Lesson && len(o.Analysis.Motifs) == 1 {
			alone[o.Analysis.Motifs[0]] = true
		}
	}
	// A slot that gave up is made up for after the top.
	first, last := made[0], made[slices.IndexFunc(made, func(o generator.Outcome) bool { return o.Slot >= length-1 })]
	if !first.Lesson || first.Analysis.Par > 5 || last.Lesson || last.Analysis.Tier != tier.Medium ||
		len(alone) < len(motif.All()) {
		t.Errorf("from %+v to %+v, with lessons in %v", first.Analysis, last.Analysis, alone)
	}
	slices.Sort(pars)
	for i, par := range pars[1:] {
		if par > pars[i]+6 && 100*par > 135*pars[i] {
			t.Errorf("a gap from %d to %d", pars[i], par)
		}
	}
}

func TestARampHasEachKindOfTileAloneInALessonFirst(t *testing.T) {
	met := map[tile.Ground]bool{}
	s := generator.Settings{Ramp: 20, Difficulty: tier.Easy, Tiles: []string{"hole", "arrow"}}
	for _, o := range generate(t, s, 1, 20) {
		for _, ground := range []tile.Ground{tile.GroundHole, tile.GroundArrow} {
			if o.Board.Has(ground) && !met[ground] &&
				(!o.Lesson || o.Board.Has(tile.GroundHole) && o.Board.Has(tile.GroundArrow)) {
				t.Errorf("%v is first met in\n%v", ground, o.Board)
			}
			met[ground] = met[ground] || o.Board.Has(ground)
		}
	}
	if !met[tile.GroundHole] || !met[tile.GroundArrow] {
		t.Errorf("met %v", met)
	}
}

func TestLeadUpsAreSimplerAndNeedTheMotif(t *testing.T) {
	for _, target := range generate(t, generator.Settings{}, 2, 3) {
		motifs := target.Analysis.Motifs
		s := generator.Settings{LeadUp: &generator.Original{Rows: target.Board.Rows()}}
		for _, o := range generate(t, s, 1, 3) {
			floor, want := look.Of(o.Board).Floor, look.Of(target.Board).Floor
			if o.Analysis.Par >= target.Analysis.Par || *o.Analysis.Difficulty >= *target.Analysis.Difficulty ||
				!slices.Contains(o.Analysis.Motifs, motifs[len(motifs)-1]) || max(floor-want, want-floor) > 4 {
				t.Errorf("par %d and %v:\n%v\ndoesn't lead up to par %d and %v:\n%v",
					o.Analysis.Par, o.Analysis.Motifs, o.Board, target.Analysis.Par, motifs, target.Board)
			}
		}
	}
}

func TestVariationsAreProvenAndNew(t *testing.T) {
	original := generate(t, generator.Settings{Difficulty: tier.Easy, Crates: 2}, 7, 1)[0].Board
	variations, err := generator.Variations(t.Context(), original, solver.Options{}, 1, 4)
	if err != nil || len(variations) != 4 {
		t.Fatalf("got %d variations, %v", len(variations), err)
	}
	if _, err := generator.Variations(t.Context(), nil, solver.Options{}, 1, 4); err == nil {
		t.Error("no board was varied without an error")
	}
	seen := map[string]bool{bare.Replace(original.String()): true}
	for _, o := range variations {
		s := generator.Settings{Width: original.Width(), Height: original.Height(), Crates: 2}
		s.Difficulty = o.Analysis.Tier
		checkFits(t, s, o)
		if seen[bare.Replace(o.Board.String())] {
			t.Errorf("these walls were seen before:\n%v", o.Board)
		}
		seen[bare.Replace(o.Board.String())] = true
	}
}

func TestVariationsKeepTheTiles(t *testing.T) {
	original := generate(t, generator.Settings{Difficulty: tier.Easy, Tiles: []string{"hole", "door"}}, 1, 1)[0].Board
	variations, err := generator.Variations(t.Context(), original, solver.Options{}, 1, 2)
	if err != nil || len(variations) == 0 {
		t.Fatalf("got %d variations, %v", len(variations), err)
	}
	for _, o := range variations {
		if !o.Board.Has(tile.GroundHole) || !o.Board.Has(tile.GroundDoor) {
			t.Errorf("got\n%s", strings.Join(o.Board.Rows(), "\n"))
		}
	}
}

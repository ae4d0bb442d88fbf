package generator_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/internal/look"
	"cratemill/internal/lurd"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

// bare leaves only the walls of a board.
var bare = strings.NewReplacer("$", " ", ".", " ", "*", " ", "@", " ", "+", " ")

// generate returns the first levels of a run, and checks what holds for all settings.
func generate(t testing.TB, s generator.Settings, seed uint64, count int) []generator.Outcome {
	t.Helper()
	g, err := generator.New(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	var made []generator.Outcome
	for slot := 0; len(made) < count; slot++ {
		if slot > 3*count {
			t.Fatalf("only %d of %d slots gave a level", len(made), slot)
		}
		outcome, err := g.Slot(t.Context(), seed, slot)
		if err != nil {
			t.Fatal(err)
		}
		if outcome.Board != nil {
			checkFits(t, g.Settings(), outcome)
			made = append(made, outcome)
		}
	}
	return made
}

func checkFits(t testing.TB, s generator.Settings, o generator.Outcome) {
	t.Helper()
	b, a := o.Board, o.Analysis
	play, err := s.Rules.Replay(b, a.Solution)
	switch {
	case err != nil || !b.Won(play.End()) || s.Rules.Metric.Count(a.Solution) != a.Par || a.Par == 0:
		t.Errorf("the solution doesn't replay in par: %+v, %v\n%v", a.Result, err, b)
	case s.Width > 0 && (b.Width() > s.Width || b.Height() > s.Height):
		t.Errorf("larger than %dx%d:\n%v", s.Width, s.Height, b)
	case s.Plain || s.Ramp > 0 || s.LeadUp != nil: // these have no one tier
	case s.Crates > 0 && len(b.Start().Crates()) != s.Crates || *a.IdleCrates != 0:
		t.Errorf("want %d crates, all of which move:\n%v", s.Crates, b)
	case s.Difficulty != "" && a.Tier != s.Difficulty:
		t.Errorf("graded %s, want %s:\n%v", a.Tier, s.Difficulty, b)
	}
}

func TestParsAreTheTextbooksUnderEachRule(t *testing.T) {
	for _, rules := range []level.Rules{
		{}, {Metric: level.Pushes}, {Chain: 2}, {Pull: true}, {Slide: true}, {Slide: true, Chain: 3, Pull: true},
	} {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			s := generator.Settings{Rules: rules, Difficulty: tier.Medium}
			if rules.Pull {
				s.Width, s.Height = 7, 7 // pulls multiply the positions
			}
			for _, o := range generate(t, s, 1, 3) {
				want, err := solver.Textbook(t.Context(), o.Board, solver.Options{Rules: rules})
				if err != nil || want.Status != solver.Solved || want.Par != o.Analysis.Par {
					t.Errorf("par %d, but the textbook search gives %+v, %v\n%v", o.Analysis.Par, want, err, o.Board)
				}
				if *o.Analysis.Changes <= 3 {
					t.Errorf("trivial:\n%v", o.Board)
				}
			}
		})
	}
}

func TestSizesAndCratesAtTheirLimits(t *testing.T) {
	for _, s := range []generator.Settings{
		{Width: 5, Height: 5, Crates: 1}, {Width: 5, Height: 5}, {Width: 16, Height: 5},
		{Width: 5, Height: 12, Crates: 2}, {Width: 64, Height: 64, Crates: 1}, {Width: 16, Height: 16, Crates: 8},
	} {
		t.Run(fmt.Sprintf("%dx%d with %d", s.Width, s.Height, s.Crates), func(t *testing.T) {
			t.Parallel()
			generate(t, s, 2, 1)
		})
	}
}

func TestDefaultIsMediumWhereThatCanBeReached(t *testing.T) {
	for _, c := range []struct {
		given generator.Settings
		want  tier.Tier
	}{
		{generator.Settings{}, tier.Medium},
		{generator.Settings{Rules: level.Rules{Slide: true}}, tier.Medium},
		{generator.Settings{Crates: 1}, tier.Easy},
		{generator.Settings{Width: 5, Height: 5}, tier.Easy},
		{generator.Settings{MaxPar: 12}, tier.Easy},
	} {
		g, err := generator.New(t.Context(), c.given)
		if err != nil || g.Settings().Difficulty != c.want {
			t.Fatalf("%+v: got %+v, %v, want %s", c.given, g, err, c.want)
		}
		// A run is resumed from the settings that it recorded.
		again, err := generator.New(t.Context(), g.Settings())
		if err != nil || !reflect.DeepEqual(again.Settings(), g.Settings()) {
			t.Errorf("%+v became %+v, %v", g.Settings(), again, err)
		}
	}
}

func TestHopelessSettingsAreRefused(t *testing.T) {
	for reason, s := range map[string]generator.Settings{
		"from 5x5 to 64x64":      {Width: 4, Height: 8},
		"crates is from 1 to":    {Crates: 99},
		"no room to push":        {Width: 5, Height: 5, Crates: 5},
		"need at least 2 crates": {Crates: 1, Difficulty: tier.Hard},
		"cells of floor":         {Width: 6, Height: 6, Difficulty: tier.Expert},
		"is above the most":      {MinPar: 30, MaxPar: 20},
		"can't be as low as 2":   {Crates: 3, MaxPar: 2},
		"as high as 72":          {Width: 5, Height: 5, Crates: 1, MinPar: 72},
		"can prove no level":     {Crates: 3, Budget: 2},
		"too small for any":      {GameBudget: 2},
		"the symmetry is":        {Symmetry: "spiral"},
		"the difficulty is":      {Difficulty: "cruel"},
		"takes no size":          {Room: []string{"###", "# #", "###"}, Width: 8, Height: 8},
		"enclose no floor":       {Room: []string{"###", "#  ", "###"}},
		"is not enclosed":        {Room: []string{"### #", "#@  #", "#####"}},
		"a kind of tile is":      {Tiles: []string{"lava"}},
		"don't combine":          {Tiles: []string{"ice"}, Rules: level.Rules{Pull: true}},
		"tiles need at least 3":  {Tiles: []string{"hole", "color"}, Crates: 2},
		"a motif is one of":      {Motifs: []motif.Motif{"luck"}},
		"parking needs at least": {Motifs: []motif.Motif{motif.Parking}, Crates: 1},
		"the goals are":          {Goals: "tidy"},
		"always make a figure":   {Goals: "scattered", Crates: 2},
		"take no difficulty":     {Plain: true, Difficulty: tier.Hard},
		"only one of those":      {Plain: true, Ramp: 10},
		"needs no motif":         {LeadUp: &generator.Original{Rows: []string{"#####", "#@$.#", "#####"}}},
		"a trial found no level": {Difficulty: tier.Medium, Width: 6, Height: 6, MaxPar: 5},
		"'x' is not a tile":      {Room: []string{"###", "#x#", "###"}},
	} {
		if _, err := generator.New(t.Context(), s); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v: got %v, want %q", s, err, reason)
		}
	}
}

func TestParRangeAndGameBudgetHold(t *testing.T) {
	for _, o := range generate(t, generator.Settings{MinPar: 70, MaxPar: 74}, 3, 3) {
		if par := o.Analysis.Par; par < 70 || par > 74 {
			t.Errorf("par %d", par)
		}
	}
	const fuse = 400
	for _, o := range generate(t, generator.Settings{Difficulty: tier.Easy, GameBudget: fuse}, 3, 10) {
		got, err := solver.Textbook(t.Context(), o.Board, solver.Options{Budget: fuse})
		if got.Status != solver.Solved {
			t.Errorf("%+v, %v\n%v", got, err, o.Board)
		}
	}
}

func TestWallsHaveTheSymmetryAskedFor(t *testing.T) {
	for name, flips := range map[string][][2]bool{
		"mirror": {{true, false}}, "flip": {{false, true}}, "rotate": {{true, true}},
		"both": {{true, false}, {false, true}},
	} {
		s := generator.Settings{Symmetry: name, Difficulty: tier.Easy, Width: 9, Height: 8}
		for _, o := range generate(t, s, 4, 5) {
			b := o.Board
			for _, wall := range b.Find(func(t tile.Tile) bool { return t == tile.Wall }) {
				for _, flip := range flips {
					image := wall
					if flip[0] {
						image.X = b.Width() - 1 - wall.X
					}
					if flip[1] {
						image.Y = b.Height() - 1 - wall.Y
					}
					if b.Tile(image) != tile.Wall {
						t.Fatalf("%s: %v has no image in\n%v", name, wall, b)
					}
				}
			}
		}
	}
}

func TestRoomKeepsItsWalls(t *testing.T) {
	room := []string{
		"  #####",
		"###   ####",
		"#   #  # #",
		"#      ###",
		"###  # #",
		"  #    #",
		"  ######",
	}
	for _, o := range generate(t, generator.Settings{Room: room}, 5, 4) {
		if got := bare.Replace(o.Board.String()); got != strings.Join(room, "\n") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestFinishedRoomsAreCroppedAndHaveNoIdleNooks(t *testing.T) {
	for _, o := range generate(t, generator.Settings{}, 6, 8) {
		b := o.Board
		play, _ := level.Rules{}.Replay(b, o.Analysis.Solution)
		var margins [4]int
		for _, c := range b.Find(func(t tile.Tile) bool { return t != tile.Wall }) {
			exits := 0
			for _, d := range lurd.Directions() {
				if b.Inside(c.Next(d)) {
					exits++
				}
				if b.Inside(c) && !b.Contains(c.Next(d).Next(d)) {
					margins[d]++
				}
			}
			entered := func(p level.Position) bool { return p.Player == c || p.HasCrate(c) }
			used := slices.ContainsFunc(play.Positions, entered)
			if b.Inside(c) && exits < 2 && !used && !look.Of(b).Symmetric {
				t.Errorf("a nook at %v in\n%v", c, b)
			}
		}
		if slices.Contains(margins[:], 0) {
			t.Errorf("not cropped:\n%v", b)
		}
	}
}

func TestSlotStopsWithItsContext(t *testing.T) {
	g, err := generator.New(t.Context(), generator.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Slot(ctx, 1, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

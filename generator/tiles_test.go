package generator_test

import (
	"slices"
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/internal/tier"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

// parWithout returns the textbook's par once some squares are plain floor, and have no colour. It is 0 if there is
// none.
func parWithout(t *testing.T, b *level.Board, these func(level.Cell, tile.Square) bool) int {
	rows, rules := b.Squares(), level.Rules{SpareCrates: true}
	for y, row := range rows {
		for x, s := range row {
			if these(level.Cell{X: x, Y: y}, s) {
				row[x] = s.Tile().Square()
			}
		}
	}
	grid, err := level.NewGrid(rows, nil)
	if err != nil {
		t.Fatal(err)
	}
	plainer, err := rules.NewBoard(grid)
	if err != nil {
		return 0 // a door has lost its plate
	}
	result, err := solver.Textbook(t.Context(), plainer, solver.Options{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	return result.Par
}

func isKind(s tile.Square, kind string) bool {
	if kind == "color" {
		return s.Color != "" || s.Ground == tile.GroundGoal && s.Label != ""
	}
	return s.Ground.String() == kind || kind == "door" && s.Ground == tile.GroundPlate
}

func TestManyKindsComeThreeAtATime(t *testing.T) {
	kinds := []string{"arrow", "gate", "door", "color"}
	for _, o := range generate(t, generator.Settings{Difficulty: tier.Easy, Tiles: kinds}, 1, 2) {
		squares := slices.Concat(o.Board.Squares()...)
		absent := func(kind string) bool {
			return !slices.ContainsFunc(squares, func(s tile.Square) bool { return isKind(s, kind) })
		}
		if present := slices.DeleteFunc(slices.Clone(kinds), absent); len(present) != 3 {
			t.Errorf("%v in\n%v", present, o.Board)
		}
	}
}

func TestEveryKindAndEveryTileMatters(t *testing.T) {
	for _, names := range append(generator.TileKinds(), "ice,hole", "door,color,arrow") {
		t.Run(names, func(t *testing.T) {
			t.Parallel()
			kinds := strings.Split(names, ",")
			for _, o := range generate(t, generator.Settings{Difficulty: tier.Easy, Tiles: kinds}, 1, 2) {
				b, par := o.Board, o.Analysis.Par
				if got := parWithout(t, b, func(level.Cell, tile.Square) bool { return false }); got != par {
					t.Errorf("par %d, but the textbook search gives %d\n%v", par, got, b)
				}
				for _, kind := range kinds {
					if parWithout(t, b, func(_ level.Cell, s tile.Square) bool { return isKind(s, kind) }) == par {
						t.Errorf("%s doesn't matter in\n%v", kind, b)
					}
				}
				for i, s := range slices.Concat(b.Squares()...) {
					at := level.Cell{X: i % b.Width(), Y: i / b.Width()}
					if s.Ground > tile.GroundGoal &&
						parWithout(t, b, func(c level.Cell, _ tile.Square) bool { return c == at }) == par {
						t.Errorf("the tile at %v plays no part in\n%v", at, b)
					}
				}
			}
		})
	}
}

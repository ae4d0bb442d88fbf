package generator_test

import (
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

var twoRooms = []string{
	"##########",
	"#   #????#",
	"# $ ?????#",
	"#  ??#?..#",
	"#@?????? #",
	"##########",
}

func sketchOf(rows string) *generator.Original {
	return &generator.Original{Rows: strings.Split(rows, "|"), Legend: level.Legend{"~": "ice", "o": "hole"}}
}

func TestFillingsKeepAllThatIsDrawn(t *testing.T) {
	for name, sketch := range map[string]*generator.Original{
		"some pieces":       {Rows: twoRooms},
		"a blank canvas":    sketchOf("????????|????????|????????|????????|????????|????????|????????"),
		"only walls open":   sketchOf("########|#??????#|#?$?$??#|#??????#|#?.??.@#|########"),
		"nothing undecided": sketchOf("#######|#     #|# # $ #|#   . #|#     #|#######"),
		"a crate at home":   sketchOf("########|#*?????#|#??????#|#?$????#|#??????#|########"),
		"tiles":             sketchOf("########|#???~??#|#???~??#|#???o??#|#.?????#|########"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fillings, err := generator.Fillings(t.Context(), generator.Settings{Sketch: sketch}, 1, 2)
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range fillings {
				checkKeeps(t, sketch.Rows, o.Board)
				if want, _ := solver.Textbook(t.Context(), o.Board, solver.Options{}); want.Par != o.Analysis.Par {
					t.Errorf("par %d, but the textbook search gives %d\n%v", o.Analysis.Par, want.Par, o.Board)
				}
			}
		})
	}
}

func checkKeeps(t *testing.T, sketch []string, b *level.Board) {
	t.Helper()
	for y, row := range sketch {
		for x, drawn := range row {
			square := b.Square(level.Cell{X: x, Y: y})
			kept := map[rune]bool{
				'?': true, ' ': square.Ground != tile.GroundWall, '.': square.Ground == tile.GroundGoal,
				'~': square.Ground == tile.GroundIce, 'o': square.Ground == tile.GroundHole,
			}
			if !kept[drawn] && rune(square.Tile()) != drawn {
				t.Errorf("%q at %d,%d became %v in\n%v", drawn, x, y, square, b)
			}
		}
	}
}

func TestAFillingUsesTheRoom(t *testing.T) {
	sketch := sketchOf("############|#   ?  ?   #|#   ?  ?   #|#?????#????#|#    ?     #|#    ?     #|############")
	for _, o := range generate(t, generator.Settings{Sketch: sketch}, 1, 2) {
		play, _ := level.Rules{}.Replay(o.Board, o.Analysis.Solution)
		low, high := look.Bounds(append(o.Board.Start().Crates(), o.Board.Goals()...))
		if touched := room.Touched(level.Rules{}, o.Board, play); touched < 60 || high.X-low.X < 5 {
			t.Errorf("the solution enters %d%% of\n%v", touched, o.Board)
		}
	}
}

func TestASketchThatStartsWonGetsAnotherCrate(t *testing.T) {
	s := generator.Settings{Sketch: sketchOf("#######|#?????#|#?*?*?#|#?????#|#@????#|#######")}
	if b := generate(t, s, 1, 1)[0].Board; len(b.Goals()) != 3 {
		t.Errorf("got\n%v", b)
	}
	s.Crates = 2
	if _, err := generator.New(t.Context(), s); err == nil || !strings.Contains(err.Error(), "all on goals") {
		t.Errorf("with two crates, got %v", err)
	}
}

func TestASketchThatCannotWorkIsRefused(t *testing.T) {
	for reason, rows := range map[string]string{
		"row 2, column 2 is in a corner":      "######|#$ ??#|#  ??#|#?? .#|######",
		"onto the goal at row 2, column 2":    "######|#. #?#|## ??#|#????#|######",
		"a second player at row 2, column 4":  "######|#@?@?#|#????#|######",
		"the crate at row 1, column 8 is not": "###### $|#????#|#????#|######",
		"the player's area is not enclosed":   "## ###|#@ ??#|#????#|######",
		"enclose no floor":                    "???|???",
		"'x' is not a tile":                   "#####|#?x?#|#####",
		"the drawn crates can't reach":        "########|#  $$  #|#      #|#?    ?#|#  ..  #|########",
	} {
		_, err := generator.Fillings(t.Context(), generator.Settings{Sketch: sketchOf(rows)}, 1, 1)
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

package near

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/tile"
	"cratemill/level"
)

func shapeOf(t *testing.T, rows, solution string) Shape {
	t.Helper()
	b, err := level.Rules{}.Parse(strings.Split(rows, "|"), level.Legend{">": "arrow:right", "<": "arrow:left"})
	if err != nil {
		t.Fatal(err)
	}
	return ShapeOf(b, level.Rules{}, solution)
}

func TestWhatIsANearCopy(t *testing.T) {
	const room = "#######|#@    #|# $$  #|# . . #|#######"
	for name, c := range map[string]struct {
		one, solution, other, otherSolution string
		near                                bool
	}{
		"the player elsewhere": {room, "", "#######|#    @#|# $$  #|# . . #|#######", "", true},
		"three cells, flipped": {room, "", "#######|# . .##|# $$ ##|#@   ##|#######", "", true},
		"four cells":           {room, "", "#######|##. .##|# $$ ##|#@   ##|#######", "", false},
		"another goal":         {room, "", "#######|#@    #|# $$  #|# ..  #|#######", "", false},
		"the same pushes": {
			"######|#@$ .#|######", "RR",
			"#######|#.    #|#     #|#$    #|#   @ #|#######", "lllUU", true,
		},
		"other pushes": {"######|#@$ .#|######", "RR", "########|#@$  . #|#      #|########", "RRR", false},
		"arrows mirrored with the room": {
			"##########|#@>>>>$ .#|##########", "", "##########|#. $<<<<@#|##########", "", true,
		},
		"arrows reversed": {"##########|#@>>>>$ .#|##########", "", "##########|#@<<<<$ .#|##########", "", false},
	} {
		var index Index[string]
		index.Add(shapeOf(t, c.one, c.solution), name)
		if got, found := index.Find(shapeOf(t, c.other, c.otherSolution)); found != c.near || found && got != name {
			t.Errorf("%s: got %q, %v", name, got, found)
		}
	}
}

// randomShape has two goals side by side, and walls and crates at random.
func randomShape(random *rand.Rand, side int) Shape {
	var g grid
	g.bounds.Max.X, g.bounds.Max.Y = side, side
	floor := contentOf(tile.Square{})
	for range side * side {
		g.cells = append(g.cells, []content{0, 0, floor, floor, floor, floor | hasCrate}[random.IntN(6)])
	}
	g.cells[side+1] = contentOf(tile.Square{Ground: tile.GroundGoal})
	g.cells[side+2] = g.cells[side+1]
	return Shape{grid: g.turned(orientations[random.IntN(len(orientations))])}
}

func TestTheIndexAgreesWithComparingAllPairs(t *testing.T) {
	random, copies := rand.New(rand.NewPCG(26, 1)), 0
	var index Index[int]
	var shapes []Shape
	for i := range 400 {
		s := randomShape(random, 4)
		want := slices.ContainsFunc(orientations[:], func(o orientation) bool {
			turned := s.turned(o)
			return slices.ContainsFunc(shapes, func(earlier Shape) bool { return turned.resembles(earlier.grid) })
		})
		if _, found := index.Find(s); found != want {
			t.Fatalf("shape %d: got %v, want %v", i, found, want)
		}
		if want {
			copies++
		}
		index.Add(s, i)
		shapes = append(shapes, s)
	}
	if copies < 20 || copies > 380 {
		t.Errorf("%d of 400 are copies, which tests little", copies)
	}
}

func TestFewLevelsAreCompared(t *testing.T) {
	const count = 10_000
	random := rand.New(rand.NewPCG(26, 2))
	var index Index[int]
	for i := range count {
		s := randomShape(random, 6)
		index.Find(s)
		index.Add(s, i)
	}
	if index.compared > count {
		t.Errorf("%d comparisons for %d levels", index.compared, count)
	}
}

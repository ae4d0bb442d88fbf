package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/boardtest"
)

func packed(floor []level.Cell) packing {
	p, _ := pack(floor, 0)
	return p
}

// checkWalks compares a step and a flood on bitboards with the same on the board.
func checkWalks[W width](t *testing.T, b *level.Board, p packing) {
	var r room[W]
	floor := floorOf(b)
	r.load(b, floor, p, level.Rules{})
	if r.floor.count() != len(floor) {
		t.Fatalf("%+v packs %d cells on %d bits", p, len(floor), r.floor.count())
	}
	for i := 0; i < len(floor); i += 1 + len(floor)/200 {
		for _, d := range lurd.Directions() {
			var want set[W]
			if next := floor[i].Next(p.direction(d)); b.Inside(next) {
				want = only[W](p.place(next))
			}
			if r.step(only[W](p.place(floor[i])), d) != want {
				t.Fatalf("%+v: a wrong step from %v in\n%v", p, floor[i], b)
			}
		}
	}
	want := only[W](r.player)
	for queue := []level.Cell{b.Start().Player}; len(queue) > 0; queue = queue[1:] {
		for _, d := range lurd.Directions() {
			if next := queue[0].Next(d); b.Inside(next) && !b.Start().HasCrate(next) && !want.has(p.place(next)) {
				want, queue = want.toggle(p.place(next)), append(queue, next)
			}
		}
	}
	if r.flood(only[W](r.player), r.crates) != want {
		t.Fatalf("%+v: a wrong flood in\n%v", p, b)
	}
}

func TestWalksAtEveryWidth(t *testing.T) {
	checks := map[int]func(*testing.T, *level.Board, packing){
		1: checkWalks[[0]uint64], 2: checkWalks[[1]uint64], 4: checkWalks[[3]uint64],
		16: checkWalks[[15]uint64], 64: checkWalks[[63]uint64], 256: checkWalks[[255]uint64],
	}
	random := rand.New(rand.NewPCG(1, 0))
	sizes := [][2]int{{10, 10}, {66, 3}, {3, 66}, {34, 34}, {65, 65}, {66, 66}, {67, 67}, {128, 65}, {67, 128}, {127, 128}, {128, 128}}
	for range 200 {
		sizes = append(sizes, [2]int{5 + random.IntN(16), 5 + random.IntN(16)})
	}
	var used []int
	for _, size := range sizes {
		b := boardtest.Random(random, size[0], size[1], 3)
		p := packed(floorOf(b))
		checks[p.words](t, b, p)
		used = append(used, p.words)
	}
	slices.Sort(used)
	if !slices.Equal(slices.Compact(used), widths[:]) {
		t.Errorf("only the widths %v were tried", slices.Compact(used))
	}
}

func TestInterlockedRowsFitALongRoomInOneWord(t *testing.T) {
	b := boardtest.Parse(t, "############|#@$.       #|########## #"+
		"|         # #|         # #|         # #|         # #|         # #|         # #|         # #|         ###")
	if p := packed(floorOf(b)); p.words != 1 {
		t.Errorf("got %+v", p)
	}
}

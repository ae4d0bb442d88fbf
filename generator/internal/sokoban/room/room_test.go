package room

import (
	"math/rand/v2"
	"testing"
)

func TestChangesKeepARoomInItsPlan(t *testing.T) {
	random, faultless := rand.New(rand.NewPCG(1, 0)), 0
	for i := range 120 {
		plan := Plan{Family: Family(i % 4), Goals: Figure(i % 5), Islands: 2 * oneIf(Family(i%4) != Hall)}
		if plan.Family == Store {
			plan.Goals = Cluster
		} else if i%3 == 0 {
			plan.Symmetry = Symmetry{{true, i%2 == 0, false}}
		}
		b := Builder{Plan: plan, Width: 10, Height: 9, Floor: 26, Crates: 4, Random: random}
		d := b.New()
		faults := b.faults(d)
		faultless += oneIf(faults == 0)
		for range 40 {
			d, _ = b.Change(d, 24)
		}
		board, err := b.Solved(d)
		if err != nil {
			t.Fatal(err)
		}
		symmetric := true
		for cell := range d.tiles {
			for _, r := range plan.Symmetry {
				symmetric = symmetric && d.isFloor(cell) == d.isFloor(r.image(d, cell))
			}
		}
		if b.wallBlemishes(d.outline()).sum()+b.misfits(d) > faults || !b.Goals.holds(d, d.find(d.isGoal)) ||
			d.Goals() != 4 || !symmetric || Of(board).Area() != d.Area() {
			t.Errorf("%+v, with %d faults at first:\n%v", b.Plan, faults, board)
		}
	}
	if faultless < 100 {
		t.Errorf("only %d new rooms had no fault", faultless)
	}
}

func TestTheMostCrowdedRoomsAreBuilt(t *testing.T) {
	for _, name := range []string{"none", "mirror", "flip", "rotate", "both"} {
		symmetry, _ := ParseSymmetry(name)
		for figure := range Pattern + 1 {
			b := Builder{Width: 6, Height: 5, Floor: 11, Crates: 5, Random: rand.New(rand.NewPCG(1, 0))}
			b.Plan = Plan{Symmetry: symmetry, Goals: figure}
			if _, err := b.Solved(b.New()); err != nil {
				t.Errorf("%+v: %v", b.Plan, err)
			}
		}
	}
}

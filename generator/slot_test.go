package generator

import (
	"slices"
	"strings"
	"testing"

	"cratemill/solver"
)

func TestARoomTooLargeToSearchSaysSo(t *testing.T) {
	wall, hall := []string{strings.Repeat("#", 22)}, []string{"#" + strings.Repeat(" ", 20) + "#"}
	g, err := New(t.Context(), Settings{Room: slices.Concat(wall, slices.Repeat(hall, 20), wall), Crates: 4, Difficulty: solver.Easy})
	if err != nil {
		t.Fatal(err)
	}
	g.plan.patience = 0 // no climb would help, and each takes a while
	if o, err := g.Slot(t.Context(), 1, 0); err != nil || o.Dropped[tooVast.reason] != roomsASlot {
		t.Errorf("got %+v, %v", o, err)
	}
}

package look_test

import (
	"strings"
	"testing"

	"cratemill/internal/look"
	"cratemill/level"
)

func TestTraits(t *testing.T) {
	for rows, want := range map[string]look.Traits{
		"#####|#@$.#|#####": {Figure: true, Symmetric: true, CleanStart: true, Floor: 3, Width: 5, Height: 3},
		"#######|#.$  .#|# #$# #|#*@   #|## ####|#######": {Islands: 2, Floor: 14, Width: 7, Height: 6},
		// The inner wall touches the outer one at a corner, and the goals mirror in a diagonal.
		"######|##  .#|# #$ #|# $$ #|#.@ .#|######": {
			Figure: true, Symmetric: true, CleanStart: true, Floor: 14, Width: 6, Height: 6,
		},
		// The goals are joined, with no symmetry.
		"#######|#...$ #|#+$$$ #|#    ##|#######": {Figure: true, Floor: 14, Width: 7, Height: 5},
	} {
		b, err := level.Parse(strings.Split(rows, "|"))
		if err != nil {
			t.Fatal(err)
		}
		if got := look.Of(b); got != want {
			t.Errorf("got %+v, want %+v for\n%v", got, want, b)
		}
	}
}

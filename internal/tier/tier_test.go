package tier

import "testing"

func TestTiersAreFixedBands(t *testing.T) {
	for tenths, want := range map[int]Tier{0: Easy, 269: Easy, 270: Medium, 399: Medium, 400: Hard, 499: Hard, 500: Expert, 1000: Expert} {
		if got := Of(tenths); got != want {
			t.Errorf("%d tenths is %s, want %s", tenths, got, want)
		}
	}
}

package playtest

import "slices"

// A level is a spike if it takes this many times as long as the levels around it, and this many seconds longer.
const (
	spikeFactor  = 2
	spikeSeconds = 15
	// reach is how many levels on each side count as around it.
	reach = 2
)

// Step is one level of a pack, as its testers found it.
type Step struct {
	Testers, Solved int
	// Seconds is the median time to a first win.
	Seconds float64
}

// Spikes says which levels of a pack stand out from those around them: by their time, or because most testers gave up
// there but not around it.
func Spikes(ramp []Step) []bool {
	spikes := make([]bool, len(ramp))
	for i, step := range ramp {
		var times []float64
		var around Step
		for _, near := range slices.Concat(ramp[max(i-reach, 0):i], ramp[i+1:min(i+1+reach, len(ramp))]) {
			around.Testers, around.Solved = around.Testers+near.Testers, around.Solved+near.Solved
			if near.Solved > 0 {
				times = append(times, near.Seconds)
			}
		}
		usual := Median(times)
		slow := step.Seconds >= max(spikeFactor*usual, usual+spikeSeconds)
		spikes[i] = len(times) > 0 && (slow || step.mostGaveUp() && !around.mostGaveUp())
	}
	return spikes
}

func (s Step) mostGaveUp() bool { return 2*s.Solved < s.Testers }

// Median returns the middle value, or the mean of the middle two, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

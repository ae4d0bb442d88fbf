package taste

import (
	"cmp"
	"slices"
)

// Verdict is a level that was accepted, or else rejected.
type Verdict struct {
	*Sample
	Accepted bool
}

// Tally counts verdicts.
type Tally struct{ Accepted, Rejected int }

// Total returns the number of verdicts.
func (t Tally) Total() int { return t.Accepted + t.Rejected }

func (t *Tally) add(v Verdict) {
	if v.Accepted {
		t.Accepted++
	} else {
		t.Rejected++
	}
}

// TallyOf counts some verdicts.
func TallyOf(verdicts []Verdict) (t Tally) {
	for _, v := range verdicts {
		t.add(v)
	}
	return t
}

// Finding is a leaning and the evidence for it: the verdicts on the levels that meet it, and on those that don't.
// Only levels that meet the stronger leanings are counted.
type Finding struct {
	Leaning
	With, Without Tally
}

// convincing is the least strength of a finding. Hundreds of bounds are tried, and it is set so that verdicts
// given at random seldom yield any.
const convincing = 12 * scale

const scale = 1_000_000

// Fit finds the bound that best tells the accepted levels from the rejected. It then looks for another among the
// levels that meet the first, and so on for as long as chance can't explain what it finds.
func Fit(verdicts []Verdict) (findings []Finding) {
	verdicts = slices.Clone(verdicts)
	for len(findings) < mostLeanings {
		var best Finding
		for i := range traits {
			if found := bestBound(&traits[i], verdicts); found.strength() > best.strength() {
				best = found
			}
		}
		if best.strength() < convincing {
			break
		}
		findings = append(findings, best)
		verdicts = slices.DeleteFunc(verdicts, func(v Verdict) bool { return !best.metBy(v.Sample) })
	}
	return findings
}

// bestBound tries a cut between each two values that a trait takes. The bound is a value that was seen on the
// favoured side, so it asks for nothing that the verdicts don't vouch for.
func bestBound(t *trait, verdicts []Verdict) (best Finding) {
	type point struct {
		value int
		Verdict
	}
	var points []point
	var all, low Tally
	for _, v := range verdicts {
		if value := t.of(v.Sample); value != unknown {
			points = append(points, point{value, v})
			all.add(v)
		}
	}
	slices.SortFunc(points, func(a, b point) int { return cmp.Compare(a.value, b.value) })
	for i := 1; i < len(points); i++ {
		below, above := points[i-1], points[i]
		low.add(below.Verdict)
		if below.value == above.value {
			continue
		}
		high := Tally{all.Accepted - low.Accepted, all.Rejected - low.Rejected}
		for _, found := range [...]Finding{
			{Leaning{Trait: t.name, Most: &below.value}, low, high},
			{Leaning{Trait: t.name, Least: &above.value}, high, low},
		} {
			if found.strength() > best.strength() {
				best = found
			}
		}
	}
	return best
}

// strength is the chi-squared of the finding's table, with Yates's correction, in millionths. It is 0 unless the levels
// that meet the leaning fare better.
func (f Finding) strength() int64 {
	a, b := int64(f.With.Accepted), int64(f.With.Rejected)
	c, d := int64(f.Without.Accepted), int64(f.Without.Rejected)
	n := a + b + c + d
	excess := a*d - b*c - n/2
	if excess <= 0 {
		return 0
	}
	// Each factor is at most 1 before it is scaled, so no count can overflow the product.
	return n * (scale * excess / ((a + b) * (c + d)) * (scale * excess / ((a + c) * (b + d))) / scale)
}

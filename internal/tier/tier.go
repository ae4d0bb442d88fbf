// Package tier has the four bands of difficulty.
package tier

import (
	"fmt"
	"slices"
)

// Tier is a band of difficulty.
type Tier string

// The tiers.
const (
	Easy   Tier = "easy"
	Medium Tier = "medium"
	Hard   Tier = "hard"
	Expert Tier = "expert"
)

// All returns the tiers, easiest first.
func All() []Tier { return []Tier{Easy, Medium, Hard, Expert} }

// Parse returns the tier with the given name.
func Parse(name string) (Tier, error) {
	if !slices.Contains(All(), Tier(name)) {
		return "", fmt.Errorf("the difficulty is easy, medium, hard or expert, not %q", name)
	}
	return Tier(name), nil
}

// Of returns the band of a difficulty that is given in tenths.
func Of(tenths int) Tier {
	switch {
	case tenths < 270:
		return Easy
	case tenths < 400:
		return Medium
	case tenths < 500:
		return Hard
	}
	return Expert
}

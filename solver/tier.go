package solver

import (
	"fmt"
	"slices"

	"cratemill/internal/record"
)

// Tier is a band of difficulty.
type Tier = record.Tier

// The tiers.
const (
	Easy   Tier = "easy"
	Medium Tier = "medium"
	Hard   Tier = "hard"
	Expert Tier = "expert"
)

// Tiers returns the tiers, easiest first.
func Tiers() []Tier { return []Tier{Easy, Medium, Hard, Expert} }

// ParseTier returns the tier with the given name.
func ParseTier(name string) (Tier, error) {
	if !slices.Contains(Tiers(), Tier(name)) {
		return "", fmt.Errorf("the difficulty is easy, medium, hard or expert, not %q", name)
	}
	return Tier(name), nil
}

// tierOf returns the band of a difficulty that is given in tenths.
func tierOf(tenths int) Tier {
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

package tile

import (
	"fmt"

	"cratemill/internal/lurd"
)

// Ground is the kind of a cell's floor.
type Ground uint8

// The kinds of floor. The first three are classic.
const (
	GroundFloor    Ground = iota
	GroundWall            // nothing enters
	GroundGoal            // a crate must cover it, and one of its colour if it has one
	GroundIce             // the player and crates slide
	GroundCrateIce        // only crates slide
	GroundHole            // swallows one crate, and is floor from then on
	GroundPit             // swallows every crate
	GroundFragile         // becomes a hole when the player leaves it
	GroundArrow           // is entered only when moving its way
	GroundGate            // an arrow that no crate can enter
	GroundPlate           // a crate holds it down
	GroundDoor            // is entered only while every plate of its name is held down
)

var (
	groundNames = [...]string{
		GroundFloor: "floor", GroundWall: "wall", GroundGoal: "goal", GroundIce: "ice", GroundCrateIce: "ice:crates",
		GroundHole: "hole", GroundPit: "pit", GroundFragile: "fragile", GroundArrow: "arrow", GroundGate: "gate",
		GroundPlate: "plate", GroundDoor: "door",
	}
	directionNames = [...]string{lurd.Left: "left", lurd.Up: "up", lurd.Right: "right", lurd.Down: "down"}
)

// String returns the name that a legend gives the floor, without its direction or label.
func (g Ground) String() string {
	if int(g) >= len(groundNames) {
		return fmt.Sprintf("Ground(%d)", g)
	}
	return groundNames[g]
}

// Points reports whether the floor has a direction.
func (g Ground) Points() bool { return g == GroundArrow || g == GroundGate }

// Swallows reports whether a crate falls into the floor.
func (g Ground) Swallows() bool { return g == GroundHole || g == GroundPit }

// Wired reports whether the floor is a plate or a door, which have names.
func (g Ground) Wired() bool { return g == GroundPlate || g == GroundDoor }

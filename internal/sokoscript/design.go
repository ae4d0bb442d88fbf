// Package sokoscript states the rules of Sokoban and its tiles in PuzzleScript. An export writes them, and a game
// that compiles to them is known to be Sokoban.
package sokoscript

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Design is how one of our games plays. It has only the objects and the rules that its levels need.
type Design struct {
	// Tiles are the floors, and then the pieces on plain floor. Each is one object.
	Tiles []tile.Square
	Rules level.Rules
}

func title(word string) string {
	return strings.ToUpper(word[:min(len(word), 1)]) + word[min(len(word), 1):]
}

var directionNames = [...]string{lurd.Left: "left", lurd.Up: "up", lurd.Right: "right", lurd.Down: "down"}

// ObjectName returns a name such as RedCrate, GateLeft or DoorA for one of the tiles.
func ObjectName(square tile.Square) string {
	switch {
	case square.Player:
		return "Player"
	case square.Crate:
		return title(square.Color) + "Crate"
	case square.Ground == tile.GroundFloor:
		return "Floor"
	case square.Ground == tile.GroundGoal:
		return title(square.Label) + "Target"
	case square.Ground == tile.GroundCrateIce:
		return "CrateIce"
	}
	kind, detail, _ := strings.Cut(square.String(), ":")
	return title(kind) + title(detail)
}

// TileNamed is the reverse of [ObjectName], in either case.
func TileNamed(name string) (tile.Square, bool) {
	name = strings.ToLower(name)
	spellings := []string{name, strings.Replace(name, "crateice", tile.GroundCrateIce.String(), 1)}
	for _, kind := range []string{"arrow", "gate", "plate", "door"} {
		spellings = append(spellings, kind+":"+strings.TrimPrefix(name, kind))
	}
	for suffix, kind := range map[string]string{"crate": "crate", "target": "goal"} {
		spellings = append(spellings, strings.TrimSuffix(kind+":"+strings.TrimSuffix(name, suffix), ":"))
	}
	for _, spelling := range spellings {
		if square, err := tile.Parse(spelling); err == nil && strings.EqualFold(ObjectName(square), name) {
			return square, true
		}
	}
	return tile.Square{}, false
}

// Outside is the background beyond the walls.
const Outside = "Outside"

// Settings returns the lines of the prelude that bear on play. Doors must be shut before the first move.
func (d *Design) Settings() []string { return d.when(tile.GroundDoor, "run_rules_on_level_start") }

// Markers names the objects that the rules use and nobody sees.
func (d *Design) Markers() []string { return append(d.slideMarkers(), d.restMarker()...) }

// slideMarker names the unseen object that lies under a piece for as long as it slides.
func slideMarker(d lurd.Direction) string { return "Slide" + title(directionNames[d]) }

// BarsName names the object that lies on a door while it is shut.
func BarsName(door tile.Square) string { return "Shut" + title(door.Label) }

func (d *Design) where(matches func(tile.Square) bool) []tile.Square {
	return slices.DeleteFunc(slices.Clone(d.Tiles), func(square tile.Square) bool { return !matches(square) })
}

// Floors returns the tiles of some kinds of floor.
func (d *Design) Floors(grounds ...tile.Ground) []tile.Square {
	return d.where(func(square tile.Square) bool { return slices.Contains(grounds, square.Ground) })
}

// Has reports whether the design has any of some kinds of floor.
func (d *Design) Has(grounds ...tile.Ground) bool { return len(d.Floors(grounds...)) > 0 }

// Slides reports whether anything can slide.
func (d *Design) Slides() bool { return d.Rules.Slide || d.Has(tile.GroundIce, tile.GroundCrateIce) }

func (d *Design) crates() []tile.Square {
	return d.where(func(square tile.Square) bool { return square.Crate })
}

// AnyCrate is the name that stands for a crate of any colour.
func (d *Design) AnyCrate() string {
	if len(d.crates()) > 1 {
		return "AnyCrate"
	}
	return "Crate"
}

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

func (d *Design) slideMarkers() []string {
	if !d.Slides() {
		return nil
	}
	directions := lurd.Directions()
	return each(directions[:], slideMarker)
}

// restMarker names the unseen object that tells the doors' rules that nothing slides, if the game needs one.
func (d *Design) restMarker() []string {
	if !d.Slides() {
		return nil
	}
	return d.when(tile.GroundDoor, "AtRest")
}

func (d *Design) bars() []string { return each(d.Floors(tile.GroundDoor), BarsName) }

// Groups are the lines of the legend that the rules depend on.
func (d *Design) Groups() (lines []string) {
	add := func(name string, members []string) {
		if len(members) > 0 && !slices.Contains(members, name) {
			lines = append(lines, name+" = "+strings.Join(members, " or "))
		}
	}
	add("Background", []string{"Floor", Outside})
	add(d.AnyCrate(), each(d.crates(), ObjectName))
	add("Sliding", d.slideMarkers())
	add("Shut", d.bars())
	return lines
}

// Layers returns the COLLISIONLAYERS.
func (d *Design) Layers() []string {
	isSolid := func(square tile.Square) bool { return square.Ground == tile.GroundWall || square != square.Bare() }
	all := [][]string{
		{"Background"},
		each(d.where(func(square tile.Square) bool { return square != tile.Square{} && !isSolid(square) }), ObjectName),
		d.bars(), each(d.where(isSolid), ObjectName), d.slideMarkers(), d.restMarker(),
	}
	all = slices.DeleteFunc(all, func(names []string) bool { return len(names) == 0 })
	return each(all, func(names []string) string { return strings.Join(names, ", ") })
}

// WinConditions returns the WINCONDITIONS.
func (d *Design) WinConditions() []string {
	lines := each(d.Floors(tile.GroundGoal), func(goal tile.Square) string {
		if goal.Label == "" {
			return "all Target on " + d.AnyCrate()
		}
		return fmt.Sprintf("all %s on %sCrate", ObjectName(goal), title(goal.Label))
	})
	if d.Slides() {
		lines = append(lines, "no Sliding")
	}
	return lines
}

package puzzlescript

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/level"
	"cratemill/level/internal/badge"
)

// signature is a comment in the prelude of every game that we write.
const signature = "Made with cratemill"

// rulesAtStart is the setting that shuts the doors before the first move.
const rulesAtStart = "run_rules_on_level_start"

// tiles are the floors and the pieces that a game can have, each as one object.
var tiles = badge.Tiles()

// design is how one of our games plays. It has only the objects and the rules that its levels need.
type design struct {
	tiles []level.Square
	rules level.Rules
}

func title(word string) string {
	return strings.ToUpper(word[:min(len(word), 1)]) + word[min(len(word), 1):]
}

var directionNames = [...]string{level.Left: "left", level.Up: "up", level.Right: "right", level.Down: "down"}

// objectName returns a name such as RedCrate, GateLeft or DoorA for one of the tiles.
func objectName(tile level.Square) string {
	switch {
	case tile.Player:
		return "Player"
	case tile.Crate:
		return title(tile.Color) + "Crate"
	case tile.Ground == level.GroundFloor:
		return "Floor"
	case tile.Ground == level.GroundGoal:
		return title(tile.Label) + "Target"
	case tile.Ground == level.GroundCrateIce:
		return "CrateIce"
	}
	kind, detail, _ := strings.Cut(tile.String(), ":")
	return title(kind) + title(detail)
}

// slideMarker names the unseen object that lies under a piece for as long as it slides.
func slideMarker(d level.Direction) string { return "Slide" + title(directionNames[d]) }

// barsName names the object that lies on a door while it is shut.
func barsName(door level.Square) string { return "Shut" + title(door.Label) }

func (d *design) where(matches func(level.Square) bool) []level.Square {
	return slices.DeleteFunc(slices.Clone(d.tiles), func(tile level.Square) bool { return !matches(tile) })
}

func (d *design) floors(grounds ...level.Ground) []level.Square {
	return d.where(func(tile level.Square) bool { return slices.Contains(grounds, tile.Ground) })
}

func (d *design) has(grounds ...level.Ground) bool { return len(d.floors(grounds...)) > 0 }

func (d *design) slides() bool { return d.rules.Slide || d.has(level.GroundIce, level.GroundCrateIce) }

func (d *design) crates() []level.Square {
	return d.where(func(tile level.Square) bool { return tile.Crate })
}

// anyCrate is the name that stands for a crate of any colour.
func (d *design) anyCrate() string {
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

func (d *design) slideMarkers() []string {
	if !d.slides() {
		return nil
	}
	directions := level.Directions()
	return each(directions[:], slideMarker)
}

// restMarker names the unseen object that tells the doors' rules that nothing slides, if the game needs one.
func (d *design) restMarker() []string {
	if !d.slides() {
		return nil
	}
	return d.when(level.GroundDoor, "AtRest")
}

func (d *design) bars() []string { return each(d.floors(level.GroundDoor), barsName) }

// groups are the lines of the legend that the rules depend on.
func (d *design) groups() (lines []string) {
	add := func(name string, members []string) {
		if len(members) > 0 && !slices.Contains(members, name) {
			lines = append(lines, name+" = "+strings.Join(members, " or "))
		}
	}
	add("Background", []string{"Floor", "Outside"})
	add(d.anyCrate(), each(d.crates(), objectName))
	add("Sliding", d.slideMarkers())
	add("Shut", d.bars())
	return lines
}

func (d *design) layers() []string {
	isSolid := func(tile level.Square) bool { return tile.Ground == level.GroundWall || tile != tile.Bare() }
	all := [][]string{
		{"Background"},
		each(d.where(func(tile level.Square) bool { return tile != asFloor && !isSolid(tile) }), objectName),
		d.bars(), each(d.where(isSolid), objectName), d.slideMarkers(), d.restMarker(),
	}
	all = slices.DeleteFunc(all, func(names []string) bool { return len(names) == 0 })
	return each(all, func(names []string) string { return strings.Join(names, ", ") })
}

func (d *design) winConditions() []string {
	lines := each(d.floors(level.GroundGoal), func(goal level.Square) string {
		if goal.Label == "" {
			return "all Target on " + d.anyCrate()
		}
		return fmt.Sprintf("all %s on %sCrate", objectName(goal), title(goal.Label))
	})
	if d.slides() {
		lines = append(lines, "no Sliding")
	}
	return lines
}

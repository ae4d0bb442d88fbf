package sokoscript

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// RuleLines returns the RULES, in paragraphs with a comment above each.
//
// A slide takes one turn a cell, by "again". The player and a crate then slide at the same time, which ends as if the
// crate had gone first: the player is always behind it, and no faster.
func (d *Design) RuleLines() (lines []string) {
	for _, paragraph := range [...]struct {
		comment string
		rules   []string
	}{
		{"What is sliding goes on.", d.momentum()},
		{"The floor may stop the player.", d.barriers("Player", tile.GroundHole, tile.GroundPit)},
		{"The player pushes.", d.pushes()},
		{"The floor may stop a crate.", d.barriers(d.AnyCrate(), tile.GroundGate)},
		{"From here on, a piece that is still moving is sure to move.", d.collisions()},
		{"Fragile floor breaks behind the player.",
			d.when(tile.GroundFragile, "[ > Player Fragile ] -> [ > Player Hole ]")},
		{"A piece that comes onto slippery floor will slide.", d.slips()},
		{"Crates fall.", slices.Concat(
			d.when(tile.GroundHole, fmt.Sprintf("late [ %s Hole ] -> [ ] sfx0", d.AnyCrate())),
			d.when(tile.GroundPit, fmt.Sprintf("late [ %s Pit ] -> [ Pit ] sfx0", d.AnyCrate())))},
		{"Once the move has ended, a door is shut unless all its plates are held down.", d.doors()},
	} {
		if len(paragraph.rules) > 0 {
			lines = slices.Concat(lines, []string{"", "(" + paragraph.comment + ")"}, paragraph.rules)
		}
	}
	return lines[1:]
}

func (d *Design) when(ground tile.Ground, text string) []string {
	if !d.Has(ground) {
		return nil
	}
	return []string{text}
}

// slider is a piece that slides, and the floor that it slides on.
type slider struct{ piece, floor string }

func (d *Design) sliders() (sliders []slider) {
	if d.Rules.Slide {
		return []slider{{d.AnyCrate(), "no " + d.AnyCrate()}} // so that of a chain only the front one slides
	}
	for _, ice := range d.Floors(tile.GroundIce, tile.GroundCrateIce) {
		sliders = append(sliders, slider{d.AnyCrate(), ObjectName(ice)})
		if ice.Ground == tile.GroundIce {
			sliders = append(sliders, slider{"Player", "Ice"})
		}
	}
	return sliders
}

func (d *Design) momentum() (rules []string) {
	if !d.Slides() {
		return nil
	}
	for _, piece := range append(d.when(tile.GroundIce, "Player"), d.AnyCrate()) {
		for _, way := range lurd.Directions() {
			rules = append(rules, fmt.Sprintf("[ %s %s ] -> [ %s %[1]s %[2]s ]",
				piece, slideMarker(way), directionNames[way]))
		}
	}
	return rules
}

func (d *Design) slips() (rules []string) {
	if d.Slides() {
		rules = []string{"[ Sliding ] -> [ ]"}
	}
	for _, s := range d.sliders() {
		for _, way := range lurd.Directions() {
			rules = append(rules, fmt.Sprintf("%s [ > %s | %s ] -> [ > %[2]s | %[3]s %s ] again",
				directionNames[way], s.piece, s.floor, slideMarker(way)))
		}
	}
	return rules
}

func stop(piece, by string) string {
	return fmt.Sprintf("[ > %s | %s ] -> [ stationary %[1]s | %[2]s ]", piece, by)
}

// barriers stop a piece at the floors that it never enters, at shut doors, and at arrows that point another way.
func (d *Design) barriers(piece string, never ...tile.Ground) (rules []string) {
	for _, floor := range d.Tiles {
		if slices.Contains(never, floor.Ground) {
			rules = append(rules, stop(piece, ObjectName(floor)))
		} else if floor.Ground == tile.GroundArrow || floor.Ground == tile.GroundGate {
			others := slices.Delete(slices.Clone(directionNames[:]), int(floor.Dir), int(floor.Dir)+1)
			rules = append(rules, strings.Join(others, " ")+" "+stop(piece, ObjectName(floor)))
		}
	}
	return append(rules, d.when(tile.GroundDoor, stop(piece, "Shut"))...)
}

func (d *Design) pushes() (rules []string) {
	for crates := 1; crates <= min(max(d.Rules.Chain, 1), level.MaxSide-1); crates++ {
		rules = append(rules, d.pushRule(crates))
	}
	return rules
}

// pushRule pushes so many crates in a row. A sliding player pushes nothing.
func (d *Design) pushRule(crates int) string {
	pusher := "Player"
	if d.Has(tile.GroundIce) {
		pusher += " no Sliding"
	}
	return fmt.Sprintf("[ > %s%s ] -> [ > Player%s ]",
		pusher, strings.Repeat(" | "+d.AnyCrate(), crates), strings.Repeat(" | > "+d.AnyCrate(), crates))
}

// collisions do early what the engine would do last, for the rules that must know whether a piece moves.
func (d *Design) collisions() []string {
	if !d.Slides() && !d.Has(tile.GroundFragile) {
		return nil
	}
	crate := d.AnyCrate()
	return []string{
		stop(crate, "Wall"), stop(crate, "stationary "+crate),
		stop("Player", "Wall"), stop("Player", "stationary "+crate),
	}
}

func (d *Design) doors() (rules []string) {
	if !d.Has(tile.GroundDoor) {
		return nil
	}
	atRest := ""
	if d.Slides() {
		atRest = "[ AtRest ] "
		rules = []string{"late [ Player ] -> [ Player AtRest ]", "late [ Sliding ] [ AtRest ] -> [ Sliding ] [ ]"}
	}
	rules = append(rules, fmt.Sprintf("late %s[ Shut ] -> %[1]s[ ]", atRest))
	for _, door := range d.Floors(tile.GroundDoor) {
		plate := ObjectName(tile.Square{Ground: tile.GroundPlate, Label: door.Label})
		rules = append(rules, fmt.Sprintf("late %s[ %s no %s ] [ %s ] -> %[1]s[ %[2]s ] [ %[4]s %s ]",
			atRest, plate, d.AnyCrate(), ObjectName(door), BarsName(door)))
	}
	if d.Slides() {
		rules = append(rules, "late [ AtRest ] -> [ ]")
	}
	return rules
}

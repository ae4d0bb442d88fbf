package script

import (
	"cmp"
	"fmt"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// backdrop is the colour around a level.
const backdrop = "#1f2530"

// sprite is five rows of five pixels, with a space between rows. A digit picks one of the inks.
//
// In a sprite for a badge, the ink @ is the badge's, and the nine pixels ? are its mark: 1 on a ground of 0.
type sprite struct{ inks, pixels string }

var (
	floorSprites = map[tile.Ground]sprite{
		tile.GroundFloor:    {"#efe9dc #e5ddcb", "00000 00000 00000 00000 00001"},
		tile.GroundWall:     {"#55617a #4a556c", "00000 00000 11111 00000 00000"},
		tile.GroundGoal:     {"#1f9d68", "0...0 .000. .000. .000. 0...0"},
		tile.GroundIce:      {"#b5def5 #ffffff", "00000 00100 01000 00010 00000"},
		tile.GroundCrateIce: {"#8cc4e8 #ffffff", "..... .001. .010. .100. ....."},
		tile.GroundHole:     {"#8a6a48 #46321f", "00000 11111 11111 11111 11111"},
		tile.GroundPit:      {"#0c0e13", ".000. 00000 00000 00000 .000."},
		tile.GroundFragile:  {"#d6c09b #6b5436", "01000 01001 00110 01000 10000"},
		tile.GroundArrow:    {"#55617a", ".0... .00.. .000. .00.. .0..."},
		tile.GroundGate:     {"#55617a #9aa3b5", "11111 ..0.. ...0. ..0.. 11111"},
		tile.GroundPlate:    {"#c9ced8 @ #7d8494", "..... 2???2 2???2 2???2 22222"},
		tile.GroundDoor:     {"transparent @ #9aa3b5", "22222 2???2 2???2 2???2 2...2"},
	}
	playerSprite       = sprite{"#2f6fe4 #ffffff #1c4aa6", ".000. 01010 00000 .000. .2.2."}
	crateSprite        = sprite{"#db9736 #b8741f", "10001 00.00 0...0 00.00 10001"}
	coloredCrateSprite = sprite{"@ #ffffff", ".000. 0???0 0???0 0???0 .000."}
	coloredGoalSprite  = sprite{"#ffffff @", "1...1 .???. .???. .???. 1...1"}
	barsSprite         = sprite{"#1f2530 @ #9aa3b5", "22222 0???0 0???0 0???0 02020"}

	marks = [badge.Count]string{
		"010111111", "010101010", "010111010", "101010010", "111101111", "101010101", "000111000", "000010000",
	}
)

// spriteOf returns the lines that follow the name of one of the tiles.
func spriteOf(square tile.Square) string {
	s := floorSprites[square.Ground]
	switch {
	case square.Player:
		s = playerSprite
	case square.Color != "":
		s = coloredCrateSprite
	case square.Crate:
		s = crateSprite
	case square.Ground == tile.GroundGoal && square.Label != "":
		s = coloredGoalSprite
	case square.Ground == tile.GroundArrow || square.Ground == tile.GroundGate:
		s = s.facing(square.Dir)
	}
	return s.wearing(cmp.Or(square.Label, square.Color))
}

// facing turns a sprite that points right.
func (s sprite) facing(d lurd.Direction) sprite {
	const side, middle = 5, 2
	way, turned := level.Cell{}.Next(d), []byte(s.pixels)
	for i := range side * side {
		x, y := i%side-middle, i/side-middle
		turned[(y+middle)*(side+1)+x+middle] = s.pixels[(y*way.X-x*way.Y+middle)*(side+1)+x*way.X+y*way.Y+middle]
	}
	return sprite{s.inks, string(turned)}
}

// wearing returns a sprite's lines, with the badge of a standard name if that is not empty.
func (s sprite) wearing(name string) string {
	if name != "" {
		b := badge.Of(name)
		s.inks = strings.Replace(s.inks, "@", fmt.Sprintf("#%06x", b.Ink()), 1)
		for _, pixel := range marks[b] {
			s.pixels = strings.Replace(s.pixels, "?", string(pixel), 1)
		}
	}
	return s.inks + "\n" + strings.ReplaceAll(s.pixels, " ", "\n")
}

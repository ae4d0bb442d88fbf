package room

import (
	"errors"
	"fmt"
	"slices"

	"cratemill/level"
)

// Read returns the floor of a designer's room, with no goals on it: the area around the player, or without a
// player the largest one that the walls enclose.
func Read(rows []string) (*Given, error) {
	walls, err := level.ParseGrid(rows)
	if err != nil {
		return nil, fmt.Errorf("the room: %w", err)
	}
	// A margin of floor and another of wall join up everything outside, and keep the floods on the grid.
	const margin = 2
	padded := solid(walls.Width()+2*margin, walls.Height()+2*margin)
	unpadded := func(cell int) level.Cell {
		return level.Cell{X: cell%padded.width - margin, Y: cell/padded.width - margin}
	}
	for cell := range padded.tiles {
		if c := unpadded(cell); !padded.onBorder(cell) && (!walls.Contains(c) || walls.Tile(c) != level.Wall) {
			padded.tiles[cell] = level.Floor
		}
	}
	var floor []int
	hasPlayer := func(cell int) bool { return walls.Tile(unpadded(cell)).HasPlayer() }
	for outside := true; padded.Area() > 0 && !slices.ContainsFunc(floor, hasPlayer); outside = false {
		area := padded.flood(nil, slices.Index(padded.tiles, level.Floor))
		for _, cell := range area {
			padded.tiles[cell] = level.Wall
		}
		if slices.ContainsFunc(area, hasPlayer) && outside {
			return nil, errors.New("the room: the player's area is not enclosed by walls")
		}
		if !outside && (len(area) > len(floor) || slices.ContainsFunc(area, hasPlayer)) {
			floor = area
		}
	}
	if floor == nil {
		return nil, errors.New("the room: its walls enclose no floor")
	}
	d := solid(walls.Width(), walls.Height())
	for _, cell := range floor {
		d.tiles[d.number(unpadded(cell))] = level.Floor
	}
	return &Given{d, &walls}, nil
}

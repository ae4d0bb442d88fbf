package format

import (
	"fmt"

	"cratemill/level/format/internal/roles"
)

// shortfall is what some rooms lack to be levels, as where a game's code places the player.
type shortfall struct {
	rooms                 int
	player, cratesOrGoals bool
}

// shortfall goes by the grids that have walls around a room, since other grids may be any data.
func (g *guesser) shortfall() shortfall {
	const mostSurveyed = 200
	grids := g.sketch().grids
	var rooms []roles.Board
	for _, grid := range grids[:min(len(grids), mostSurveyed)] {
		if b := grid.survey(); isRoom(b) {
			rooms = append(rooms, b)
		}
	}
	if len(rooms) == 0 {
		return shortfall{}
	}
	player, cratesOrGoals := roles.Missing(rooms)
	if !player && !cratesOrGoals {
		return shortfall{}
	}
	return shortfall{len(rooms), player, cratesOrGoals}
}

func isRoom(b roles.Board) bool {
	const leastInside = 6
	for _, inside := range b.Encloses {
		size := 0
		for _, count := range inside {
			size += count
		}
		if size >= leastInside {
			return true
		}
	}
	return false
}

func (s shortfall) err() error {
	lack := "the player is not in them: no symbol is left that each has once"
	if s.player && s.cratesOrGoals {
		lack = "the player is not in them, nor as many crates as goals"
	} else if s.cratesOrGoals {
		lack = "the crates or the goals are not in them: no two symbols come equally often"
	}
	return fmt.Errorf("found no reading of these files that makes a level: they have boards with walls, but %s. "+
		"If the game's code places its pieces, those can't be read: draw them in the boards, or list their coordinates beside each", lack)
}

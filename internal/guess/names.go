package guess

import (
	"slices"
	"strings"
	"sync"

	"cratemill/internal/grid"
	"cratemill/level"
)

// other stands for a name that is none of XSB's tiles, such as DOOR or RED_BOX. Its symbol is given no part.
const other level.Tile = '?'

// tileWords has the tile for each word that games have for one.
var tileWords = sync.OnceValue(func() map[string]level.Tile {
	tiles := map[string]level.Tile{}
	for tile, words := range map[level.Tile]string{
		level.Wall:  "wall brick solid collision obstacle pared parede mur muro wand 墙 墙壁 围墙 壁",
		level.Floor: "floor empty ground space none nothing blank air road grass sol suelo vide boden 空地 地板 路 空",
		level.Crate: "box boxe crate cargo caisse caja caixa kiste 箱 箱子",
		level.Goal: "goal target dest destination storage dock spot slot dot objective objectif objetivo cible ziel " +
			"目标 目的地 目标点 终点",
		level.Player: "player hero man worker keeper pusher spawn character person joueur jugador jogador spieler " +
			"人 人物 玩家 小人",
		level.CrateOnGoal:  "boxongoal boxontarget crateongoal crateontarget",
		level.PlayerOnGoal: "playerongoal playerontarget manongoal manontarget",
	} {
		for word := range strings.FieldsSeq(words) {
			tiles[word], tiles[word+"s"] = tile, tile
		}
	}
	return tiles
})

var (
	// plainWords add nothing to the name of a tile.
	plainWords = strings.Fields("tile tiles cell type kind char chr symbol sym code id value val map const is a an the " +
		"for of on in at over with and start starting initial position pos location point square area e t k c")
	// looseWords may mean other things too, such as a wall or a floor.
	looseWords = map[string]level.Tile{
		"block": level.Crate, "barrel": level.Crate, "ball": level.Crate,
		"finish": level.Goal, "home": level.Goal, "mark": level.Goal, "end": level.Goal,
	}
	// placedWords make a crate one that is on a goal.
	placedWords = strings.Fields("ok done placed")
	// onWords put a piece on a floor.
	onWords = strings.Fields("on in at over with and")
	// sideWords tell one picture of a wall from another.
	sideWords = strings.Fields("top bottom left right corner horizontal vertical outer inner")
)

// tileNamed returns the tile that a name stands for, other if it says more or something else, and 0 if it is no name
// of a tile. In a loose name, such as a line of code, words that aren't about tiles don't count.
func tileNamed(name string, loose bool) level.Tile {
	has := map[level.Tile]bool{}
	words := grid.Words(name[strings.LastIndexAny(name, ".:")+1:])
	if loose {
		words = grid.Words(name)
	}
	var rest []string
	for _, word := range words {
		tile := tileWords()[word]
		if tile == 0 && loose && len(words) <= 2 { // in a line of code, "end" is no goal
			tile = looseWords[word]
		}
		has[tile] = true
		if tile == 0 && !slices.Contains(plainWords, word) {
			rest = append(rest, word)
		}
	}
	isPlaced := slices.ContainsFunc(rest, func(word string) bool { return slices.Contains(placedWords, word) })
	rest = slices.DeleteFunc(rest, func(word string) bool {
		return loose || slices.Contains(placedWords, word) || has[level.Wall] && slices.Contains(sideWords, word)
	})
	tile := tileWith(has, isPlaced, words)
	if grid.NamesSpecial(name) || tile != 0 && len(rest) > 0 {
		return other
	}
	return tile
}

// tileWith returns the tile whose name has words for some tiles.
func tileWith(has map[level.Tile]bool, isPlaced bool, words []string) level.Tile {
	isOn := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(onWords, word)
	})
	switch {
	case has[level.Wall] && (has[level.Crate] || has[level.Goal] || has[level.Player] || has[level.Floor]),
		has[level.Crate] && has[level.Player]:
		return other
	case has[level.CrateOnGoal], has[level.Crate] && (isPlaced || has[level.Goal] && isOn):
		return level.CrateOnGoal
	case has[level.PlayerOnGoal], has[level.Player] && has[level.Goal] && isOn:
		return level.PlayerOnGoal
	case has[level.Crate] && slices.Contains([]string{"spot", "slot"}, words[len(words)-1]),
		has[level.Goal] && slices.Contains(words, "for"):
		return level.Goal
	case has[level.Goal] && (has[level.Crate] || has[level.Player]):
		return unsure // BOX_TARGET may be a crate on a goal, or a goal for a crate
	}
	for _, tile := range []level.Tile{level.Wall, level.Crate, level.Goal, level.Player, level.Floor} {
		if has[tile] {
			return tile
		}
	}
	return 0
}

// unsure stands for a name that has a goal and a piece in it, and doesn't say how they relate.
const unsure level.Tile = '&'

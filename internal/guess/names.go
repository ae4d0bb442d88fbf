package guess

import (
	"slices"
	"strings"
	"sync"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
)

// other stands for a name that is none of XSB's tiles, such as DOOR or RED_BOX. Its symbol is given no part.
const other tile.Tile = '?'

// tileWords has the tile for each word that games have for one.
var tileWords = sync.OnceValue(func() map[string]tile.Tile {
	tiles := map[string]tile.Tile{}
	for t, words := range map[tile.Tile]string{
		tile.Wall:  "wall brick solid collision obstacle pared parede mur muro wand 墙 墙壁 围墙 壁",
		tile.Floor: "floor empty ground space none nothing blank air road grass sol suelo vide boden 空地 地板 路 空",
		tile.Crate: "box boxe crate cargo caisse caja caixa kiste 箱 箱子",
		tile.Goal: "goal target dest destination storage dock spot slot dot objective objectif objetivo cible ziel " +
			"目标 目的地 目标点 终点",
		tile.Player: "player hero man worker keeper pusher spawn character person joueur jugador jogador spieler " +
			"人 人物 玩家 小人",
		tile.CrateOnGoal:  "boxongoal boxontarget crateongoal crateontarget",
		tile.PlayerOnGoal: "playerongoal playerontarget manongoal manontarget",
	} {
		for word := range strings.FieldsSeq(words) {
			tiles[word], tiles[word+"s"] = t, t
		}
	}
	return tiles
})

var (
	// plainWords add nothing to the name of a tile.
	plainWords = strings.Fields("tile tiles cell type kind char chr symbol sym code id value val map const is " +
		"a an the for of on in at over with and start starting initial position pos location point square area e t k c")
	// looseWords may mean other things too, such as a wall or a floor.
	looseWords = map[string]tile.Tile{
		"block": tile.Crate, "barrel": tile.Crate, "ball": tile.Crate,
		"finish": tile.Goal, "home": tile.Goal, "mark": tile.Goal, "end": tile.Goal,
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
func tileNamed(name string, loose bool) tile.Tile {
	has := map[tile.Tile]bool{}
	words := grid.Words(name[strings.LastIndexAny(name, ".:")+1:])
	if loose {
		words = grid.Words(name)
	}
	var rest []string
	for _, word := range words {
		t := tileWords()[word]
		if t == 0 && loose && len(words) <= 2 { // in a line of code, "end" is no goal
			t = looseWords[word]
		}
		has[t] = true
		if t == 0 && !slices.Contains(plainWords, word) {
			rest = append(rest, word)
		}
	}
	isPlaced := slices.ContainsFunc(rest, func(word string) bool { return slices.Contains(placedWords, word) })
	rest = slices.DeleteFunc(rest, func(word string) bool {
		return loose || slices.Contains(placedWords, word) || has[tile.Wall] && slices.Contains(sideWords, word)
	})
	t := tileWith(has, isPlaced, words)
	if grid.NamesSpecial(name) || t != 0 && len(rest) > 0 {
		return other
	}
	return t
}

// tileWith returns the tile whose name has words for some tiles.
func tileWith(has map[tile.Tile]bool, isPlaced bool, words []string) tile.Tile {
	isOn := slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(onWords, word)
	})
	switch {
	case has[tile.Wall] && (has[tile.Crate] || has[tile.Goal] || has[tile.Player] || has[tile.Floor]),
		has[tile.Crate] && has[tile.Player]:
		return other
	case has[tile.CrateOnGoal], has[tile.Crate] && (isPlaced || has[tile.Goal] && isOn):
		return tile.CrateOnGoal
	case has[tile.PlayerOnGoal], has[tile.Player] && has[tile.Goal] && isOn:
		return tile.PlayerOnGoal
	case has[tile.Crate] && slices.Contains([]string{"spot", "slot"}, words[len(words)-1]),
		has[tile.Goal] && slices.Contains(words, "for"):
		return tile.Goal
	case has[tile.Goal] && (has[tile.Crate] || has[tile.Player]):
		return unsure // BOX_TARGET may be a crate on a goal, or a goal for a crate
	}
	for _, t := range []tile.Tile{tile.Wall, tile.Crate, tile.Goal, tile.Player, tile.Floor} {
		if has[t] {
			return t
		}
	}
	return 0
}

// unsure stands for a name that has a goal and a piece in it, and doesn't say how they relate.
const unsure tile.Tile = '&'

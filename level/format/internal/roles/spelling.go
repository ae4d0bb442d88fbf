package roles

import (
	"regexp"
	"strings"
	"sync"

	"cratemill/level"
)

const (
	crateWords  = `(box|crate|cargo|caisse|caja|caixa|kiste|箱)`
	goalWords   = `(goal|target|dest|stor|dock|spot|point|dot|slot|objectif|objetivo|cible|ziel|目|点)`
	playerWords = `(player|hero|man$|worker|keeper|pusher|start|spawn|joueur|jugador|jogador|spieler|人|玩家)`
)

type word struct {
	pattern *regexp.Regexp
	tile    level.Tile
}

// words are tried in order, on symbols in lower case. Few commands need them, so they are compiled on demand.
var words = sync.OnceValue(func() []word {
	return []word{
		{regexp.MustCompile(crateWords + `.?(slot|spot|place)$`), level.Goal},
		{regexp.MustCompile(crateWords + `.*(` + goalWords + `|ok|done|placed)|` + goalWords + `.*` + crateWords + `|^\*$`), level.CrateOnGoal},
		{regexp.MustCompile(playerWords + `.*` + goalWords + `|` + goalWords + `.*` + playerWords + `|^\+$`), level.PlayerOnGoal},
		{regexp.MustCompile(`wall|brick|solid|collision|pared|^mur[os]?$|^wand$|墙|🧱|^#$`), level.Wall},
		{regexp.MustCompile(crateWords + `|📦|^\$$`), level.Crate},
		{regexp.MustCompile(goalWords + `|🎯`), level.Goal},
		{regexp.MustCompile(playerWords + `|^@$`), level.Player},
		{regexp.MustCompile(`floor|empty|ground|space|none|void|road|blank|outside|^[ _-]?$`), level.Floor},
	}
})

// NamedTile returns the tile that a symbol names, as a word or in XSB, or 0.
func NamedTile(symbol string) level.Tile {
	for _, word := range words() {
		if word.pattern.MatchString(strings.ToLower(symbol)) {
			return word.tile
		}
	}
	return 0
}

// initials are the characters that games often give each tile.
var initials = map[level.Tile]string{level.Wall: "wx1", level.Floor: "0.f", level.Crate: "bc*", level.Goal: ".gtdox", level.Player: "psm"}

// spellingCost is lower where a symbol looks like its tile, and higher where it names another.
func spellingCost(symbol string, named, tile level.Tile) int {
	switch {
	case named == tile:
		return -6
	case len(symbol) == 1 && strings.Contains(initials[tile], strings.ToLower(symbol)):
		return -2
	case named != 0 && (len(symbol) > 1 || named == level.Floor):
		return 12
	case named == level.Player || named == level.Wall:
		return 6
	}
	return 0
}

// orderCost is for numbers out of the usual order: crates and goals, then the player, then what is on a goal.
func orderCost(tiles map[string]level.Tile) (cost int) {
	rank := map[level.Tile]int{level.Crate: 1, level.Goal: 1, level.Player: 2, level.CrateOnGoal: 3, level.PlayerOnGoal: 3}
	for first, firstTile := range tiles {
		for second, secondTile := range tiles {
			if len(first) == 1 && len(second) == 1 && "0" <= first && first < second && second <= "9" && rank[firstTile] > rank[secondTile] && rank[secondTile] > 0 {
				cost = 1
			}
		}
	}
	return cost
}

// repeatCost is for more kinds of crate on a goal than of crate, since any symbol can pass for one.
func repeatCost(p Proposal) int {
	count := map[level.Tile]int{}
	for symbol, tile := range p.Tiles {
		if p.Colors[symbol] == "" {
			count[tile]++
		}
	}
	return 5 * max(count[level.CrateOnGoal]-max(count[level.Crate], 1), 0)
}

var specialWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^a-z])(ice|pit|key|hole|door|gate)s?$|teleport|portal|conveyor|piston|spike|water|lava|fragile|arrow|switch|enemy`)
})

// NamesSpecial reports whether a symbol is a word for something that changes the play, and so can't be taken for floor.
func NamesSpecial(symbol string) bool { return specialWord().MatchString(symbol) }

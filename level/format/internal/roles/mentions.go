package roles

import (
	"regexp"
	"strconv"
	"strings"

	"cratemill/level"
)

// Mentions returns the tile that a game's comments, constants and code most often give each symbol.
func Mentions(texts [][]byte) map[string]level.Tile {
	var (
		// symbolFirst matches a remark such as "2 = player start", and nameFirst a constant such as "WALL = 1".
		symbolFirst = regexp.MustCompile(`(?:^|[\s,(])['"]?([^\s'",]|\d\d)['"]? ?(?:(?:=>?|:|->?) *['"]?([A-Za-z][A-Za-z_ ]{2,24}(?:[.(:]+[A-Za-z_]+){0,3})|(\p{Han}{1,6}))`)
		nameFirst   = regexp.MustCompile(`\b([A-Za-z][A-Za-z_]{2,30})['"]? *[=:] *['"]?([^\s'",;]|\d\d)['"]?[\s,;]|#define +(\w+) +'?(\S|\d\d)'?\s`)
		// branch matches code such as "case 'b': crates.add(" up to the next test of a symbol.
		branch = regexp.MustCompile(`(?:case |== ?)['"]?([^\s'"]|\d\d)['"]?(?:\)|:)[\s{:]*((?:[^=:\n]|= ){3,60})`)
		enum   = regexp.MustCompile(`\benum\b[\w\s:]{0,60}\{([\w\s,=]{8,600})\}`)
		// notATile matches a name that is about a tile, and doesn't stand for one.
		notATile = regexp.MustCompile(`(?i:count|num|index|size|width|height|speed|total|max)|[a-z_]([XY]|_[xy]|Row|Col|s)$`)
	)
	type mention struct {
		symbol string
		tile   level.Tile
	}
	const mostRead = 1 << 20
	votes, best, room := map[mention]int{}, map[string]level.Tile{}, mostRead
	vote := func(symbol, name string, weight int) {
		if m := (mention{symbol, NamedTile(name)}); m.tile != 0 {
			if votes[m] += weight; votes[m] > votes[mention{symbol, best[symbol]}] {
				best[symbol] = m.tile
			}
		}
	}
	const stated, implied = 3, 1
	for _, whole := range texts {
		text := string(whole[:min(len(whole), room, mostRead/16)])
		room -= len(text)
		for _, match := range symbolFirst.FindAllStringSubmatch(text, -1) {
			vote(match[1], match[2]+match[3], stated)
		}
		for _, match := range nameFirst.FindAllStringSubmatch(text, -1) {
			if name := match[1] + match[3]; !notATile.MatchString(name) {
				vote(match[2]+match[4], name, stated)
			}
		}
		for _, match := range branch.FindAllStringSubmatch(text, -1) {
			vote(match[1], match[2], implied)
		}
		for _, match := range enum.FindAllStringSubmatch(text, -1) {
			number := 0
			for member := range strings.SplitSeq(match[1], ",") {
				name, value, _ := strings.Cut(member, "=")
				if given, err := strconv.Atoi(strings.TrimSpace(value)); err == nil {
					number = given
				}
				vote(strconv.Itoa(number), strings.TrimSpace(name), stated)
				number++
			}
		}
	}
	return best
}

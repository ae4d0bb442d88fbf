package roles

import (
	"regexp"

	"cratemill/level"
)

// Mentions returns the tile that a game's comments and constants most often give each symbol.
func Mentions(texts [][]byte) map[string]level.Tile {
	var (
		// symbolFirst matches a remark such as "2 = player start", and nameFirst a constant such as "WALL = 1".
		symbolFirst = regexp.MustCompile(`(?:^|[\s,(])['"]?([^\s'",]|\d\d)['"]? ?(?:(?:=>?|:|->?) *['"]?([A-Za-z][A-Za-z_ ]{2,24})|(\p{Han}{1,6}))`)
		nameFirst   = regexp.MustCompile(`\b([A-Z][A-Z_]{2,30}) *[=: ] *['"]?([^\s'",;]|\d\d)['"]?[\s,;]`)
	)
	type mention struct {
		symbol string
		tile   level.Tile
	}
	const mostRead = 1 << 20
	votes, best, room := map[mention]int{}, map[string]level.Tile{}, mostRead
	vote := func(symbol, name []byte) {
		m := mention{string(symbol), namedTile(string(name))}
		if votes[m]++; m.tile != 0 && votes[m] > votes[mention{m.symbol, best[m.symbol]}] || best[m.symbol] == 0 {
			best[m.symbol] = m.tile
		}
	}
	for _, text := range texts {
		text = text[:min(len(text), room, mostRead/16)]
		room -= len(text)
		for _, match := range symbolFirst.FindAllSubmatch(text, -1) {
			vote(match[1], append(match[2][:len(match[2]):len(match[2])], match[3]...))
		}
		for _, match := range nameFirst.FindAllSubmatch(text, -1) {
			vote(match[2], match[1])
		}
	}
	return best
}

package format

import (
	"bytes"
	"slices"
)

// unsealedSLC matches all that the first release wrote as SLC, which had no seal.
var unsealedSLC = pattern(`^<\?xml version="1.0" encoding="UTF-8"\?>\n<SokobanLevels>\n  <Title>[^<]*</Title>\n` +
	`(  <Description>Rules: [^<\n]*</Description>\n)?  <LevelCollection Copyright="[^"]*" MaxWidth="\d+" MaxHeight="\d+">\n` +
	`(    <Level Id="[^"]*" Width="\d+" Height="\d+"( Copyright="[^"]*")?>\n(      <L>[# .$@*+]*</L>\n)+    </Level>\n)+` +
	`  </LevelCollection>\n</SokobanLevels>$`)

// isOwnUnsealedSLC reports whether a text is such an export. It names a level by its title, or else by its id. Each level
// must be as it was generated, or be in source, or stand for one that has been redrawn there.
func isOwnUnsealedSLC(text []byte, source []Level) bool {
	if !unsealedSLC().Match(text) {
		return false
	}
	pack, err := Read(bytes.NewReader(text))
	if err != nil {
		return false
	}
	byBoard, redrawn := map[string]Level{}, 0
	for _, l := range source {
		if l.Board() != nil {
			byBoard[idOf(l.Board())] = l
		}
		if wasRedrawn(l) {
			redrawn++
		}
	}
	return !slices.ContainsFunc(pack.Levels, func(l Level) bool {
		if l.Board() == nil {
			return true
		}
		id := idOf(l.Board())
		if kept, found := byBoard[id]; found || l.Title == id {
			return l.Title != id && l.Title != kept.ID && kept.Title == ""
		}
		redrawn--
		return redrawn < 0
	})
}

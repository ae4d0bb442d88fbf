package grid

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits a key or a name into its words in lower case, without digits: "minMoves2" and "MIN_MOVES" are both
// min and moves.
func Words(name string) (words []string) {
	var word strings.Builder
	endWord := func() {
		if word.Len() > 0 {
			words = append(words, word.String())
			word.Reset()
		}
	}
	var last rune
	for _, char := range name {
		if !unicode.IsLetter(char) || unicode.IsUpper(char) && unicode.IsLower(last) {
			endWord()
		}
		if unicode.IsLetter(char) {
			word.WriteRune(unicode.ToLower(char))
		}
		last = char
	}
	endWord()
	return words
}

// OptionalSymbols are those of XSB that a level can do without. Nothing looks amiss where a game gives one
// another meaning.
const OptionalSymbols = "*+-_"

var specialWords = strings.Fields("ice pit key hole door gate plate switch switche button portal teleport teleporter " +
	"conveyor piston spike water lava fragile arrow enemy enemie exit trap bomb lock")

// NamesSpecial reports whether a name has a word for something that changes the play, and is none of XSB's tiles.
func NamesSpecial(name string) bool {
	isSpecial := func(word string) bool { return slices.Contains(specialWords, strings.TrimSuffix(word, "s")) }
	return slices.ContainsFunc(Words(name), isSpecial)
}

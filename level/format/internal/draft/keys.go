package draft

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/internal/grid"
)

// This file says what a key means, be it in JSON, a note, a column's heading or a map's property.

// ParKeys returns the keys under which a level has its par. The first is the one that is written.
func (layout Layout) ParKeys() []string {
	return keysOr(layout.ParKey, "par", "parMoves", "optimalMoves")
}

// TitleKeys returns the keys under which a level has its title, the likeliest first.
func (layout Layout) TitleKeys() []string { return keysOr(layout.TitleKey, "title", "name") }

// BoardKeys returns the keys of a level's layers if the layout names them, and otherwise the usual keys of a board.
func (layout Layout) BoardKeys() []string {
	return keysOr(layout.BoardKey, "rows", "map", "board", "lines", "grid")
}

// LimitKeys returns the keys under which a level has its move limits.
func (layout Layout) LimitKeys() []string { return keysOr(layout.LimitKey) }

func keysOr(named string, usual ...string) []string {
	if named != "" {
		return strings.Split(named, ",")
	}
	return usual
}

// IsParKey reports whether a key is one of ParKeys.
func (layout Layout) IsParKey(key string) bool { return IsAmong(key, layout.ParKeys()) }

// IsTitleKey reports whether a key is one of TitleKeys.
func (layout Layout) IsTitleKey(key string) bool { return IsAmong(key, layout.TitleKeys()) }

// IsLimitKey reports whether a key is one of LimitKeys.
func (layout Layout) IsLimitKey(key string) bool { return IsAmong(key, layout.LimitKeys()) }

// IsAmong reports whether a key fits any of those that are wanted.
func IsAmong(key string, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(w string) bool { return Fits(key, w) })
}

// PlainKey returns one spelling for parMoves, ParMoves and par_moves.
func PlainKey(key string) string {
	return strings.Map(func(char rune) rune {
		if char == '_' || char == '-' || char == ' ' {
			return -1
		}
		return unicode.ToLower(char)
	}, key)
}

// Fits reports whether a key is the wanted one, in any spelling. A * in that stands for any text.
func Fits(key, wanted string) bool {
	if key == "" || wanted == "" || key[0]|0x20 != wanted[0]|0x20 && wanted[0] != '*' {
		return false
	}
	if before, after, isPattern := strings.Cut(wanted, "*"); isPattern {
		return strings.HasPrefix(key, before) && strings.HasSuffix(key[len(before):], after)
	}
	return key == wanted || PlainKey(key) == PlainKey(wanted)
}

var (
	// moveWords are about a number of moves.
	moveWords = strings.Fields(`par pars move moves step steps push pushes turn turns optimal optimum best shortest
		fewest minimum min max maximum least limit limits record perfect ideal solution threshold thresholds star
		stars gold silver bronze medal medals budget allowed target goal expected three energy fuel stamina battery`)
	// ruleWords are about how pieces move.
	ruleWords = strings.Fields(`gravity wrap wraps wraparound torus toroidal pull pulls pulling push pushes multipush
		chain chains slide slides sliding slippery icy magnet magnetic sticky diagonal diagonals jump`)
	// harmlessWords are about something else, whatever stands beside them: "bestTime" is no number of moves.
	harmlessWords = strings.Fields(`id ids uid index idx no nr order ordinal sequence seq category difficulty rating
		version revision format schema editor seed password time timer seconds secs sec ms duration delay speed fps
		date year created updated modified width height w h row rows col cols column columns size dimensions dims x y
		z offset origin anchor scale zoom camera scroll parallax padding margin tilewidth tileheight tilesize tileset
		theme biome skin style color colour colors colours tint light palette background bg music song track sound
		audio volume bpm image sprite icon thumbnail preview font title name label text description hint hints comment
		note notes author credit tag tags likes plays next prev previous unlock unlocks unlocked locked requires
		required prerequisites reward rewards coin coins xp price cost points lives undo undos direction dir facing
		rotation angle type kind mode status flags boxorder goalorder decor decoration decorations deco
		aspect ratio resolution`)
	// pieceWords are harmless as long as they only count the pieces.
	pieceWords = strings.Fields("box boxes crate crates goals targets walls players")
	// placeWords say where a level stands, unless a word about moves stands beside them, as in "worldRecord".
	placeWords = strings.Fields(`level lvl stage room number num n world chapter pack set zone area episode act season
		day page section group tier rank`)
)

// IsHarmless reports whether a key names something that leaves the play as it is, and is no par or limit.
func IsHarmless(key string) bool {
	words := grid.Words(key)
	isPlace := hasAny(words, placeWords) && !hasAny(words, moveWords)
	isOther := hasAny(words, harmlessWords) || hasAny(words, pieceWords)
	return isPlace || isOther && !hasAny(words, []string{"par", "moves", "steps", "pushes"})
}

// NamesRule reports whether a key that is switched on may change how pieces move.
func NamesRule(key string) bool {
	words := grid.Words(key)
	isLook := hasAny(words, strings.Fields("theme music sound sounds animation show text hint tutorial notifications"))
	return !isLook && (hasAny(words, ruleWords) || grid.NamesSpecial(key))
}

// MayNameTiles reports whether coordinates under a key may be those of tiles.
func MayNameTiles(key string) bool {
	words := grid.Words(key)
	return len(words) > 0 && !hasAny(words, harmlessWords) && !hasAny(words, placeWords) && !MayBePar(key)
}

// MayBePar reports whether a key says that its number is a count of moves, even if it is misspelt.
func MayBePar(key string) bool {
	if IsHarmless(key) {
		return false
	}
	plain := PlainKey(key)
	isInside := func(word string) bool { return strings.Contains(plain, word) }
	return hasAny(grid.Words(key), moveWords) || slices.ContainsFunc([]string{"moves", "steps", "optim"}, isInside) ||
		strings.HasPrefix(plain, "par") && len(plain) <= len("parr") && plain != "part"
}

// MayClaim reports whether a level's whole number under an unread key must be doubted. If the level has no par, that is
// so under any key that is not known to be harmless, as a par may have any name in any language. Numbers that only
// count the levels are let through, by the level's position from 1.
func MayClaim(key string, number, position int, hasPar bool) bool {
	const mostMoves = 100_000 // a larger number is a date or a checksum
	if number < 1 || IsHarmless(key) {
		return false
	}
	const mostStars = 5
	if PlainKey(key) == "stars" && number <= mostStars {
		return false // a rating
	}
	isPosition := number == position || number == position-1
	return MayBePar(key) || !hasPar && number > 1 && number <= mostMoves && !isPosition
}

func hasAny(words, among []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(among, word) })
}

// NamesMoves reports whether a key outside any level says that it has the levels' pars or limits. It says more than
// [MayBePar] asks for: all its words are about moves. A lone word such as "moves" or "steps" counts only if allowed.
func NamesMoves(key string, allowLone bool) bool {
	words := grid.Words(key)
	fillers := []string{"level", "levels", "count", "counts", "per"}
	isOther := func(word string) bool { return !slices.Contains(moveWords, word) && !slices.Contains(fillers, word) }
	if hasAny(words, []string{"par", "pars"}) {
		return !hasAny(words, []string{"time", "times", "seconds"})
	}
	isCore := hasAny(words, strings.Fields("move moves step steps pushes optimal star stars thresholds"))
	return isCore && !slices.ContainsFunc(words, isOther) && (allowLone || len(words) > 1)
}

package record

import (
	"fmt"
	"strings"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/level"
)

// Played returns the game that a file's levels are played in: its own, if that isn't nil, or else Sokoban.
func Played(own game.Game, rules level.Rules) game.Game {
	if own != nil {
		return own
	}
	return rules
}

// GameID is equal for two own games exactly when they have the same rules. It is empty for nil, which is Sokoban.
// A Go program's game is known only by its name.
func GameID(own game.Game) string {
	switch own := own.(type) {
	case nil:
		return ""
	case *puzzlescript.Game:
		// Neither its levels nor the line ends of one checkout are rules.
		return Hash(strings.TrimSpace(strings.ReplaceAll(own.WithLevels(nil), "\r\n", "\n"))).ID()
	}
	return own.Name()
}

// RulesInWords describes what is played, as in "moves, pull" or "the game "Teleports"".
func RulesInWords(own game.Game, rules level.Rules) string {
	switch {
	case own == nil:
		return rules.String()
	case rules.Equal(level.Rules{}):
		return fmt.Sprintf("the game %q", own.Name())
	}
	return fmt.Sprintf("the game %q, %s", own.Name(), rules)
}

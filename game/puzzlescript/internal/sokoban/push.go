package sokoban

import "cratemill/game/puzzlescript/internal/program"

// IsPush reports whether a rule only lets the player push something, as in plain Sokoban. The scope is the game's,
// without its decoration.
func IsPush(rule *program.Rule, play *program.Scope) bool {
	g := &plainGame{Program: play.Program, pushes: map[[2]program.Object]program.Move{}}
	return g.addPush(rule, play)
}

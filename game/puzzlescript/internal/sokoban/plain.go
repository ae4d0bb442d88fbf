package sokoban

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/internal/tile"
	"cratemill/level"
)

// plainGame is a game whose every rule, decoration apart, lets the player push something.
type plainGame struct {
	*program.Program
	// pushes has the directions in which one object pushes another.
	pushes map[[2]program.Object]program.Move
}

const everyWay = program.AnyMove &^ program.Action

func recognisePlain(p *program.Program) *plainGame {
	play := p.ScopeOfAnyLevel().Reduced()
	g := &plainGame{Program: p, pushes: map[[2]program.Object]program.Move{}}
	if len(play.Late) > 0 || len(play.Early) == 0 || len(p.Wins) == 0 || p.Player.All {
		return nil
	}
	for _, group := range play.Early {
		if group.Loop != 0 {
			return nil
		}
		for _, rule := range group.Rules {
			if !g.addPush(rule, play) {
				return nil
			}
		}
	}
	return g
}

// addPush reports whether a rule is [ > Player | Crate ] -> [ > Player | > Crate ], in one direction.
func (g *plainGame) addPush(rule *program.Rule, play *program.Scope) bool {
	if rule.Commands != 0 || rule.Rigid || len(rule.Patterns) != 1 || len(rule.Patterns[0]) != 1 {
		return false
	}
	cells := rule.Patterns[0][0]
	bears := func(object program.Object) bool { return play.Exists[object] }
	doesMore := func(c program.Cell) bool {
		return len(c.Needs) != 1 || len(c.Lacks) > 0 ||
			slices.ContainsFunc(slices.Concat(c.Effect.Gains, c.Effect.Loses), bears)
	}
	if len(cells) != 2 || slices.ContainsFunc(cells, doesMore) {
		return false
	}
	pusher, pushed := cells[0], cells[1]
	dx, dy := rule.Direction.Offset()
	if pusher.Needs[0].Move == 0 {
		pusher, pushed = pushed, pusher
		dx, dy = -dx, -dy
	}
	player, crate, steers := pusher.Needs[0], pushed.Needs[0], pushed.Effect.Steers
	if x, y := player.Move.Offset(); x != dx || y != dy {
		return false
	}
	if crate.Layer != player.Layer || crate.Move != 0 || len(pusher.Effect.Steers) > 0 ||
		len(steers) != 1 || steers[0].Layer != crate.Layer || steers[0].Move != player.Move {
		return false
	}
	for _, one := range player.OneOf {
		for _, other := range crate.OneOf {
			if !slices.Contains(g.Player.Objects, one) || slices.Contains(g.Player.Objects, other) {
				return false
			}
			g.pushes[[2]program.Object{one, other}] |= player.Move
		}
	}
	return true
}

func (g *plainGame) read(b program.Board) ([]tile.Square, level.Rules, bool) {
	players := slices.DeleteFunc(slices.Clone(b.Objects), func(o program.Object) bool {
		return !slices.Contains(g.Player.Objects, o)
	})
	if len(players) != 1 {
		return nil, level.Rules{}, false
	}
	layer := g.LayerOf[players[0]]
	squares := make([]tile.Square, b.Cells())
	for cell := range squares {
		switch object := b.At(cell)[layer]; {
		case object == program.None:
		case object == players[0]:
			squares[cell].Player = true
		case g.pushes[[2]program.Object{players[0], object}] == everyWay:
			squares[cell].Crate = true
		case g.pushes[[2]program.Object{players[0], object}] == 0:
			squares[cell].Ground = tile.GroundWall
		default:
			return nil, level.Rules{}, false
		}
	}
	goals, ok := g.goals(b, squares, layer, g.Wins[0])
	for _, win := range g.Wins[1:] {
		others, fits := g.goals(b, squares, layer, win)
		ok = ok && fits && slices.Equal(goals, others)
	}
	for _, cell := range goals {
		squares[cell].Ground = tile.GroundGoal
	}
	return squares, level.Rules{}, ok
}

// goals returns the cells that must have a crate for a condition to hold, if that is all that it asks.
func (g *plainGame) goals(b program.Board, squares []tile.Square, layer int, win program.Condition) ([]int, bool) {
	if win.Quantifier != program.All || win.Subject.All || win.On.All {
		return nil, false
	}
	inLayer := func(object program.Object) bool { return g.LayerOf[object] == layer }
	targets, crates := win.Subject.Objects, win.On.Objects
	allCrates := slices.ContainsFunc(targets, inLayer)
	if allCrates {
		targets, crates = crates, targets
	}
	var goals []int
	spare := 0
	for cell, square := range squares {
		isGoal := false
		for _, object := range b.At(cell) {
			if object != program.None && slices.Contains(crates, object) != (inLayer(object) && square.Crate) {
				return nil, false
			}
			isGoal = isGoal || slices.Contains(targets, object)
		}
		if isGoal && square.Ground == tile.GroundWall {
			return nil, false
		}
		if isGoal {
			goals = append(goals, cell)
			spare--
		}
		if square.Crate {
			spare++
		}
	}
	// "All crates on targets" asks the same as "all targets on crates" only where the two are as many.
	return goals, !slices.ContainsFunc(targets, inLayer) && (!allCrates || spare == 0)
}

// Package plain plays a program in the plainest way: cell by cell, with no shortcut. It is the statement of what a
// turn is, and the tests hold the tuned engine to it.
package plain

import (
	"encoding/binary"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// Begin returns the position in which play starts on a level.
func Begin(p *program.Program, level program.Board) (program.Position, program.Outcome) {
	t := turn{Program: p, board: level.Clone(), saved: level}
	if p.RulesAtStart {
		t.tick(0, atStart)
	}
	return t.settle()
}

// Step plays one key.
func Step(p *program.Program, from program.Position, key program.Move) (program.Position, program.Outcome) {
	t := turn{Program: p, board: from.Board.Clone(), saved: from.Saved}
	t.tick(key, byKey)
	return t.settle()
}

// cause is why the rules run.
type cause int

const (
	byKey cause = iota
	byAgain
	atStart
	atRestart
)

type turn struct {
	*program.Program
	board, saved program.Board
	won, again   bool
	// moves and claims are laid out as the board's objects are. A claim is the [program.Group.Rigid] of the rule that
	// answers for a movement.
	moves    []program.Move
	claims   []uint8
	commands program.Command
	// banned are the rigid groups that this tick must do without.
	banned map[uint8]bool
}

// settle runs the ticks that again commands ask for.
func (t *turn) settle() (program.Position, program.Outcome) {
	outcome := program.Settled
	seen := map[string]bool{}
	for t.again && !t.won {
		key, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(t.board.Objects, t.saved.Objects))
		if seen[string(key)] {
			outcome = program.Endless
			break
		}
		seen[string(key)] = true
		t.tick(0, byAgain)
	}
	if t.won {
		outcome = program.Won
	}
	return program.Position{Board: t.board, Saved: t.saved}, outcome
}

// tick runs the rules once, and obeys their commands.
func (t *turn) tick(key program.Move, why cause) {
	before := t.board.Clone()
	t.again = false
	var players []int
	for cell := range t.board.Cells() {
		if key != 0 && t.selects(t.Player, cell) {
			players = append(players, cell)
		}
	}
	t.runRules(key, players)

	left := func(cell int) bool { return !t.selects(program.Selector{Objects: t.Player.Objects}, cell) }
	if t.commands&program.Cancel != 0 || t.PlayerMustMove && len(players) > 0 && !slices.ContainsFunc(players, left) {
		t.board = before
		return
	}
	commands := t.commands
	restarts := commands&program.Restart != 0
	if restarts && why != atRestart {
		t.board = t.saved.Clone()
		if t.RulesAtStart {
			t.tick(0, atRestart)
		}
		commands = 0
	}
	changed := !slices.Equal(before.Objects, t.board.Objects)
	if why == byKey || why == byAgain && (changed || restarts || commands&program.Win != 0) {
		t.won = commands&program.Win != 0 || t.conditionsHold()
	}
	if commands&program.Checkpoint != 0 && !t.won {
		t.saved = t.board.Clone()
	}
	if commands&program.Again != 0 && changed {
		t.again = true
	}
}

// runRules runs the early rules and moves the objects, anew each time that a rigid group fails. Then it runs the
// late rules.
func (t *turn) runRules(key program.Move, players []int) {
	before := t.board
	t.banned = map[uint8]bool{}
	for done := false; !done; {
		t.board = before.Clone()
		t.commands = 0
		t.stopAll()
		for _, cell := range players {
			for _, object := range t.Player.Objects {
				if t.holds(cell, object) {
					t.moves[t.slot(cell, t.LayerOf[object])] = key
				}
			}
		}
		t.runPhase(t.Early)
		t.moveObjects()
		done = !t.banFailedGroups()
	}
	t.stopAll()
	t.runPhase(t.Late)
}

func (t *turn) stopAll() {
	t.moves = make([]program.Move, len(t.board.Objects))
	t.claims = make([]uint8, len(t.board.Objects))
}

func (t *turn) slot(cell, layer int) int { return cell*t.board.Layers + layer }

func (t *turn) holds(cell int, object program.Object) bool {
	return t.board.At(cell)[t.LayerOf[object]] == object
}

// neighbour returns the cell so many steps from another, if that is on the board.
func (t *turn) neighbour(cell int, direction program.Move, steps int) (int, bool) {
	dx, dy := direction.Offset()
	x, y := cell/t.board.Height+dx*steps, cell%t.board.Height+dy*steps
	return t.board.Index(x, y), x >= 0 && x < t.board.Width && y >= 0 && y < t.board.Height
}

// moveObjects makes each movement whose way is free, until none is. A movement can outlive its object.
func (t *turn) moveObjects() {
	for moved := true; moved; {
		moved = false
		for slot, move := range t.moves {
			if move == 0 {
				continue
			}
			layer := slot % t.board.Layers
			to, onBoard := t.neighbour(slot/t.board.Layers, move, 1)
			if move == program.Action || onBoard && t.board.At(to)[layer] == program.None {
				object := t.board.Objects[slot]
				t.board.Objects[slot] = program.None
				t.board.At(to)[layer] = object
				t.moves[slot] = 0
				moved = true
			}
		}
	}
}

// banFailedGroups bans the group of the lowest claimed movement that failed in each cell, and reports whether any
// of those is new.
func (t *turn) banFailedGroups() bool {
	count := len(t.banned)
	for cell := range t.board.Cells() {
		for layer := range t.Layers {
			if slot := t.slot(cell, layer); t.moves[slot] != 0 && t.claims[slot] != 0 {
				t.banned[t.claims[slot]] = true
				break
			}
		}
	}
	return len(t.banned) > count
}

func (t *turn) selects(s program.Selector, cell int) bool {
	for _, object := range s.Objects {
		if t.holds(cell, object) != s.All {
			return !s.All
		}
	}
	return s.All
}

func (t *turn) conditionsHold() bool {
	for _, win := range t.Wins {
		on, off := 0, 0
		for cell := range t.board.Cells() {
			switch {
			case !t.selects(win.Subject, cell):
			case t.selects(win.On, cell):
				on++
			default:
				off++
			}
		}
		if win.Quantifier == program.No && on > 0 || win.Quantifier == program.Some && on == 0 ||
			win.Quantifier == program.All && off > 0 {
			return false
		}
	}
	return len(t.Wins) > 0
}

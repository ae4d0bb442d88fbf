package measure

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/measure/graph"
)

// Path is the pushes of one solution.
type Path struct {
	floor  *Floor
	pushes []graph.Push
	// idle holds the cells of the crates that never move.
	idle []uint16
}

// Follow replays a solution.
func (f *Floor) Follow(solution string) (*Path, error) {
	play, err := f.rules.Replay(f.board, solution)
	if err != nil {
		return nil, err
	}
	path := &Path{floor: f, idle: f.crates()}
	for i, move := range []lurd.Move(play.Moves) {
		if !move.MovesCrate() {
			continue
		}
		motion, push := f.Describe(play.Positions[i], level.Step{Move: move, To: play.Positions[i+1]})
		path.pushes = append(path.pushes, push)
		for _, crate := range motion.Crates {
			left := graph.Number(f.board, crate[0])
			path.idle = slices.DeleteFunc(path.idle, func(cell uint16) bool { return cell == left })
		}
	}
	return path, nil
}

// Pushes counts the pushes.
func (p *Path) Pushes() int { return len(p.pushes) }

// Lines counts the runs of pushes on one crate in one direction.
func (p *Path) Lines() int {
	lines := 0
	for i, push := range p.pushes {
		if i == 0 || push.From != p.pushes[i-1].Onto || push.Move != p.pushes[i-1].Move {
			lines++
		}
	}
	return lines
}

// AwayPushes counts the pushes that take a crate farther from the nearest goal.
func (p *Path) AwayPushes() int {
	away := 0
	for _, push := range p.pushes {
		if p.floor.gain(push) < 0 {
			away++
		}
	}
	return away
}

// IdleCrates counts the crates that never move. Here every crate of a chain moves, and not only the first.
func (p *Path) IdleCrates() int { return len(p.idle) }

package measure

import (
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/engine"
)

// Path is the pushes of one solution.
type Path struct {
	floor  *Floor
	pushes []engine.Push
}

// Follow replays a solution.
func (f *Floor) Follow(solution string) (*Path, error) {
	play, err := f.rules.Replay(f.board, solution)
	if err != nil {
		return nil, err
	}
	path := &Path{floor: f}
	for i := range len(play.Moves) {
		if step := (level.Step{Move: level.Move(play.Moves[i]), To: play.Positions[i+1]}); step.Move.MovesCrate() {
			path.pushes = append(path.pushes, f.pushOf(play.Positions[i], step))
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
func (p *Path) IdleCrates() int {
	idle := p.floor.crates()
	for _, push := range p.pushes {
		idle = slices.DeleteFunc(idle, func(cell uint16) bool { return p.floor.crosses(push, cell) })
	}
	return len(idle)
}

// crosses reports whether a cell lies on the line from where a push starts to where it ends.
func (f *Floor) crosses(push engine.Push, cell uint16) bool {
	low, high := min(push.From, push.Onto), max(push.From, push.Onto)
	width := uint16(f.board.Width())
	return low <= cell && cell <= high && (high-low < width || cell%width == low%width)
}

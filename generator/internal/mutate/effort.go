package mutate

import (
	"cmp"
	"context"

	"cratemill/game"
	"cratemill/solver"
)

// A turn takes a hundred times as long in one game as in another, so effort is counted by the engine's work and not
// by positions. One unit is about a position of a small game.
const (
	workPerEffort = 128
	// A turn costs turnWork, byteWork for each byte of its position, and the work of its rules.
	turnWork, byteWork = 16, 2
	// loadEffort is that of loading a board, and cellsPerEffort is how many cells of a frame make one unit.
	loadEffort, cellsPerEffort = 150, 16
)

// answer is the result of a search, and its effort.
type answer struct {
	solver.Result
	effort int
}

// solveWithin gives up as over budget after some effort, or some positions.
func solveWithin(ctx context.Context, p game.Puzzle, effort, positions int) (answer, error) {
	start := p.Begin()
	if start.Won || start.Endless {
		return answer{solver.Result{Status: solver.Unsolvable}, loadEffort}, ctx.Err()
	}
	m := meter(p, effort)
	result, err := solver.Solve(ctx, m, solver.Options{Budget: positions})
	return answer{result, m.effort()}, err
}

// lostPct returns the share of a solved level's positions from which it is lost, and the effort of finding that. A
// level that has several times the positions that its search saw is taken to have many lost ones.
func lostPct(ctx context.Context, p game.Puzzle, solved answer) (pct, effort int, err error) {
	m := meter(p, 3*solved.effort)
	m.explores = true
	analysis, err := solver.Measure(ctx, m, solver.Options{}, solved.Result)
	return *cmp.Or(analysis.DeadPct, new(100)), m.effort(), err
}

// worker is a puzzle that can tell the work of its last turn.
type worker interface {
	game.Puzzle
	Work() int
}

// metered gives up on every turn once it has done the most work. A search that has won may go on, to replay its
// solution, unless it explores all positions.
type metered struct {
	worker
	work, most    int
	won, explores bool
}

func meter(p game.Puzzle, effort int) *metered {
	return &metered{worker: p.(game.Reducible).Reduced(p.Begin().To).(worker), most: effort * workPerEffort}
}

func (m *metered) effort() int { return loadEffort + m.work/workPerEffort }

func (m *metered) Step(dst, from game.State, key game.Key) game.Turn {
	if m.work > m.most && (!m.won || m.explores) {
		return game.Turn{Endless: true, TooLong: true}
	}
	turn := m.worker.Step(dst, from, key)
	m.work += turnWork + byteWork*len(turn.To) + m.Work()
	m.won = m.won || turn.Won
	return turn
}

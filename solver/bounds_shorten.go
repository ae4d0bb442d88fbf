package solver

import (
	"context"
	"errors"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
)

const (
	// shorteningShare is the part of the budget that shortening has.
	shorteningShare = 2
	// firstEffort is the positions that a stretch should take in the first pass. One is given up at overrun times that.
	firstEffort, overrun = 64, 8
)

// shortener improves a solution of a classic level a stretch at a time. In each stretch it takes the crates that stay
// put for walls, which leaves a level small enough for the exact search.
type shortener struct {
	board *level.Board
	rules level.Rules
	// left is the budget that remains.
	left int
	// openingRuns is the length of the stretch that the last pass began with.
	openingRuns int
}

// shorten passes over the solution with ever more effort, until it is as short as can be or the budget is spent.
func (s *shortener) shorten(ctx context.Context, solution string, atLeast int) (_ string, err error) {
	for effort, whole := firstEffort, false; !whole && s.left > 0 && s.rules.Metric.Count(solution) > atLeast; {
		solution, whole, err = s.pass(ctx, solution, effort)
		if err != nil {
			return "", err
		}
		effort = min(4*effort, budget.Most/overrun)
	}
	solution, _ = replayToWin(s.board, s.rules, solution)
	return solution, nil
}

// pass improves one stretch after another, each of which begins a third of the way into the last. Their length follows
// their cost, which differs widely along a solution. It reports whether a single stretch took in the whole.
func (s *shortener) pass(ctx context.Context, rest string, effort int) (solution string, whole bool, err error) {
	var done strings.Builder
	for at, runs := s.board.Start(), max(s.openingRuns, 2); s.left > 0; {
		opening := done.Len() == 0
		if opening {
			s.openingRuns = runs
		}
		stretch, movers := stretchOf(at, rest, runs)
		last := stretch == rest
		better, cost, err := s.improve(ctx, at, stretch, movers, last, overrun*effort)
		rest = better + rest[len(stretch):]
		switch gaveUp := cost >= overrun*effort; {
		case err != nil || last && (!gaveUp || runs == 1):
			return done.String() + rest, opening && !gaveUp, err
		case gaveUp:
			runs = max(runs-max(runs/4, 1), 1)
			if last {
				continue
			}
		case cost < effort:
			runs += max(runs/4, 1)
			if opening {
				continue
			}
		}
		passed, _ := stretchOf(at, rest, max(runs/3, 1))
		passed = strings.TrimRight(passed, "lurd")
		play, err := s.rules.Replay(s.board.At(at), passed)
		if err != nil {
			return "", false, err
		}
		done.WriteString(passed)
		at, rest = play.End(), rest[len(passed):]
		if rest == "" {
			break
		}
	}
	return done.String() + rest, false, nil
}

// stretchOf returns the first runs of some moves, with the walk that follows, and for each crate that they move, where
// it ends and where it began. A run is pushes on one crate.
func stretchOf(from level.Position, moves string, runs int) (stretch string, movers map[level.Cell]level.Cell) {
	player, inHand, movers := from.Player, from.Player, map[level.Cell]level.Cell{}
	for i := range len(moves) {
		move := lurd.Move(moves[i])
		player = player.Next(move.Direction())
		if !move.MovesCrate() {
			continue
		}
		if player != inHand {
			runs--
			if runs < 0 {
				return moves[:i], movers
			}
		}
		origin, moved := movers[player]
		if !moved {
			origin = player
		}
		delete(movers, player)
		inHand = player.Next(move.Direction())
		movers[inHand] = origin
	}
	return moves, movers
}

// improve returns the shortest way to where a stretch leads, and the positions that it took to find. If that is more
// than most, it returns the stretch itself.
func (s *shortener) improve(
	ctx context.Context, from level.Position, stretch string, movers map[level.Cell]level.Cell, last bool, most int,
) (string, int, error) {
	small, err := s.isolate(from, movers)
	if err != nil {
		return "", 0, err
	}
	play, err := s.rules.Replay(small, stretch)
	if err != nil {
		return "", 0, err
	}
	// Each step changes the colour of a cell on a chessboard, so two ways between the same positions differ by two at
	// least.
	target := engine.Target{To: play.End(), AnyPlayer: last, Within: s.rules.Metric.Count(stretch) - 2}
	if last && s.rules.Metric == level.Moves {
		target.Within++
	}
	proof, err := engine.SolveTo(ctx, small, s.rules, target, min(most, s.left))
	s.left -= proof.Positions + small.Width()*small.Height()/4 + len(stretch) // setting out costs time too
	switch {
	case errors.Is(err, budget.ErrSpent):
		return stretch, most, nil
	case proof.Solved && s.rules.Metric.Count(proof.Solution) < s.rules.Metric.Count(stretch):
		return proof.Solution, proof.Positions, nil
	}
	return stretch, proof.Positions, err
}

// isolate returns the level of bringing some crates from where they begin to where they end, among the others as walls.
func (s *shortener) isolate(from level.Position, movers map[level.Cell]level.Cell) (*level.Board, error) {
	squares := s.board.At(from).Squares()
	for y, row := range squares {
		for x, square := range row {
			row[x] = tile.Square{Player: square.Player}
			if square.Crate || !s.board.Inside(level.Cell{X: x, Y: y}) {
				row[x].Ground = tile.GroundWall
			}
		}
	}
	for _, origin := range movers {
		squares[origin.Y][origin.X] = tile.Square{Crate: true}
	}
	for end := range movers {
		squares[end.Y][end.X].Ground = tile.GroundGoal
	}
	grid, err := level.NewGrid(squares, nil)
	if err != nil {
		return nil, err
	}
	return s.rules.NewBoard(grid)
}

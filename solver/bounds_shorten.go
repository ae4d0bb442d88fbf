package solver

import (
	"context"
	"errors"
	"strings"

	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
)

const (
	// shorteningShare is the part of the budget that shortening has.
	shorteningShare = 2
	// stretchShare is the part of what is left of that which one stretch may take.
	stretchShare = 40
)

// shortener improves a solution of a classic level a stretch at a time. In each stretch it takes the crates that stay
// put for walls, which leaves a level small enough for the exact search.
type shortener struct {
	board *level.Board
	rules level.Rules
	// left is the budget that remains.
	left int
}

// shorten passes over the solution with ever longer stretches, until it is as short as can be or the budget is spent.
func (s *shortener) shorten(ctx context.Context, solution string, atLeast int) (string, error) {
	for runs := 1; s.left > 0 && s.rules.Metric.Count(solution) > atLeast; {
		shorter, err := s.pass(ctx, solution, runs)
		if err != nil {
			return "", err
		}
		const worthRepeating = 50 // a pass is repeated if it saved a fiftieth
		before := s.rules.Metric.Count(solution)
		solution = shorter
		if (before-s.rules.Metric.Count(shorter))*worthRepeating >= before {
			continue
		}
		if whole, _ := stretchOf(s.board.Start(), solution, runs); whole == solution {
			break
		}
		runs += max(runs/3, 1)
	}
	solution, _ = replayToWin(s.board, s.rules, solution)
	return solution, nil
}

// pass improves stretches of so many runs, each of which begins a third of the way into the last.
func (s *shortener) pass(ctx context.Context, rest string, runs int) (string, error) {
	var done strings.Builder
	for at := s.board.Start(); s.left > 0; {
		stretch, movers := stretchOf(at, rest, runs)
		last := stretch == rest
		better, err := s.improve(ctx, at, stretch, movers, last)
		if rest = better + rest[len(stretch):]; err != nil || last {
			return done.String() + rest, err
		}
		passed, _ := stretchOf(at, rest, max(runs/3, 1))
		passed = strings.TrimRight(passed, "lurd")
		play, err := s.rules.Replay(s.board.At(at), passed)
		if err != nil {
			return "", err
		}
		done.WriteString(passed)
		at, rest = play.End(), rest[len(passed):]
	}
	return done.String() + rest, nil
}

// stretchOf returns the first runs of some moves, with the walk that follows, and for each crate that they move, where
// it ends and where it began. A run is pushes on one crate.
func stretchOf(from level.Position, moves string, runs int) (stretch string, movers map[level.Cell]level.Cell) {
	player, inHand, movers := from.Player, from.Player, map[level.Cell]level.Cell{}
	for i := range len(moves) {
		move := level.Move(moves[i])
		if player = player.Next(move.Direction()); !move.MovesCrate() {
			continue
		}
		if player != inHand {
			if runs--; runs < 0 {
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

// improve returns the shortest way to where a stretch leads, or the stretch itself if that is over budget.
func (s *shortener) improve(ctx context.Context, from level.Position, stretch string, movers map[level.Cell]level.Cell, last bool) (string, error) {
	small, err := s.isolate(from, movers)
	if err != nil {
		return "", err
	}
	play, err := s.rules.Replay(small, stretch)
	if err != nil {
		return "", err
	}
	proof, err := engine.Between(ctx, small, s.rules, small.Start(), play.End(), last, max(s.left/stretchShare, 1))
	s.left -= proof.Positions + small.Width()*small.Height()/4 + len(stretch) // setting out costs time too
	switch {
	case errors.Is(err, budget.ErrSpent):
		return stretch, nil
	case proof.Solved && s.rules.Metric.Count(proof.Solution) < s.rules.Metric.Count(stretch):
		return proof.Solution, nil
	}
	return stretch, err
}

// isolate returns the level of bringing some crates from where they begin to where they end, among the others as walls.
func (s *shortener) isolate(from level.Position, movers map[level.Cell]level.Cell) (*level.Board, error) {
	squares := s.board.At(from).Squares()
	for y, row := range squares {
		for x, square := range row {
			if row[x] = (level.Square{Player: square.Player}); square.Crate || !s.board.Inside(level.Cell{X: x, Y: y}) {
				row[x].Ground = level.GroundWall
			}
		}
	}
	for _, origin := range movers {
		squares[origin.Y][origin.X] = level.Square{Crate: true}
	}
	for end := range movers {
		squares[end.Y][end.X].Ground = level.GroundGoal
	}
	grid, err := level.NewGrid(squares, nil)
	if err != nil {
		return nil, err
	}
	return s.rules.NewBoard(grid)
}

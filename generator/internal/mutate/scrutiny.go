package mutate

import (
	"context"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/internal/near"
)

// The points that scrutiny takes off.
const (
	perStir, perCopy, perIdlePlayer, perIdlePiece = 100, 100, 200, 20
	// perLostPct is for each percent by which the lost positions fall short.
	perLostPct = 1
)

// scrutinize takes points off for a start that isn't at rest, a near copy, too few ways to go wrong, and whatever is
// idle, until the score is below the bar. That costs several searches, so it is only for the best level so far.
func (a *attempt) scrutinize(ctx context.Context, c *candidate, bar int) error {
	if !a.startsInMotion && startsInMotion(c.puzzle) {
		c.fault(perStir)
	}
	if a.copiesExample(c) {
		c.fault(perCopy)
	}
	if err := a.findIdlePlayer(ctx, c); err != nil {
		return err
	}
	if a.leastLost > 0 && !a.lesson && c.score >= bar {
		lost, effort, err := lostPct(ctx, c.puzzle, c.result)
		if err != nil {
			return err
		}
		a.job.Searched += effort
		c.fault(perLostPct * max(a.leastLost-lost, 0))
	}
	for _, piece := range parts(c.puzzle).Pieces() {
		if c.score < bar || !c.standsAlone(piece) {
			continue
		}
		idle, err := a.isIdle(ctx, c, piece)
		if err != nil {
			return err
		}
		if idle {
			c.fault(perIdlePiece)
		}
	}
	return nil
}

func (c *candidate) fault(points int) {
	c.score -= points
	c.faults += points
}

// findIdlePlayer looks among a few players for one without whom the par is the same. In a crowd, some may be.
func (a *attempt) findIdlePlayer(ctx context.Context, c *candidate) error {
	const few = 3
	players := slices.DeleteFunc(c.Items(), func(item board.Item) bool { return c.Role(item.Kind) != board.Player })
	if len(players) < 2 || len(players) > few {
		return nil
	}
	for _, player := range players {
		without := c.Clone()
		without.Take(player)
		rest, err := a.play(ctx, without)
		if err != nil {
			return err
		}
		if rest.result.Par == c.par {
			c.hasIdlePlayer = true
			c.fault(perIdlePlayer)
			break
		}
	}
	return nil
}

// isIdle passes over a piece without which another solution is as short. Trimming finds those.
func (a *attempt) isIdle(ctx context.Context, c *candidate, piece game.Piece) (bool, error) {
	without := parts(c.puzzle).WithoutPiece(piece)
	if !a.stillWins(without, c) {
		return false, nil
	}
	rest, err := a.solve(ctx, without, 2*c.result.effort)
	return rest.Par == c.par, err
}

// standsAlone reports whether a piece can be left out of a drawing. One that is only ever drawn with another can't, and
// so is idle only if both are, which trimming finds.
func (c *candidate) standsAlone(piece game.Piece) bool {
	return slices.ContainsFunc(c.Parts(c.Cells[piece.Y*c.Width+piece.X].Symbol), func(kind board.Symbol) bool {
		return slices.Equal(c.Objects(kind), []string{piece.Object})
	})
}

func (a *attempt) copiesExample(c *candidate) bool {
	shape := near.ShapeOfPuzzle(c.puzzle, c.result.Solution)
	a.knownLock.Lock()
	defer a.knownLock.Unlock()
	_, found := a.known.Find(shape)
	return found && !a.lesson
}

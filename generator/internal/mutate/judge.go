package mutate

import (
	"context"
	"math/bits"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/internal/events"
	"cratemill/solver"
)

// candidate is a board, and what is known of it.
type candidate struct {
	board.Board
	puzzle game.Puzzle
	result answer
	story  events.Story
	depth
	// score is what the climb raises. It is merit, less the faults of look that trimming may mend.
	score, merit int
	// faults are the points that scrutiny has taken off the score.
	faults        int
	hasIdlePlayer bool
	// mixesRules is set if a lesson uses a rule that it should avoid.
	mixesRules bool
}

// The scores of boards that are no levels yet. Each is far below the next, and below any level's.
const (
	misshapen  = -3_000_000
	tooLarge   = -2_000_000
	unsolvable = -1_000_000
)

// The points that a level earns or loses.
const (
	perStep = 10
	// perWalk is lost for each turn that only walks, once the par is as high as the aim.
	perWalk = 2
	// perMissedPar is lost for each key by which the par is outside its bounds.
	perMissedPar = 8
	// perDoubling is earned each time that the positions to search double, up to mostDoublings.
	perDoubling, mostDoublings     = 6, 12
	perPiece, perStillPiece        = 2, 8
	perCorner, perUnusedDrawnFloor = 3, 4
	perMust, perWish, perAvoid     = 300, 40, 60
)

func (c *candidate) solved() bool { return c.par > 0 }

// breaches counts what a board has against the habits and the size.
func (a *attempt) breaches(b board.Board) int {
	return a.changer.Breaches(b) + 4*(max(b.Width-a.size.X, 0)+max(b.Height-a.size.Y, 0))
}

// play loads a board and solves it.
func (a *attempt) play(ctx context.Context, b board.Board) (c candidate, err error) {
	c.Board = b
	c.puzzle, err = a.load(b)
	if err == nil {
		c.result, err = a.solve(ctx, c.puzzle, a.budget)
	}
	return c, err
}

// solve fails with errSpent once the climb has had all its effort.
func (a *attempt) solve(ctx context.Context, p game.Puzzle, effort int) (answer, error) {
	if a.job.Searched > a.end {
		return answer{}, errSpent
	}
	result, err := solveWithin(ctx, p, effort, a.settings.Budget)
	a.job.Searched += result.effort
	return result, err
}

// judge scores a board that has been played. It cuts short the tests for one that can't score as much as the bar.
func (a *attempt) judge(ctx context.Context, c *candidate, bar int) (err error) {
	pieces := len(c.Items())
	switch {
	case c.result.Status == solver.OverBudget:
		c.score = tooLarge - perStep*pieces - c.Area()
	case c.result.Par == 0:
		c.score = unsolvable - perStep*pieces - c.Corners() + c.Area()
	default:
		c.story = events.Of(c.puzzle, c.result.Solution)
		a.job.Searched += len(c.Cells) * c.result.Par / cellsPerEffort
		c.depth = depthOf(c.story)
		c.merit = a.meritOfPlay(c)
		look := a.meritOfLook(c)
		err = a.weighRules(ctx, c, bar-look)
		c.score = c.merit + look
	}
	return err
}

func (a *attempt) meritOfPlay(c *candidate) int {
	steps := min(c.steps, a.aim.steps)
	if a.lesson || a.settings.Ramp > 0 {
		steps -= (c.steps - steps) / 2 // a level that is too deep is out of place
	}
	walks := min(c.par-len(c.story.Events), max(c.par-a.aim.par, 0))
	short := max(a.aim.par-c.par, 0)
	missed := max(a.least.par-c.par, 0)
	if a.mostPar > 0 {
		missed += 2 * max(c.par-a.mostPar, 0)
	}
	return perStep*steps - perWalk*walks - short - perMissedPar*missed
}

func (a *attempt) meritOfLook(c *candidate) int {
	merit := -perCorner * c.Corners()
	if !a.lesson {
		merit += perDoubling * min(bits.Len(uint(c.result.States)), mostDoublings)
	}
	for _, item := range c.Items() {
		merit -= perPiece
		if !c.touches(item.Cell) {
			merit -= perStillPiece
		}
	}
	for i, cell := range c.Cells {
		switch {
		case cell.Symbol != c.Floor || c.touches(i) || !a.changer.Walls:
		case cell.Drawn != 0:
			merit -= perUnusedDrawnFloor
		default:
			merit--
		}
	}
	return merit
}

func (c *candidate) touches(cell int) bool { return c.story.Touched[c.Point(cell)] }

// weighRules takes points off for the rules that a level should need and doesn't, or the reverse, until it is below
// the bar.
func (a *attempt) weighRules(ctx context.Context, c *candidate, bar int) error {
	tested := map[game.Rule]int{}
	for i, rules := range slices.Concat(a.must, a.wish) {
		points, best := perMust, unused
		if i >= len(a.must) {
			points = perWish
		}
		for _, rule := range rules {
			if best == needed || c.merit < bar {
				break
			}
			if tested[rule] == 0 {
				standing, err := a.standing(ctx, c, rule)
				if err != nil {
					return err
				}
				tested[rule] = standing
			}
			best = max(best, tested[rule])
		}
		c.merit -= points * (needed - best) / (needed - unused)
	}
	for _, rule := range a.avoid {
		if c.merit >= bar && !a.stillWins(parts(c.puzzle).WithoutRule(rule), c) {
			c.merit -= perAvoid
			c.mixesRules = true
		}
	}
	return nil
}

// How a rule stands with a level. One that its solution uses is halfway to being needed.
const (
	unused = 1 + iota
	used
	needed
)

func (a *attempt) standing(ctx context.Context, c *candidate, rule game.Rule) (int, error) {
	without := parts(c.puzzle).WithoutRule(rule)
	if a.stillWins(without, c) {
		return unused, nil
	}
	// A solution that is as short would turn up after about as much effort.
	rest, err := a.solve(ctx, without, 2*c.result.effort)
	if rest.Par == c.par {
		return used, err
	}
	return needed, err
}

func (a *attempt) stillWins(variant game.Puzzle, c *candidate) bool {
	a.job.Searched += loadEffort / 2
	return stillWins(variant, c.result.Solution)
}

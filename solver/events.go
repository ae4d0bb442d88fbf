package solver

import (
	"context"
	"fmt"

	"cratemill/game"
	"cratemill/internal/events"
	"cratemill/solver/internal/general"
)

// mostExplored bounds the count of lost positions, which needs all of a level's and not only those up to its par.
const mostExplored = 200_000

// measurePlay takes the measures that any game has, once it is solved.
func (a *Analysis) measurePlay(ctx context.Context, p game.Puzzle, opts Options) error {
	story := events.Of(p, a.Solution)
	a.Events, a.Lines = new(len(story.Events)), new(story.Lines())
	if a.Par == 0 {
		return nil
	}
	most := min(opts.budget(), mostExplored)
	lost, all, err := general.CountLost(ctx, p, p.Begin().To, most)
	if all > 0 {
		a.DeadPct = new(100 * lost / all)
	} else {
		a.miss("dead_pct", fmt.Sprintf("the level has over %d positions", most))
	}
	return err
}

package sokoban

import (
	"context"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
)

// pares reports whether the slot's rooms are pared down to what the level needs. That takes a search for each cell.
func (a *attempt) pares() bool {
	return a.varies() && a.polished && a.beam == 0 && a.classic() && a.rooms.Crates > 1 &&
		(a.given == nil || a.given.Undecided() > 0)
}

// pare walls up cells of a solution's way, one at a time, for as long as the level can still be won. Designers do the
// same: the player must then go round, and crates must be pushed away before they can come home. It returns the room
// that is left, its board and a shortest play on that.
func (a *attempt) pare(
	ctx context.Context, d room.Draft, on *level.Board, play level.Play, changes int,
) (room.Draft, *level.Board, level.Play, error) {
	const floorPerWall = 6
	metric, left := a.settings.Rules.Metric, d.Area()/floorPerWall
	for _, cell := range a.rooms.Crossed(d, on, play) {
		pared, board := a.rooms.WalledUp(d, on, cell)
		if board == nil {
			continue
		}
		longer, err := a.playFrom(ctx, board, "", min(a.settings.Budget, largeBudget))
		if err != nil {
			return d, on, play, err
		}
		if longer.Moves == "" || a.walksTooMuch(len(longer.Moves), changes+1) || a.onlyNudges(board, longer.Moves) ||
			a.mostMoves > 0 && len(longer.Moves) > a.mostMoves ||
			a.par.miss(metric.Count(longer.Moves)) > a.par.miss(metric.Count(play.Moves)) {
			continue
		}
		d, on, play = pared, board, longer
		left--
		if left <= 0 {
			break
		}
	}
	return d, on, play, nil
}

package generator

import (
	"cmp"
	"context"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// finish turns a start on the climber's draft into a candidate: it walls up what plays no part, places the player and
// crops. It returns no board if the start can't be solved within the budget.
func (c *climber) finish(ctx context.Context, start *level.Board) (*level.Board, error) {
	result, err := solver.Solve(ctx, start, c.settings.options())
	if err != nil || result.Par == 0 {
		return nil, err
	}
	play, err := c.settings.Rules.Replay(start, result.Solution)
	if err != nil {
		return nil, err
	}
	firstPush := slices.IndexFunc([]level.Move(play.Moves), level.Move.MovesCrate)
	d, positions := c.draft, play.Positions[firstPush:]
	if c.site.walls == nil {
		d = c.site.trimmed(d, usedCells(d, positions))
	}
	crates := cratesOf(d, positions[0])
	d = d.populated(crates, c.placePlayer(d, d.number(positions[0].Player), crates))
	if c.site.walls != nil {
		return d.within(c.site.walls).board()
	}
	return d.outlined().board()
}

func cratesOf(d draft, p level.Position) []int {
	var crates []int
	for _, crate := range p.Crates() {
		crates = append(crates, d.number(crate))
	}
	return crates
}

// usedCells marks where the player or a crate goes in some play, the cells that a crate slides over included.
func usedCells(d draft, positions []level.Position) []bool {
	used := make([]bool, len(d.tiles))
	for i, p := range positions {
		used[d.number(p.Player)] = true
		for _, crate := range p.Crates() {
			used[d.number(crate)] = true
			if i == 0 || positions[i-1].HasCrate(crate) {
				continue
			}
			for c := p.Player; c != crate; {
				c = level.Cell{X: c.X + cmp.Compare(crate.X, c.X), Y: c.Y + cmp.Compare(crate.Y, c.Y)}
				used[d.number(c)] = true
			}
		}
	}
	return used
}

// trimmed walls up the floor that a solution doesn't use. It spares a cell that completes a 2 by 2 square of used
// ones: such elbow room keeps the chambers square and the wrong moves open, so the walls don't spell out the answer.
//
//	####      ####
//	#xx ##    #xx#     x is used
//	#x   # -> #x #
//	######    ####
func (s *site) trimmed(d draft, used []bool) draft {
	trimmed := solidDraft(d.width, d.height())
	for cell := range d.tiles {
		if d.isFloor(cell) && (used[cell] || completesSquare(d, used, cell)) {
			for _, image := range s.symmetry.images(d, cell) {
				trimmed.tiles[image] = d.tiles[image]
			}
		}
	}
	return trimmed
}

func completesSquare(d draft, used []bool, cell int) bool {
	for _, across := range [...]int{-1, 1} {
		for _, down := range [...]int{-d.width, d.width} {
			if used[cell+across] && used[cell+down] && used[cell+across+down] {
				return true
			}
		}
	}
	return false
}

// placePlayer picks a cell from which the first push can be reached. Where it can, it avoids the cell of that push,
// which would give the opening away, and dead ends.
func (c *climber) placePlayer(d draft, firstPush int, crates []int) int {
	region := d.flood(firstPush, crates...)
	if open := slices.DeleteFunc(region[1:], func(cell int) bool { return d.exits(cell) < 2 }); len(open) > 0 {
		return pick(c.random, open)
	}
	return firstPush
}

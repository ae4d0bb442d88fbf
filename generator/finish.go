package generator

import (
	"cmp"
	"context"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// solutionFrom returns the positions of a solution from its first push on, or nil if the budget finds none.
func (c *climber) solutionFrom(ctx context.Context, start *level.Board) ([]level.Position, error) {
	result, err := solver.Solve(ctx, start, c.settings.options())
	if err != nil || result.Par == 0 {
		return nil, err
	}
	play, err := c.settings.Rules.Replay(start, result.Solution)
	if err != nil {
		return nil, err
	}
	return play.Positions[slices.IndexFunc([]level.Move(play.Moves), level.Move.MovesCrate):], nil
}

// finish makes a candidate of the draft and a solution on it: it walls up what plays no part, places the player, and
// crops. See [site.trimmed] for tightness.
func (c *climber) finish(solution []level.Position, tightness int) (*level.Board, error) {
	d, first := c.draft, solution[0]
	if c.site.walls == nil {
		d = c.site.trimmed(d, usedCells(d, solution), tightness)
	}
	crates := cratesOf(d, first)
	d = d.populated(crates, c.placePlayer(d, d.number(first.Player), crates))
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

// tightest is the trim that spares the least.
const tightest = 3

// trimmed walls up the floor that a solution doesn't use. It spares each open 2 by 2 square in which so many cells are
// used. Such elbow room keeps the chambers square and the wrong moves open, so the walls don't spell out the answer.
//
//	######    ####
//	#xx  #    #xx#     x is used, and the tightness is 3
//	#x   # -> #x #
//	######    ####
func (s *site) trimmed(d draft, used []bool, tightness int) draft {
	trimmed := solidDraft(d.width, d.height())
	keep := func(cell int) {
		for _, image := range s.symmetry.images(d, cell) {
			trimmed.tiles[image] = d.tiles[image]
		}
	}
	for cell := range d.tiles {
		if used[cell] {
			keep(cell)
		}
		if d.onBorder(cell) {
			continue
		}
		if square, open := d.square(cell); open && countFunc(square[:], func(c int) bool { return used[c] }) >= tightness {
			for _, corner := range square {
				keep(corner)
			}
		}
	}
	return trimmed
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

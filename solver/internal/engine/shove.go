package engine

import "cratemill/level"

// way is the direction of time in a search.
type way uint8

const (
	forward way = iota
	backward
)

func (w way) other() way { return w ^ 1 }

// shove is a step that moves a crate: a move of the game going forward, and the undoing of one going backward.
type shove struct {
	// The crate on from ends up on onto. Crates are alike, so that describes a chain too.
	from, onto cell
	// player is where the player ends up, after one step in direction dir.
	player cell
	dir    level.Direction
	// drags means that the crate follows the player: a pull, or a push undone.
	drags bool
}

// shoves appends every shove open to any of the players that leaves its crate on a live cell.
func (r *room[W]) shoves(list []shove, way way, crates, players set[W]) []shove {
	switch plain := r.rules.Chain <= 1 && !r.rules.Slide; {
	case way == forward && plain:
		list = r.pushes(list, crates, players)
	case plain:
		list = r.drags(list, crates, players)
	case way == forward:
		list = r.longPushes(list, crates, players)
	default:
		list = r.longPushesUndone(list, crates, players)
	}
	switch {
	case !r.rules.Pull:
		return list
	case way == forward:
		return r.drags(list, crates, players)
	}
	return r.pushes(list, crates, players) // a classic push undoes a pull
}

// pushes appends the classic pushes.
func (r *room[W]) pushes(list []shove, crates, players set[W]) []shove {
	left, up, right, down := r.shifts(players)
	stopsRight, stopsDown, stopsLeft, stopsUp := r.shifts(crates)
	return r.appendShoves(list, false,
		left.and(crates).and(r.pushable[level.Left]).minus(stopsLeft),
		up.and(crates).and(r.pushable[level.Up]).minus(stopsUp),
		right.and(crates).and(r.pushable[level.Right]).minus(stopsRight),
		down.and(crates).and(r.pushable[level.Down]).minus(stopsDown))
}

// drags appends the steps that draw a crate onto the cell that the player leaves.
func (r *room[W]) drags(list []shove, crates, players set[W]) []shove {
	left, up, right, down := r.shifts(crates)
	return r.appendShoves(list, true,
		players.and(left).and(r.pullable[level.Left]).minus(right),
		players.and(up).and(r.pullable[level.Up]).minus(down),
		players.and(right).and(r.pullable[level.Right]).minus(left),
		players.and(down).and(r.pullable[level.Down]).minus(up))
}

// appendShoves takes, for each direction, the middle cells of the three that a classic shove spans.
func (r *room[W]) appendShoves(list []shove, drags bool, left, up, right, down set[W]) []shove {
	if left.or(up).or(right.or(down)).empty() {
		return list
	}
	for i, middles := range [...]set[W]{left, up, right, down} {
		for d := level.Direction(i); !middles.empty(); {
			var middle cell
			middle, middles = middles.pop()
			if drags {
				list = append(list, shove{r.next(middle, d.Opposite()), middle, r.next(middle, d), d, true})
			} else {
				list = append(list, shove{middle, r.next(middle, d), middle, d, false})
			}
		}
	}
	return list
}

// move returns the move of the game that a shove makes, or undoes.
func (p packing) move(s shove, way way) level.Move {
	d := p.direction(s.dir)
	if way == backward {
		d = d.Opposite()
	}
	if s.drags == (way == forward) {
		return d.Pull()
	}
	return d.Push()
}

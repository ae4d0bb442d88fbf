package level

import (
	"cmp"
	"slices"
)

// Motion is what moves in one step.
type Motion struct {
	Player Path
	// Crates has the path of each crate that moves. In a chain, the one that the player touches comes first.
	Crates []Path
	// Fell says that the last of the crates is gone, into the hole or the pit where its path ends.
	Fell bool
}

// Path is the cells that a piece passes through, from where it stood to where it stops.
type Path []Cell

// Motion returns what moves in a step that is legal from a position, and by which path.
//
// A custom rule gives only positions. Where its step isn't the classic one, the crates that left are matched with those
// that arrived in reading order, and a piece that ends off its row and column jumps there.
func (r Rules) Motion(b *Board, from Position, step Step) Motion {
	if r.Custom != nil {
		if r = (Rules{}); !slices.Contains(r.Steps(nil, b, from), step) {
			return motionBetween(from, step.To)
		}
	}
	m, d := Motion{Player: pathBetween(from.Player, step.To.Player)}, step.Move.Direction()
	switch {
	case step.Move.IsPull():
		m.Crates = []Path{{from.Player.Next(d.Opposite()), from.Player}}
	case step.Move.MovesCrate():
		landing, ok := r.landing(b, from, d)
		if !ok {
			return motionBetween(from, step.To)
		}
		crate := from.Player.Next(d)
		for ; from.HasCrate(crate.Next(d)); crate = crate.Next(d) {
			m.Crates = append(m.Crates, Path{crate, crate.Next(d)})
		}
		m.Crates, m.Fell = append(m.Crates, pathBetween(crate, landing)), !step.To.HasCrate(landing)
	}
	return m
}

func motionBetween(from, to Position) Motion {
	m := Motion{Player: pathBetween(from.Player, to.Player)}
	left, arrived := slices.DeleteFunc(from.Crates(), to.HasCrate), slices.DeleteFunc(to.Crates(), from.HasCrate)
	for i := range min(len(left), len(arrived)) {
		m.Crates = append(m.Crates, pathBetween(left[i], arrived[i]))
	}
	if len(left) > len(arrived) {
		m.Crates, m.Fell = append(m.Crates, Path{left[len(arrived)]}), true
	}
	return m
}

func pathBetween(from, to Cell) Path {
	if from.X != to.X && from.Y != to.Y {
		return Path{from, to}
	}
	path := Path{from}
	for from != to {
		from = Cell{from.X + cmp.Compare(to.X, from.X), from.Y + cmp.Compare(to.Y, from.Y)}
		path = append(path, from)
	}
	return path
}

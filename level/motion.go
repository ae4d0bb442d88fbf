package level

import "cmp"

// Motion is what moves in one step. A path has the cells from where a piece stood to where it stops.
type Motion struct {
	Player []Cell
	// Crates has the path of each crate that moves. In a chain, the one that the player touches comes first.
	Crates [][]Cell
	// Fell says that the last of the crates is gone, into the hole or the pit where its path ends.
	Fell bool
}

// Motion returns what moves in a step that is legal from a position, and by which path.
func (r Rules) Motion(b *Board, from Position, step Step) Motion {
	m, d := Motion{Player: pathBetween(from.Player, step.To.Player)}, step.Move.Direction()
	switch {
	case step.Move.IsPull():
		m.Crates = [][]Cell{{from.Player.Next(d.Opposite()), from.Player}}
	case step.Move.MovesCrate():
		landing, _ := r.landing(b, from, d)
		crate := from.Player.Next(d)
		for ; from.HasCrate(crate.Next(d)); crate = crate.Next(d) {
			m.Crates = append(m.Crates, []Cell{crate, crate.Next(d)})
		}
		m.Crates, m.Fell = append(m.Crates, pathBetween(crate, landing)), !step.To.HasCrate(landing)
	}
	return m
}

// pathBetween takes two cells of one row or column.
func pathBetween(from, to Cell) []Cell {
	path := []Cell{from}
	for from != to {
		from = Cell{from.X + cmp.Compare(to.X, from.X), from.Y + cmp.Compare(to.Y, from.Y)}
		path = append(path, from)
	}
	return path
}

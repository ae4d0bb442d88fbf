package generator_test

import (
	"slices"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

// traits are numbers by which somebody might tell our levels from hand-made ones.
type traits map[string]float64

func (t traits) set(name string, value int)         { t[name] = float64(value) }
func (t traits) ratio(name string, part, whole int) { t[name] = float64(part) / float64(max(whole, 1)) }

func (t traits) flag(name string, holds bool) {
	t[name] = 0
	if holds {
		t[name] = 1
	}
}

func countOf(cells []level.Cell, holds func(level.Cell) bool) (count int) {
	for _, c := range cells {
		if holds(c) {
			count++
		}
	}
	return count
}

func apart(a, b level.Cell) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

// traitsOf measures a classic level that has a solution.
func traitsOf(b *level.Board, a solver.Analysis) traits {
	t := traits{}
	t.addRoom(b)
	t.addPieces(b, "crates", b.Start().Crates())
	t.addPieces(b, "goals", b.Goals())
	t.addStart(b)
	t.addPlay(b, a.Solution)
	for name, measure := range map[string]*int{
		"lines": a.Lines, "changes": a.Changes, "weave": a.Weave, "openings": a.Openings, "dead_pct": a.DeadPct,
		"losing openings": a.LosingOpenings, "away pushes": a.AwayPushes, "forced run": a.ForcedRun,
		"late_pct": a.LatePct,
	} {
		if measure != nil {
			t.set(name, *measure)
		}
	}
	if a.Changes != nil {
		t.ratio("moves per change", len(a.Solution), *a.Changes)
		t.ratio("changes per crate", *a.Changes, len(b.Goals()))
		t.ratio("changes per cell", *a.Changes, len(look.Floor(b)))
		t.set("motifs", len(a.Motifs))
		t.set("positions", a.States)
		t["difficulty"] = *a.Difficulty
	}
	return t
}

func exitsOf(b *level.Board, c level.Cell) int {
	around := []level.Cell{c.Next(lurd.Left), c.Next(lurd.Up), c.Next(lurd.Right), c.Next(lurd.Down)}
	return countOf(around, b.Inside)
}

func inCorner(b *level.Board, c level.Cell) bool {
	return !between(b, c, lurd.Left) && !between(b, c, lurd.Up)
}

// between reports whether a cell has floor on both sides, along a direction.
func between(b *level.Board, c level.Cell, d lurd.Direction) bool {
	return b.Inside(c.Next(d)) && b.Inside(c.Next(d.Opposite()))
}

func (t traits) addRoom(b *level.Board) {
	floor, seen, walls := look.Floor(b), look.Of(b), b.Find(func(t tile.Tile) bool { return t == tile.Wall })
	tiles := slices.Repeat([]tile.Tile{tile.Wall}, b.Width()*b.Height())
	diameter, longest := 0, 0
	for _, c := range floor {
		tiles[c.Y*b.Width()+c.X] = tile.Floor
		steps := look.Distances(b, c)
		for _, other := range floor {
			diameter = max(diameter, steps[other.Y*b.Width()+other.X])
			if (other.X == c.X || other.Y == c.Y) && steps[other.Y*b.Width()+other.X] == apart(c, other) {
				longest = max(longest, apart(c, other)+1)
			}
		}
	}
	outline := look.OutlineOf(tiles, b.Width())
	with := func(exits int) int { return countOf(floor, func(c level.Cell) bool { return exitsOf(b, c) == exits }) }
	t.set("floor", len(floor))
	t.set("width", seen.Width)
	t.set("height", seen.Height)
	t.ratio("width over height", seen.Width, seen.Height)
	t.ratio("long side over short", max(seen.Width, seen.Height), min(seen.Width, seen.Height))
	t.ratio("share of the box", len(floor), (seen.Width-2)*(seen.Height-2))
	t.ratio("floor per crate", len(floor), len(b.Goals()))
	t.flag("symmetric room", seen.Symmetric)
	t.set("islands", seen.Islands)
	t.set("diameter", diameter)
	t.ratio("diameter per cell", diameter, len(floor))
	t.set("longest line", longest)
	t.set("corners", outline.Corners)
	t.ratio("corners per cell", outline.Corners, len(floor))
	t.ratio("open squares per cell", outline.Squares, len(floor))
	t.set("dead ends", with(1))
	t.ratio("open cells", with(4), len(floor))
	t.ratio("edge per cell", 3*with(1)+2*with(2)+with(3), len(floor))
	t.set("corridor cells", countOf(floor, func(c level.Cell) bool { return exitsOf(b, c) == 2 && !inCorner(b, c) }))
	t.set("thin walls", countOf(walls, func(c level.Cell) bool { return !inCorner(b, c) }))
	t.set("pillars", countOf(walls, func(c level.Cell) bool { return exitsOf(b, c) == 4 }))
}

func (t traits) addPieces(b *level.Board, name string, cells []level.Cell) {
	low, high := look.Bounds(cells)
	beside := func(c level.Cell) bool {
		return slices.ContainsFunc(cells, func(other level.Cell) bool { return apart(c, other) == 1 })
	}
	t.set(name, len(cells))
	t.flag(name+" symmetric", look.Symmetric(cells))
	t.flag(name+" joined", look.Joined(cells))
	t.flag(name+" in line", low.X == high.X || low.Y == high.Y)
	t.ratio(name+" spread", apart(low, high), len(cells))
	t.ratio(name+" side by side", countOf(cells, beside), len(cells))
	t.ratio(name+" by walls", countOf(cells, func(c level.Cell) bool { return exitsOf(b, c) < 4 }), len(cells))
	t.ratio(name+" in corners", countOf(cells, func(c level.Cell) bool { return inCorner(b, c) }), len(cells))
}

func (t traits) addStart(b *level.Board) {
	start, floor := b.Start(), look.Floor(b)
	crates := start.Crates()
	reach := []level.Cell{start.Player}
	for i := 0; i < len(reach); i++ {
		for _, d := range lurd.Directions() {
			if c := reach[i].Next(d); b.Inside(c) && !start.HasCrate(c) && !slices.Contains(reach, c) {
				reach = append(reach, c)
			}
		}
	}
	nearest := slices.MinFunc(crates, func(p, q level.Cell) int {
		return apart(p, start.Player) - apart(q, start.Player)
	})
	low, high := look.Bounds(slices.Concat(crates, b.Goals()))
	t.set("haul", look.Haul(b))
	t.set("crates on goals", countOf(crates, func(c level.Cell) bool { return b.Tile(c).HasGoal() }))
	t.ratio("pieces' box per cell", (high.X-low.X+1)*(high.Y-low.Y+1), len(floor))
	t.ratio("player's reach", len(reach), len(floor)-len(crates))
	t.set("player to crate", apart(nearest, start.Player))
	t.set("player's exits", exitsOf(b, start.Player))
	t.flag("player on a goal", b.Tile(start.Player).HasGoal())
}

func (t traits) addPlay(b *level.Board, solution string) {
	rules := level.Rules{}
	play, _ := rules.Replay(b, solution)
	runs, pushes := look.Runs(rules, b, play)
	var crateCells []level.Cell
	walk, longestWalk, turns := 0, 0, 0
	moves := []lurd.Move(solution)
	for i, move := range moves {
		walk++
		if move.MovesCrate() {
			walk = 0
			crateCells = append(crateCells, play.Positions[i+1].Player)
		}
		if i > 0 && move.Direction() != moves[i-1].Direction() {
			turns++
		}
		longestWalk = max(longestWalk, walk)
	}
	floor := look.Floor(b)
	crossed := countOf(floor, func(c level.Cell) bool { return slices.Contains(crateCells, c) })
	t.set("moves", len(moves))
	t.set("pushes", pushes)
	t.set("runs", runs)
	t.set("touched", room.Touched(rules, b, play))
	t.set("first walk", slices.IndexFunc(moves, lurd.Move.MovesCrate))
	t.set("longest walk", longestWalk)
	t.ratio("stride", pushes, runs)
	t.ratio("moves per push", len(moves), pushes)
	t.ratio("moves per cell", len(moves), len(floor))
	t.ratio("turns per move", turns, len(moves))
	t.ratio("floor that crates cross", crossed, len(floor))
	t.ratio("pushes per cell crossed", pushes, crossed)
	t.ratio("pushes over haul", 10*pushes, look.Haul(b)*len(b.Goals()))
}

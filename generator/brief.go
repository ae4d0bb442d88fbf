package generator

import (
	"math/rand/v2"
	"slices"

	"cratemill/generator/internal/room"
	"cratemill/solver"
)

// brief is what one slot is to make: the room to build, what to look for in it, and the standard to judge by.
type brief struct {
	// rooms has all but the style and the amount of floor, which are dealt for each room.
	rooms room.Builder
	// floor is how many cells a new room gets.
	floor span
	// changes is the depth to aim at first.
	changes int
	// par is the range to aim at.
	par    span
	method method
	// stall is that of [tier].
	stall int
	standard
}

// method is how starts are found in a room.
type method int

const (
	// climbing changes the room until its deepest start is as deep as the aim.
	climbing method = iota
	// sampling leaves the room as it is, and tries starts of any depth up to the aim. That suits short levels, which
	// every room has in plenty.
	sampling
)

// loneCratePar is the par aimed at with one crate, where there is room for it.
const loneCratePar = 28

// briefFor returns the brief of a slot.
func (g *Generator) briefFor(slot int, random *rand.Rand) (b brief) {
	switch s := &g.settings; {
	case s.Ramp > 0:
		b = g.rampBrief(slot, random)
	case s.LeadUp != nil:
		b = g.leadUpBrief(slot)
	case s.Vary != nil:
		b = g.variationBrief(slot, random)
	case s.Plain:
		b = g.tierBrief(solver.Medium, s.Crates, g.kinds, 0)
	default:
		b = g.tierBrief(s.Difficulty, s.Crates, g.kindsFor(slot), random.IntN(1000))
	}
	b.rooms.Random = random
	return b
}

// mostKinds is how many kinds of tile can all be made to matter in one level, in reasonable time.
const mostKinds = 3

// kindsFor returns the kinds of tile for a slot: all of them, or where they are too many, some in turn.
func (g *Generator) kindsFor(slot int) []room.Kind {
	if len(g.kinds) <= mostKinds {
		return g.kinds
	}
	first := slot * mostKinds % len(g.kinds)
	return slices.Concat(g.kinds, g.kinds)[first : first+mostKinds]
}

// tierBrief asks for a level of a tier, whose depth lies so many thousandths of the way through the tier's range.
func (g *Generator) tierBrief(name solver.Tier, crates int, kinds []room.Kind, depth int) brief {
	s, t := &g.settings, tiers[name]
	b := g.bareBrief(crates, kinds)
	b.changes, b.stall = t.changes.at(depth), t.stall
	b.standard = standard{tiers: []solver.Tier{name}, motifs: s.Motifs, polished: true, leastWeave: t.weaveFor(crates)}
	if crates >= t.usualCrates {
		b.leastChanges = t.changes.least
	}
	if len(kinds) > 0 && name != solver.Easy {
		b.changes, b.leastChanges, b.leastWeave = withTiles(b.changes, kinds), withTiles(b.leastChanges, kinds), (b.leastWeave*2+1)/3
	}
	if s.MinPar == 0 {
		b.mostMoves = t.mostMoves * max(crates, 2) / 2
	}
	if crates == 1 && s.MaxPar == 0 {
		// One crate never changes hands, so there is nothing to climb on but par.
		b.par.least = max(s.MinPar, min(g.space/2, loneCratePar))
	}
	b.floor = g.floorFor(crates, kinds, b.par.least)
	return b
}

// withTiles lowers a depth, since special tiles bring some of the difficulty.
func withTiles(changes int, kinds []room.Kind) int {
	if room.Dear(kinds) {
		return changes * 4 / 5
	}
	return changes - changes/6
}

// bareBrief has what the settings say of every level, and no standard.
func (g *Generator) bareBrief(crates int, kinds []room.Kind) brief {
	s := &g.settings
	return brief{
		rooms: room.Builder{
			Style: room.Style{Tiles: kinds}, Width: s.Width, Height: s.Height, Crates: crates, Rules: s.Rules, Given: g.given,
		},
		par: span{s.MinPar, s.MaxPar},
	}
}

// floorFor returns how much floor suits a new room. The more space and the fewer crates, the more it may have to
// spare, and a high par gets the room to run up.
func (g *Generator) floorFor(crates int, kinds []room.Kind, leastPar int) span {
	const movesACell = 3
	least := max(snugFloor(crates-room.Spares(kinds))-2, leastPar/movesACell) + room.SpecialCells(kinds)
	if len(kinds) > 0 && crates > 2 {
		least -= 2 + room.Spares(kinds) // tiles multiply the positions to search
	}
	return span{least, least + 2 + min(g.space, 256)/(4*max(crates-2, 1))}
}

// drawFloor leaves a quarter of the space for the walls that make a level.
func (g *Generator) drawFloor(b *brief) int {
	floor := min(b.floor.at(b.rooms.Random.IntN(1000)), g.space*3/4)
	return max(floor, room.TightestFloor(b.rooms.Crates)+room.SpecialCells(b.rooms.Tiles))
}

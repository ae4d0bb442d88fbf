package sokoban

import (
	"math/rand/v2"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/tier"
)

// brief is what one slot is to make: the room to build, what to look for in it, and the standard to judge by.
type brief struct {
	// rooms has all but the plan and the amount of floor, which are dealt for each room.
	rooms room.Builder
	style slot.Style
	wish  wish
	// floor is how many cells a new room gets.
	floor span
	// changes is the depth to aim at first.
	changes int
	// pushes is a number to aim at once the start is deep enough. It has crates taken far to be turned round.
	pushes int
	// par is the range to aim at.
	par    span
	method method
	// stall is how many changes in a row may fail to help before a climb is given up.
	stall int
	// budget holds one backward search, and lean scales [climb.leanStates].
	budget, lean int
	// large allows a room that only a beam can search.
	large bool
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
func (m *Maker) briefFor(index, card int, style slot.Style, random *rand.Rand) (b brief) {
	switch s := &m.settings; {
	case s.Ramp > 0:
		b = m.rampBrief(index, random)
	case s.LeadUp != nil:
		b = m.leadUpBrief(index)
	case s.Vary != nil:
		b = m.variationBrief(index, random)
	case s.Plain:
		b = m.tierBrief(tier.Medium, m.crates, m.kinds, 0)
	default:
		b = m.tierBrief(m.tier(), m.cratesFor(style, card), m.kindsFor(index), random.IntN(1000))
	}
	if m.settings.Difficulty == "" {
		b.tiers = nil
	}
	if b.polished {
		m.inStyle(&b, style, card, random.IntN(1000))
	}
	if m.settings.Sketch != nil {
		b = m.sketchBrief(b)
	}
	b.rooms.Random = random
	return b
}

// mostKinds is how many kinds of tile can all be made to matter in one level, in reasonable time.
const mostKinds = 3

// kindsFor returns the kinds of tile for a slot: all of them, or where they are too many, some in turn.
func (m *Maker) kindsFor(index int) []room.Kind {
	if len(m.kinds) <= mostKinds {
		return m.kinds
	}
	first := index * mostKinds % len(m.kinds)
	return slices.Concat(m.kinds, m.kinds)[first : first+mostKinds]
}

// tierBrief asks for a level of a tier, whose depth lies so many thousandths of the way through the tier's range.
func (m *Maker) tierBrief(name tier.Tier, crates int, kinds []room.Kind, depth int) brief {
	s, t := &m.settings, recipes[name]
	b := m.bareBrief(crates, kinds)
	b.changes, b.stall = t.changes.at(depth), t.stall
	b.standard = standard{tiers: []tier.Tier{name}, motifs: s.Motifs, polished: true, leastWeave: t.weaveFor(crates)}
	b.mostMovesPerChange = knotPace
	if crates >= t.usualCrates {
		b.leastChanges = t.changes.least
	}
	if len(kinds) > 0 && name != tier.Easy {
		b.changes, b.leastChanges = withTiles(b.changes, kinds), withTiles(b.leastChanges, kinds)
		b.leastWeave = (b.leastWeave*2 + 1) / 3
	}
	if s.MinPar == 0 {
		b.mostMoves = t.mostMoves * max(crates, 2) / 2
	}
	if crates == 1 && s.MaxPar == 0 {
		// With one crate the depth is always 1, so the climb aims at a par instead.
		b.par.least = max(s.MinPar, min(m.knotSpace/2, loneCratePar))
	}
	b.floor = m.floorFor(crates, kinds, b.par.least)
	return b
}

// withTiles lowers a depth, since special tiles bring some of the difficulty.
func withTiles(changes int, kinds []room.Kind) int {
	if room.Slow(kinds) {
		return changes * 4 / 5
	}
	return changes - changes/6
}

// bareBrief has what the settings say of every level, and no standard.
func (m *Maker) bareBrief(crates int, kinds []room.Kind) brief {
	s := &m.settings
	return brief{
		rooms: room.Builder{
			Plan: room.Plan{Tiles: kinds}, Width: m.width, Height: m.height,
			Crates: crates, Rules: s.Rules, Given: m.given,
		},
		par:    span{s.MinPar, s.MaxPar},
		budget: backwardBudget, lean: 10,
	}
}

// floorFor returns how much floor suits a new room. The more space and the fewer crates, the more it may have to
// spare, and a high par needs more.
func (m *Maker) floorFor(crates int, kinds []room.Kind, leastPar int) span {
	const movesPerCell = 3
	least := max(snugFloor(crates-room.Spares(kinds))-2, leastPar/movesPerCell) + room.SpecialCells(kinds)
	if len(kinds) > 0 && crates > 2 {
		least -= 2 + room.Spares(kinds) // tiles multiply the positions to search
	}
	return span{least, least + 2 + min(m.knotSpace, 256)/(4*max(crates-2, 1))}
}

// drawFloor leaves a quarter of the space for the walls that make a level.
func (m *Maker) drawFloor(b *brief) int {
	floor := b.floor.at(b.rooms.Random.IntN(1000))
	if m.given == nil {
		floor = min(floor, m.space*3/4)
	}
	return max(floor, room.TightestFloor(b.rooms.Crates)+room.SpecialCells(b.rooms.Tiles))
}

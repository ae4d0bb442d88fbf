package sokoban

import (
	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/look"
	"cratemill/internal/tier"
	"cratemill/level"
)

// A journey has at least this haul and this stride, in tenths. Stride is pushes over runs of pushes on one crate.
const leastHaul, leastStride = 40, 25

// journeyPace is the most moves that a journey may take for each change of crate.
const journeyPace = 24

// styleDeck blends the styles about as hand-made sets do. Its length shares no factor with the decks of plans.
var styleDeck = []slot.Style{
	slot.Journey, slot.Knot, slot.Pattern, slot.Journey, slot.Pattern, slot.Pattern, slot.Journey,
	slot.Pattern, slot.Journey, slot.Knot, slot.Journey, slot.Pattern, slot.Journey,
}

// blends reports whether the slots are dealt their styles.
func (m *Maker) blends() bool {
	return m.settings.Style == "" && m.original == nil && m.settings.Sketch == nil
}

// styleFor returns the style of the slot that has a card. Mixed runs have no journey where there is no room for one.
func (m *Maker) styleFor(card int) slot.Style {
	const leastJourneySpace = 30
	switch s, dealt := &m.settings, styleDeck[card%len(styleDeck)]; {
	case m.original != nil:
		return m.original.style
	case s.Style != "":
		return s.Style
	case s.Plain, s.Sketch != nil:
		return ""
	case dealt == slot.Journey && m.settings.FillsSize():
		return dealt
	case dealt == slot.Journey && (m.space < leastJourneySpace+m.crates || m.crates > slot.MostJourneyCrates):
		return slot.Knot
	default:
		return dealt
	}
}

// styleOf returns the style that a board's start shows.
func styleOf(b *level.Board) slot.Style {
	crates := b.Start().Crates()
	switch {
	case look.Haul(b) >= leastHaul:
		return slot.Journey
	case len(crates) > 2 && pictureTest(b, false)(crates):
		return slot.Pattern
	}
	return slot.Knot
}

// inStyle changes a brief, which is written for a knot, to suit its style. The dice are from 0 to 999.
func (m *Maker) inStyle(b *brief, style slot.Style, card, dice int) {
	const movesPerCrate = 14
	if style == slot.Journey && m.settings.Style == "" && b.par.most > 0 && b.par.most < movesPerCrate*b.rooms.Crates {
		style = slot.Knot // the par is too low for a journey
	}
	b.style = style
	mixed, crates := m.settings.Style == "" && m.given == nil, b.rooms.Crates
	varied := m.varies() && m.original == nil && b.par == (span{})
	if varied {
		b.wish.open = dice%2 == 0
		b.mostMovesPerChange += 2 + dice%7
	}
	switch {
	case m.original != nil && style == slot.Journey:
		b.wish.haul, b.budget, b.mostMovesPerChange = leastHaul, largeBudget, journeyPace
	case m.original != nil:
		b.wish.picture = style == slot.Pattern
	case style == slot.Journey:
		m.makeJourney(b, dice)
		b.wish.tidy = crates > 2 && crates <= slot.MostJourneyCrates && (card%7 < 3 || mixed && card%7 < 5)
	case style == slot.Pattern:
		b.wish.picture = true
		b.leastChanges, b.leastWeave = b.leastChanges*3/4, min(b.leastWeave, max(b.leastWeave*2/3, inseparable))
		b.changes -= dice % 3 * min(b.changes, 10) / 10
	case style == slot.Knot && mixed:
		b.wish.tidy = crates > 2 && card%7 < 6
	}
	if varied && b.mostMoves == 0 {
		stride := 18 + dice%17
		if style == slot.Journey {
			stride += 14
		} else {
			b.wish.near = dice%5 > 0
			b.floor = span{b.floor.least + 1, b.floor.most + 2}
		}
		b.pushes = b.changes * stride / 10
	}
}

func (m *Maker) makeJourney(b *brief, dice int) {
	crates := b.rooms.Crates
	b.wish.haul = leastHaul + 5
	if b.mostMoves == 0 {
		b.wish.haul += dice * dice / 42_000
	}
	// The way there brings some of the difficulty, so fewer changes reach the tier.
	b.changes = min(b.changes, 8+(b.changes-8)/2)
	b.leastChanges, b.leastWeave = b.leastChanges*3/4, min(b.leastWeave, inseparable)
	b.mostMoves *= 2
	b.mostMovesPerChange = journeyPace
	b.large, b.lean, b.stall = true, 16, min(b.stall*3/2, 100)
	b.budget = min(40*b.changes*crates*crates<<max(crates-3, 0), largeBudget)
	least := max(b.floor.least, journeyFloor(crates)+room.SpecialCells(b.rooms.Tiles)+(b.wish.haul-leastHaul)/5)
	b.floor = span{least + 2, least + least*3/10}
	if m.settings.Style == "" {
		b.floor.most += least / 4 // a blend has a few that are much larger than the rest
	}
	if m.settings.FillsSize() {
		b.wish.open = false
		const mostPerCrate = 14
		most := min(m.space*3/5, mostPerCrate*(crates+1))
		b.floor = span{max(least, most*9/10), max(least, most)}
		b.wish.haul, b.wish.spread = max(b.wish.haul, most*4/5), true
	}
}

// journeyFloor is about the least floor on which so many crates can start far from their goals.
func journeyFloor(crates int) int { return min(14+5*crates, 22+3*crates) }

// cratesFor returns the number of crates of a slot. Where the settings leave it open, it varies about the tier's own.
func (m *Maker) cratesFor(style slot.Style, card int) int {
	if m.settings.Crates > 0 {
		return m.settings.Crates
	}
	more := [...]int{0, 0, 1, 0, 0, -1, 0, 1, 0, 0, 1, 0, 0, 2, 0, 1, -1}[card%17]
	switch t := m.tier(); {
	case style == slot.Journey && t == tier.Easy:
		more = 0
	case style == slot.Journey && t != tier.Medium:
		more = min(more, 1) - card%2
	case style == slot.Journey:
		more = max(min(more, 1), card%2)
	case t == tier.Expert:
		more = min(more, 1)
	case style == slot.Pattern:
		more = max(more, card%2)
	}
	return min(max(m.crates+more, recipes[m.tier()].fewestCrates, 2), max(m.space/floorPerCrate, m.crates))
}

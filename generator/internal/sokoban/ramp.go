package sokoban

import (
	"math/rand/v2"
	"slices"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/level"
)

// stage is a stretch of a ramp, within which par and depth rise steadily.
type stage struct {
	// share is the stage's length, beside the others'.
	share, crates int
	// tier is empty for lessons.
	tier tier.Tier
	// par is in moves. The later stages leave it to follow from the depth.
	par, changes span
	// ideas are those that the lessons take up in turn. The empty one is the push itself.
	ideas []motif.Motif
}

var stages = []stage{
	{share: 3, crates: 1, par: span{2, 7}, ideas: []motif.Motif{""}},
	{share: 4, crates: 1, par: span{7, 16}, ideas: []motif.Motif{motif.PushAway, motif.Circling}},
	{share: 2, crates: 2, par: span{6, 11}, ideas: []motif.Motif{""}},
	{share: 7, crates: 2, par: span{9, 19}, ideas: []motif.Motif{
		motif.GoalOrder, motif.OpenWay, motif.OffGoal, motif.Parking,
	}},
	{share: 12, crates: 2, tier: tier.Easy, par: span{18, 36}, changes: span{3, 5}},
	{share: 6, crates: 3, tier: tier.Easy, par: span{28, 46}, changes: span{4, 6}},
	{share: 20, crates: 3, tier: tier.Medium, par: span{42, 80}, changes: span{7, 11}},
	{share: 16, crates: 4, tier: tier.Hard, changes: span{12, 17}},
	{share: 12, crates: 5, tier: tier.Expert, changes: span{19, 26}},
}

// placeOf returns where on the ramp a slot lies. Slots beyond its end make up for duplicates, or add more, so they are
// spread over all of it, in steps of the golden ratio.
func placeOf(index, length int) int {
	if index < length {
		return index
	}
	const golden = 0x9e3779b9
	return int(uint64(uint32(index-length+1)*golden) * uint64(length) >> 32)
}

// stageAt returns the stage of a place on a ramp of some length, and how many thousandths of it lie before the place.
func stageAt(place, length int, top tier.Tier) (stage, int) {
	last := slices.IndexFunc(stages, func(s stage) bool { return s.tier == top })
	for last+1 < len(stages) && stages[last+1].tier == top {
		last++
	}
	total := 0
	for _, s := range stages[:last+1] {
		total += s.share
	}
	// The last place is at the very top.
	at := int(int64(place) * int64(1000*total-1) / int64(max(length-1, 1)))
	for _, s := range stages[:last] {
		if at < 1000*s.share {
			return s, at / s.share
		}
		at -= 1000 * s.share
	}
	return stages[last], at / stages[last].share
}

// rampBrief asks for the level at a slot's place on the ramp. Each kind of tile has its lessons, straight after the
// first few levels. The kinds then come alone, in turn, and together in the last tier.
func (m *Maker) rampBrief(index int, random *rand.Rand) brief {
	s, place := &m.settings, placeOf(index, m.settings.Ramp)
	tileLessons := min(len(m.kinds)*max(s.Ramp/(20+5*len(m.kinds)), 1), s.Ramp-1)
	length := s.Ramp - tileLessons
	switch first := max(length/8, 1); {
	case place >= first+tileLessons:
		place -= tileLessons
	case place >= first:
		return m.tileLessonBrief(m.kinds[(place-first)%len(m.kinds)], (place-first)/len(m.kinds))
	}
	at, through := stageAt(place, length, s.Difficulty)
	mostGoals := s.Crates - room.Spares(m.kinds)
	crates := min(at.crates, mostGoals)
	if at.tier == "" {
		return m.lessonBrief(crates, at.ideas[place%len(at.ideas)], at.par.at(through))
	}
	if at.tier == s.Difficulty && at.crates >= recipes[at.tier].usualCrates {
		crates = max(crates, span{crates, mostGoals}.at(through))
	}
	kinds := m.kindsAt(at.tier, through, random)
	b := m.tierBrief(at.tier, max(crates+room.Spares(kinds), room.FewestCrates(kinds)), kinds, 0)
	b.changes, b.leastChanges, b.mostMoves = at.changes.at(through), 0, 0
	if len(kinds) > 0 {
		b.changes = withTiles(b.changes, kinds)
	}
	b.leastWeave = min(b.leastWeave, b.changes/2)
	if par := at.par.at(through); at.par != (span{}) && s.Rules.Metric == level.Moves && crates > 1 {
		b.par = m.parNear(par, par/6)
	}
	// The tiers overlap in depth, so where two meet a level of either will do.
	if grade := slices.Index(tier.All(), at.tier); through < 500 && grade > 0 {
		b.tiers = tier.All()[grade-1 : grade+1]
	} else if at.tier != s.Difficulty {
		b.tiers = tier.All()[grade : grade+2]
	}
	return b
}

// kindsAt picks the tiles of a level that is no lesson.
func (m *Maker) kindsAt(t tier.Tier, through int, random *rand.Rand) []room.Kind {
	kinds := slices.Clone(m.kinds)
	random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
	if t == m.settings.Difficulty && through >= 500 {
		return kinds[:min(len(kinds), 2)]
	}
	return kinds[:min(len(kinds), 1)]
}

// parNear returns the pars around one in moves, as far as the settings allow them.
func (m *Maker) parNear(moves, leeway int) span {
	const movesPerPush = 3
	s, par := &m.settings, span{moves - leeway, moves + leeway}
	if s.Rules.Metric == level.Pushes {
		par = span{par.least / movesPerPush, (par.most + movesPerPush - 1) / movesPerPush}
	}
	par = span{max(par.least, s.MinPar, 1), max(par.most, s.MinPar+leeway)}
	if s.MaxPar > 0 {
		par = span{min(par.least, max(s.MaxPar-leeway, s.MinPar)), min(par.most, s.MaxPar)}
	}
	return par
}

// lessonBrief asks for a short, small level that needs one idea and no other.
func (m *Maker) lessonBrief(crates int, idea motif.Motif, moves int) brief {
	b := m.bareBrief(crates, nil)
	b.method, b.changes, b.par = sampling, crates, m.parNear(moves, moves/4)
	b.floor = span{8 + 2*crates, 13 + 2*crates}
	b.standard = standard{tiers: []tier.Tier{tier.Easy}, onlyMotifs: []motif.Motif{}, lesson: true}
	if idea != "" && (crates > 1 || !needsTwoCrates(idea)) {
		b.motifs, b.onlyMotifs = []motif.Motif{idea}, []motif.Motif{idea}
	}
	return b
}

// tileLessonBrief asks for a lesson whose one idea is a kind of tile. Each round of them is a little longer.
func (m *Maker) tileLessonBrief(kind room.Kind, round int) brief {
	kinds := []room.Kind{kind}
	b := m.lessonBrief(room.FewestCrates(kinds), "", 0)
	b.rooms.Tiles, b.par = kinds, m.parNear(min(10+2*round, 16), 5)
	// Few starts of a room put a tile to use by chance.
	b.method, b.stall = climbing, recipes[tier.Easy].stall
	b.floor = span{b.floor.least + 2, b.floor.most + 2}
	return b
}

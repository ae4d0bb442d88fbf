package arrange

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/order"
	"cratemill/internal/record"
	"cratemill/internal/tier"
)

// Need is something that the levels on offer lack, with the way to make it.
type Need struct {
	// Lack says what is wrong, as in "world 2 lacks 3 levels with ice".
	Lack string
	// Open counts the places that stay open for want of it. If that is 0, levels that fit less well have them.
	Open int
	// Generate has the arguments for the generate command. It is nil if such levels have to be drawn.
	Generate []string

	// first and last are the worlds that it is about, from 1.
	first, last int
	barred      []*idea
	wish
}

// wish is what to ask of the generator. Any field may be zero.
type wish struct {
	count          int
	theme          *idea
	tier           tier.Tier
	minPar, maxPar int
	// ramp asks for lessons too, and a spread of levels up to the tier.
	ramp bool
}

// A place is offered a few levels, since a person will reject some. A ramp is long enough to have every lesson.
const (
	levelsAPlace = 3
	leastLevels  = 6
	leastRamp    = 40
)

// noteNeeds looks at a stretch that has just been filled, before the player's past takes it in.
func (p *planner) noteNeeds(s stretch, start int) {
	need := Need{first: s.places[0].world + 1, last: s.places[len(s.places)-1].world + 1}
	need.Open = countFunc(s.places, func(at place) bool { return at.level == nil })
	need.wish = wish{theme: s.theme, count: need.Open, tier: p.tierAt(s, start)}
	need.barred = s.barred
	first := s.places[0].level
	switch {
	case need.Open > 0 && s.teaches == nil && p.wouldLeap(s):
		p.askToBridge(&need, s, start)
	case need.Open > 0:
		need.ramp = s.teaches != nil || s.leaving == nil && (s.isCalendar || p.past.last == nil)
	case s.opensWorld && s.theme != nil && !first.teaches(s.theme):
		need.Lack = fmt.Sprintf("world %d opens without a lesson in %s", need.first, s.theme.name)
		need.ramp, need.tier = true, tier.Easy
	case s.isCalendar:
		return
	case s.leaving != nil && p.leapsAt(s, first):
		p.askToBridge(&need, s, start)
	case s.leaving == nil && p.endsNoHarder(s, start):
		need.Lack = "no level on offer is harder than those that the game had, by difficulty and par together"
		need.count, need.tier = len(s.places), tierAbove(need.tier)
	default:
		return
	}
	if slices.ContainsFunc(s.barred, func(i *idea) bool { return i.kind == motifIdea }) {
		// Nearly every level but a lesson needs most motifs.
		need.ramp, need.tier, need.count = true, tier.Easy, 3*need.count
	}
	p.addNeed(need)
}

// wouldLeap reports whether a level on offer is kept from a place only by its par.
func (p *planner) wouldLeap(s stretch) bool {
	return slices.ContainsFunc(p.pool, func(e *entry) bool { return s.admits(e) && p.isWorseThanLeaving(s, e) })
}

// askToBridge has a need ask for a level whose par lies between those around a place.
func (p *planner) askToBridge(need *Need, s stretch, at int) {
	need.Lack = fmt.Sprintf("no level on offer has the par to stand at level %d without a leap", at+1)
	need.tier, need.minPar, need.maxPar = "", p.leastParAt(s), usualStride.limit(p.past.highestPar)
}

// addNeed joins a need for levels to one of the same kind.
func (p *planner) addNeed(need Need) {
	for i := range p.needs {
		other := &p.needs[i]
		isSameKind := other.theme == need.theme && slices.Equal(other.barred, need.barred)
		isSameWish := other.tier == need.tier && other.ramp == need.ramp && other.maxPar == need.maxPar
		if other.Open > 0 && need.Open > 0 && isSameKind && (isSameWish || other.ramp && need.theme != nil) {
			other.Open, other.count, other.last = other.Open+need.Open, other.count+need.count, need.last
			other.tier = need.tier // a ramp has all below its tier
			return
		}
	}
	p.needs = append(p.needs, need)
}

// tierAt returns that of the level that is leaving, or else of the hardest that the stretch should come up to.
func (p *planner) tierAt(s stretch, start int) tier.Tier {
	if s.leaving != nil {
		return s.leaving.Measures.Tier
	}
	end := start + len(s.places)
	levels := p.levelsBefore(end, end)
	if at := indexAt(p.pool, s.goal); at < len(p.pool) && s.theme != nil {
		levels = append(levels, p.pool[at])
	}
	if len(levels) == 0 {
		return ""
	}
	return slices.MaxFunc(levels, byDifficulty).Measures.Tier
}

func tierAbove(t tier.Tier) tier.Tier {
	tiers := tier.All()
	return tiers[min(slices.Index(tiers, t)+1, len(tiers)-1)]
}

// leapsAt reports whether a level leaps in a place, or leaves the next to, where some other par would avoid both.
func (p *planner) leapsAt(s stretch, e *entry) bool {
	highest := p.past.highestPar
	isLeap := leaps(e.par, highest) || s.next != nil && leaps(s.next.par, max(highest, e.par))
	return isLeap && highest > 0 && p.leastParAt(s) <= usualStride.limit(highest)
}

// leastParAt returns the lowest par for a place that keeps up the climb, and from which the next level is no leap.
func (p *planner) leastParAt(s stretch) int {
	par := max(p.past.highestPar*4/5, 1)
	for s.next != nil && leaps(s.next.par, max(par, p.past.highestPar)) {
		par++
	}
	return par
}

// endsNoHarder reports whether a stretch ends a world that was added to a game, and fails to climb above that.
func (p *planner) endsNoHarder(s stretch, start int) bool {
	end, wasPlaced := start+len(s.places), func(at place) bool { return at.level != nil && !at.isNew }
	isNewWorld := isEmpty(p.worlds[p.places[end-1].world])
	if end < len(p.places) || !isNewWorld || !slices.ContainsFunc(p.places, wasPlaced) {
		return false
	}
	topBefore := func(at int) int { return slices.MaxFunc(p.levelsBefore(at, at), byHeight).height }
	return topBefore(end) <= topBefore(start)
}

// complete words the needs, and has each ask for levels that pass the offer's filter.
func (offer Offer) complete(o *order.Order, needs []Need) []Need {
	for i := range needs {
		n := &needs[i]
		n.Lack = cmp.Or(n.Lack, n.shortage())
		c, w := o.Collection, n.wish
		if c.Game != nil && n.barred != nil && w.theme == nil {
			w.theme, w.ramp = ruleWithout(c, n.barred), false
			if w.theme == nil {
				n.Lack += "; the generator makes only levels that need a rule of the game's own, so draw some"
				continue
			}
		}
		n.Generate = offer.arguments(w, c.Game == nil)
	}
	return needs
}

// ruleWithout returns a rule that sets a game apart from Sokoban, and that some level needs without any of the barred
// ones. It is nil if there is none.
func ruleWithout(c *collection.Collection, barred []*idea) *idea {
	own, isScript := c.Game.(game.Ruled)
	if !isScript {
		return nil
	}
	for _, rule := range own.DistinctRules() {
		needsOnlyThat := func(l *record.Level) bool {
			isNeeded := func(i *idea) bool { return l.Measures.Has(motif.Motif(i.name)) }
			return l.Measures.Has(motif.Motif(rule.Name)) && !slices.ContainsFunc(barred, isNeeded)
		}
		if slices.ContainsFunc(c.Levels, needsOnlyThat) {
			return &idea{kind: ruleIdea, name: rule.Name}
		}
	}
	return nil
}

func (n Need) shortage() string {
	text := fmt.Sprintf("world %d lacks", n.first)
	if n.last != n.first {
		text = fmt.Sprintf("worlds %d to %d lack", n.first, n.last)
	}
	text += fmt.Sprintf(" %d level", n.Open)
	if n.Open > 1 {
		text += "s"
	}
	if n.theme != nil {
		text += " with " + n.theme.name
	}
	for i, barred := range n.barred {
		text += []string{" without ", " or "}[min(i, 1)] + barred.name
	}
	return text
}

func (offer Offer) arguments(w wish, isSokoban bool) []string {
	if len(offer.Tiers) > 0 && !slices.Contains(offer.Tiers, w.tier) {
		w.tier = offer.Tiers[0]
	}
	count := max(levelsAPlace*w.count, leastLevels)
	if w.ramp {
		count = max(count, leastRamp)
	}
	args := []string{"--count", strconv.Itoa(count)}
	add := func(flag, value string) {
		if value != "" && value != "0" {
			args = append(args, flag, value)
		}
	}
	if w.ramp {
		args = append(args, "--ramp")
	}
	if isSokoban {
		add("--difficulty", string(w.tier))
	}
	var motifs []string
	for _, motif := range offer.Motifs {
		motifs = append(motifs, string(motif))
	}
	switch {
	case w.theme == nil:
	case w.theme.kind == tileIdea:
		add("--tiles", w.theme.name)
	case !slices.Contains(motifs, w.theme.name):
		motifs = append(motifs, w.theme.name)
	}
	add("--motif", strings.Join(motifs, ","))
	add("--crates", strconv.Itoa(offer.Crates))
	add("--min-par", strconv.Itoa(cmp.Or(w.minPar, offer.MinPar)))
	add("--max-par", strconv.Itoa(cmp.Or(w.maxPar, offer.MaxPar)))
	return args
}

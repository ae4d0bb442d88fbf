package mutate

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/internal/motif"
)

// brief is what one climb is to make.
type brief struct {
	start   board.Board
	changer board.Changer
	// size is the largest that the board may be. With exactSize it may be no smaller.
	size      image.Point
	exactSize bool
	// A level must reach least, and the climb ends at aim.
	least, aim depth
	mostPar    int
	// A level must need one rule of each list in must. It is better for needing one of each in wish, and none of avoid.
	must, wish [][]game.Rule
	avoid      []game.Rule
	lesson     bool
}

const (
	// Whatever the examples are like, a level has leastSteps, and a climb aims for usualSteps or more.
	leastSteps, usualSteps = 4, 14
	// A lesson aims for lessonSteps, and the rest of a ramp rises from firstSteps.
	lessonSteps, firstSteps = 4, 6
	// usualSide leaves room for a puzzle, where the examples are tiny.
	usualSide = 8
)

func (m *Maker) brief(index int, random *rand.Rand) brief {
	s := &m.settings
	b := brief{must: m.motifs, mostPar: s.MaxPar, lesson: index < len(m.lessons)}
	if b.lesson {
		b.must = [][]game.Rule{m.lessons[index : index+1]}
		b.avoid = except(m.distinct, b.must[0])
	}
	model, second := m.chooseModel(b.must, random), m.chooseSecond(random)
	b.start = model.Board
	b.changer = board.Changer{Habits: m.habits, Random: random}
	m.setCounts(&b, model, second)
	m.setSize(&b, model, random)
	m.setDepth(&b, index, random)
	if b.lesson {
		return b
	}
	const kept, added = 2, 1
	wished := slices.Concat(some(model.uses, kept, random), some(except(second.uses, model.uses), added, random))
	b.wish = slices.Collect(slices.Chunk(wished, 1))
	if len(m.distinct) > 0 {
		b.must = append(slices.Clip(b.must), slices.Concat(among(wished, m.distinct), m.distinct))
	}
	return b
}

// some returns up to count values, drawn at random.
func some[T any](values []T, count int, random *rand.Rand) []T {
	values = slices.Clone(values)
	random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values[:min(count, len(values))]
}

// chooseSecond returns an example whose pieces and rules may join the model's. Of three, it takes the one with the most
// rules in use.
func (m *Maker) chooseSecond(random *rand.Rand) example {
	if m.original != nil {
		return *m.original
	}
	return slices.MaxFunc(some(m.examples, 3, random), func(a, b example) int { return len(a.uses) - len(b.uses) })
}

// chooseModel prefers an example that uses the rules asked for, and one that is soon solved.
func (m *Maker) chooseModel(must [][]game.Rule, random *rand.Rand) example {
	if m.original != nil {
		return *m.original
	}
	merit := func(e example) int {
		merit := min(e.par, 1)
		if e.effort <= mostEffort/4 {
			merit++
		}
		for _, rules := range must {
			merit += 2 * min(len(among(rules, e.uses)), 1)
		}
		if len(among(e.uses, m.distinct)) > 0 {
			merit++
		}
		return merit
	}
	shuffled := some(m.examples, len(m.examples), random)
	return slices.MaxFunc(shuffled, func(a, b example) int { return merit(a) - merit(b) })
}

// setCounts allows the players of the model, the pieces of it and a second example, and whatever is drawn.
func (m *Maker) setCounts(b *brief, model, second example) {
	counts, others := model.Counts(), second.Counts()
	drawn := make([]int, len(counts))
	if m.sketch != nil {
		drawn = m.sketch.Counts()
	}
	drawsPlayer := slices.ContainsFunc(m.alphabet.Kinds(), func(kind board.Symbol) bool {
		return drawn[kind] > 0 && m.alphabet.Role(kind) == board.Player
	})
	b.changer.Counts = slices.Clone(m.habits.Counts)
	for _, kind := range m.alphabet.Kinds() {
		c := &b.changer.Counts[kind]
		switch isPlayer := m.alphabet.Role(kind) == board.Player; {
		case isPlayer && drawsPlayer && drawn[kind] == 0:
			*c = board.Count{}
		case isPlayer:
			*c = board.Count{Least: max(counts[kind], drawn[kind])}
			c.Most = c.Least
		case m.isCalledFor(kind, b, model):
			*c = board.Count{Least: max(c.Least, 1), Most: cmp.Or(c.Most, 3), Optional: true}
		case counts[kind]+others[kind]+drawn[kind] == 0:
			*c = board.Count{}
		default:
			c.Most = max(c.Most, counts[kind], drawn[kind])
			c.Optional = c.Optional || b.lesson || m.original != nil && counts[kind] == 0
		}
	}
}

// isCalledFor reports whether a kind that the model lacks is named by a rule that is wanted, and that it doesn't use.
func (m *Maker) isCalledFor(kind board.Symbol, b *brief, model example) bool {
	wanted := slices.Concat(b.must...)
	if len(among(model.uses, m.distinct)) == 0 {
		wanted = append(wanted, m.distinct...)
	}
	wanted = except(wanted, model.uses)
	isNamed := func(object string) bool { return slices.ContainsFunc(wanted, motif.Motif(object).Names) }
	return model.Counts()[kind] == 0 && slices.ContainsFunc(m.alphabet.Objects(kind), isNamed)
}

// setSize keeps the size of the model if all examples have one size, or are open fields, which have no outline to fit.
func (m *Maker) setSize(b *brief, model example, random *rand.Rand) {
	s := &m.settings
	b.size = image.Pt(b.start.Width, b.start.Height)
	switch {
	case m.sketch != nil:
		b.start, b.size, b.exactSize = *m.sketch, image.Pt(m.sketch.Width, m.sketch.Height), true
		b.changer.Walls = m.alphabet.Wall != board.None
	case s.Width > 0:
		b.size = image.Pt(s.Width, s.Height)
	case (m.habits.OneSize || !m.habits.Walls) && model.par > 0:
		b.exactSize = true
	default:
		b.size = image.Pt(max(b.size.X, usualSide+random.IntN(3)), max(b.size.Y, usualSide-1+random.IntN(2)))
	}
	b.changer.Resizes = !b.exactSize
}

// setDepth asks for the median of the examples that fit the size, and aims past the one with the most steps.
func (m *Maker) setDepth(b *brief, index int, random *rand.Rand) {
	s := &m.settings
	var pars, steps []int
	for _, e := range m.examples {
		if e.par > 0 && (s.Width == 0 || e.Width <= s.Width && e.Height <= s.Height) {
			pars, steps = append(pars, e.par), append(steps, e.steps)
		}
	}
	b.least, b.aim = depth{steps: leastSteps}, depth{steps: usualSteps}
	if pars != nil && m.sketch == nil {
		slices.Sort(pars)
		slices.Sort(steps)
		b.least = depth{pars[len(pars)/2], max(steps[len(steps)/2], leastSteps)}
		b.aim = depth{pars[3*len(pars)/4], max(slices.Max(steps), usualSteps)}
	}
	b.aim.steps += random.IntN(b.aim.steps/2 + 1)
	switch {
	case m.original != nil:
		b.least = depth{steps: max(m.original.steps*3/4, 1)}
		b.aim = depth{m.original.par, max(m.original.steps+random.IntN(4), firstSteps)}
	case b.lesson:
		b.least, b.aim = depth{steps: 1}, depth{steps: lessonSteps}
	case s.Ramp > 0:
		rise, top := index%s.Ramp+1-len(m.lessons), s.Ramp-len(m.lessons)
		b.aim = depth{b.aim.par * max(rise, 0) / top, firstSteps + (b.aim.steps-firstSteps)*max(rise, 0)/top}
		b.least = depth{min(b.least.par, b.aim.par/2), min(b.least.steps, b.aim.steps*2/3)}
	}
	if s.MaxPar > 0 {
		b.least = depth{min(b.least.par, s.MaxPar/2), min(b.least.steps, max(s.MaxPar/3, 1))}
		b.aim.par = min(b.aim.par, s.MaxPar*3/4)
	}
	b.least.par = max(b.least.par, s.MinPar)
	b.aim = depth{max(b.aim.par, b.least.par), max(b.aim.steps, s.MinPar/2)}
}

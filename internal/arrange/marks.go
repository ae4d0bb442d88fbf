package arrange

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/order"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
)

// Mark points out where the running order may trouble a player.
type Mark struct {
	// Kind is one of the constants below, or an [order.FaultKind].
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// The kinds of mark.
const (
	Leap     = "leap"
	Untaught = "untaught"
	Alike    = "alike"
	GaveUp   = "gave-up"
	OffTheme = "off-theme"
)

// leapInDifficulty is the rise, in tenths, above the hardest level so far that counts as a leap.
const leapInDifficulty = 150

// Marks returns those of each place, in the order of play.
func Marks(o *order.Order) [][]Mark {
	places := o.Places()
	m := marker{
		catalog: catalogOf(o.Collection), worlds: o.Worlds, past: newPast(), copies: &copies{collection: o.Collection},
		numbers: map[string]int{}, lessons: map[*idea]int{},
	}
	marks, entries := make([][]Mark, len(places)), make([]*entry, len(places))
	for i, p := range places {
		if p.Level != nil {
			entries[i], _ = m.entryOf(p.Level) // a broken board has no ideas
		}
	}
	for _, fault := range o.Faults() {
		marks[fault.Number-1] = []Mark{{string(fault.Kind), fault.Cause}}
		entries[fault.Number-1] = nil // it won't be played
	}
	m.survey(entries)
	for i, e := range entries {
		if e != nil {
			marks[i] = m.marksOf(e, places[i].World)
			m.play(e)
			m.copies.add(e)
			m.highest = max(m.highest, e.Measures.Tenths(0))
		}
	}
	return marks
}

// marker goes through the game as a player does.
type marker struct {
	*catalog
	*past
	worlds []record.World
	copies *copies
	// highest is the greatest difficulty so far.
	highest int
	// numbers has each level's. lessons has that of the first level that can teach each idea, unless a shorter one
	// that was made to comes later.
	numbers map[string]int
	lessons map[*idea]int
	// themed has the numbers of the worlds that have a theme.
	themed []int
}

func (m *marker) survey(entries []*entry) {
	for index, e := range slices.Backward(entries) {
		if e == nil {
			continue
		}
		m.numbers[e.ID] = index + 1
		for _, i := range e.ideas {
			if later := m.lessons[i]; e.teaches(i) && (later == 0 || !entries[later-1].teachesBetterThan(e)) {
				m.lessons[i] = index + 1
			}
		}
	}
	for w, world := range m.worlds {
		if world.Theme != "" {
			m.themed = append(m.themed, w+1)
		}
	}
}

func (e *entry) teachesBetterThan(other *entry) bool {
	return e.isLesson && !other.isLesson && e.par < other.par
}

func (m *marker) marksOf(e *entry, world int) (marks []Mark) {
	mark := func(kind, text string) {
		if text != "" {
			marks = append(marks, Mark{kind, text})
		}
	}
	if !m.worlds[world-1].Calendar {
		mark(Leap, m.leap(e))
		mark(Untaught, m.untaught(e))
	}
	mark(OffTheme, m.offTheme(e, world))
	mark(Alike, m.alike(e))
	if f := playtest.FiguresOf(m.Collection, e.Level); f.GaveUp > 0 {
		mark(GaveUp, fmt.Sprintf("%d of %d testers gave up", f.GaveUp, f.Testers))
	}
	return marks
}

func (m *marker) leap(e *entry) string {
	switch difficulty := e.Measures.Tenths(0); {
	case leaps(e.par, m.highestPar):
		return fmt.Sprintf("par leaps from %d to %d", m.highestPar, e.par)
	case m.highest > 0 && difficulty > m.highest+leapInDifficulty:
		return fmt.Sprintf("difficulty leaps from %d to %d", m.highest/10, difficulty/10)
	}
	return ""
}

func (m *marker) untaught(e *entry) string {
	var faults, unlearned []string
	for _, i := range m.newIn(e) {
		switch lesson := m.lessons[i]; {
		case i.kind == basicIdea || lesson == m.numbers[e.ID]:
		case lesson > 0:
			faults = append(faults, fmt.Sprintf("%s comes before its lesson, level %d", i.name, lesson))
		case !e.shows(i):
			unlearned = append(unlearned, i.name)
		}
	}
	if unlearned != nil {
		faults = append(faults, "not met alone first: "+strings.Join(unlearned, ", "))
	}
	if m.played[e.leadsUpTo] {
		faults = append(faults, fmt.Sprintf("leads up to level %d, which comes before it", m.numbers[e.leadsUpTo]))
	}
	return strings.Join(faults, "; ")
}

func (m *marker) offTheme(e *entry, world int) string {
	for _, other := range m.themed {
		switch theme := m.theme(m.worlds[other-1].Theme); {
		case other == world && !e.has(theme):
			return "lacks its world's theme, " + theme.name
		case other > world && e.has(theme):
			return fmt.Sprintf("has %s, the theme of world %d", theme.name, other)
		}
	}
	return ""
}

func (m *marker) alike(e *entry) string {
	if original := m.copies.find(e); original != nil {
		return fmt.Sprintf("is a near copy of level %d", m.numbers[original.ID])
	}
	switch last := m.last; {
	case last == nil || last.leadsUpTo != "":
	case last.room() == e.room():
		return "has the same room as the level before"
	case last.size == e.size && last.crates == e.crates && last.Style() == e.Style() && e.motifs > 0 &&
		slices.Equal(last.ideas, e.ideas):
		return "has the same size and ideas as the level before"
	}
	return ""
}

package sokoban

import (
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
)

// The words of [Settings.Goals], and the one of [Settings.Symmetry] that isn't the room builder's concern.
const (
	goalsMixed, goalsInFigure, goalsScattered = "mixed", "figure", "scattered"
	noSymmetry                                = "none"
)

// Plans are dealt from decks in turn, not drawn, so that any hundred slots have each in the same measure. The decks'
// lengths share no factor, so every pairing comes up.
var (
	wallDeck = []struct {
		family    room.Family
		islands   int
		symmetric bool
	}{
		{room.Yard, 1, false}, {room.Hall, 0, false}, {room.Chambers, 2, false}, {room.Yard, 3, true},
		{room.Yard, 2, false}, {room.Hall, 0, false}, {room.Store, 2, false}, {room.Yard, 1, false},
		{room.Chambers, 1, false}, {room.Hall, 0, false}, {room.Yard, 2, false},
	}
	goalDecks = map[string][]room.Figure{
		"":             {room.Row, room.Cluster, room.Scattered, room.Row, room.Pattern},
		goalsInFigure:  {room.Row, room.Cluster, room.Row, room.Pattern},
		goalsScattered: {room.Scattered},
	}
	journeyGoals = []room.Figure{
		room.Row, room.Cluster, room.Row, room.Pattern, room.Row, room.Row, room.Scattered, room.Row, room.Pattern,
	}
	freeSymmetries = []string{"mirror", "rotate", "flip", "rotate"}
)

// mostScattered is the most crates of a journey whose goals are scattered unasked. More can seldom all start far away.
const mostScattered = 3

// deal returns the plan that is so many cards into the decks.
func (m *Maker) deal(card int, b *brief) room.Plan {
	s, walls, goals := &m.settings, wallDeck[card%len(wallDeck)], goalDecks[m.settings.Goals]
	plan := room.Plan{Family: walls.family, Islands: walls.islands, Goals: goals[card%len(goals)],
		Tiles: b.rooms.Tiles}
	symmetry := s.Symmetry
	if symmetry == "" && walls.symmetric {
		symmetry = freeSymmetries[card/len(wallDeck)%len(freeSymmetries)]
	}
	plan.Symmetry, _ = room.ParseSymmetry(symmetry) // checked with the settings
	switch b.style {
	case slot.Journey:
		plan = journeyPlan(plan, s.Symmetry != "")
		if s.Goals == "" {
			plan.Goals = journeyGoals[card%len(journeyGoals)]
		}
		if s.Goals == "" && plan.Goals == room.Scattered && b.rooms.Crates > mostScattered {
			plan.Goals = room.Row
		}
		if s.Goals != goalsScattered && b.rooms.Crates > slot.MostJourneyCrates {
			plan.Goals = room.Block // so many goals in any other figure are a sprawl
		}
	case slot.Pattern:
		plan = m.patternPlan(plan, card, b)
	}
	if m.varies() && b.polished && plan.Family != room.Hall {
		plan.Islands++
	}
	plan.OpenGoals = m.varies() && b.polished && plan.Family != room.Store && card%3 > 0
	// Larger rooms have more islands, and mirrored ones have them in pairs.
	plan.Islands *= max(b.rooms.Floor/24, 1, len(plan.Symmetry))
	return m.suited(plan, b)
}

// journeyPlan keeps the store rooms and some halls, and makes the rest distinct rooms.
func journeyPlan(plan room.Plan, keepSymmetry bool) room.Plan {
	if plan.Family != room.Store {
		plan.Family, plan.Islands = room.Rooms, plan.Islands+1
	}
	if !keepSymmetry {
		plan.Symmetry = nil
	}
	return plan
}

// patternPlan has the goals make a figure with a symmetry, which about half the rooms share. Mixed runs have fewer.
func (m *Maker) patternPlan(plan room.Plan, card int, b *brief) room.Plan {
	s, share := &m.settings, 2
	if s.Style == "" {
		share = 4
	}
	if plan.Family == room.Store || plan.Family == room.Chambers {
		plan.Family = room.Yard
	}
	if plan.Goals != room.Row && s.Goals != goalsScattered {
		plan.Goals = room.Pattern
	}
	if s.Symmetry == "" {
		plan.Symmetry = nil
		if card%share == 0 {
			choices := patternSymmetries(b.rooms.Crates, m.width, m.height)
			plan.Symmetry, plan.Islands = choices[card/share%len(choices)], 2*plan.Islands
		}
	}
	plan.SymmetricGoals = plan.Symmetry != nil && len(plan.Tiles) == 0 && s.Goals != goalsScattered
	return plan
}

// patternSymmetries lists those that so many crates can have, in a room of a size.
func patternSymmetries(crates, width, height int) (choices []room.Symmetry) {
	const leastSquare = 8
	names := []string{"mirror", "rotate", "flip", "mirror", "rotate"}
	if crates%4 == 0 {
		names = append(names, "both")
	}
	for _, name := range names {
		symmetry, _ := room.ParseSymmetry(name)
		choices = append(choices, symmetry)
	}
	if min(width, height) >= leastSquare {
		choices = append(choices, room.Diagonal, room.OtherDiagonal)
		if crates%4 == 0 {
			choices = append(choices, room.QuarterTurn)
		}
	}
	return choices
}

// suited changes what a plan asks for where the brief can't have it.
func (m *Maker) suited(plan room.Plan, b *brief) room.Plan {
	const leastForDoorways, longestRow = 18, 6
	s := &m.settings
	if plan.Family == room.Hall && slices.Contains(b.motifs, motif.Circling) {
		plan.Family, plan.Islands = room.Yard, 1
	}
	if (plan.Family == room.Chambers || plan.Family == room.Store) &&
		(plan.Symmetry != nil || b.rooms.Floor < leastForDoorways) {
		plan.Family = room.Yard
	}
	if plan.Goals == room.Row && b.rooms.Crates > longestRow {
		plan.Goals = room.Cluster
	}
	if plan.Family == room.Store && s.Goals != goalsScattered && len(plan.Tiles) == 0 {
		plan.Goals = room.Cluster
	} else if plan.Family == room.Store {
		plan.Family = room.Yard
	}
	if room.Slow(plan.Tiles) && b.style != slot.Journey {
		plan.Family, plan.Islands = room.Yard, 3
		plan.Symmetry, _ = room.ParseSymmetry(s.Symmetry) // only if it was asked for
	}
	if m.given != nil {
		plan.Family, plan.Symmetry, plan.SymmetricGoals, plan.Islands = room.Yard, nil, false, b.rooms.Floor/10
		plan.Loose = m.given.Undecided() == 0
	}
	return plan
}

// relaxed drops what the settings didn't ask for, where a plan has kept failing.
func (m *Maker) relaxed(plan room.Plan) room.Plan {
	plan.Family, plan.Loose = room.Yard, true
	if m.settings.Symmetry == "" {
		plan.Symmetry, plan.SymmetricGoals = nil, false
	}
	switch {
	case m.settings.Goals == goalsInFigure, m.settings.Goals == "" && m.settings.Style == slot.Pattern:
		plan.Goals = room.Cluster
	case m.settings.Goals == "":
		plan.Goals = room.Anyhow
	}
	return plan
}

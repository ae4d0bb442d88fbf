package sokoban

import (
	"slices"

	"cratemill/generator/internal/sokoban/room"
	"cratemill/solver"
)

// The words of [Settings.Goals], and the one of [Settings.Symmetry] that isn't the room builder's concern.
const (
	goalsMixed, goalsInFigure, goalsScattered = "mixed", "figure", "scattered"
	noSymmetry                                = "none"
)

// Styles are dealt from decks in turn, not drawn, so that any hundred slots have each in the same measure. The decks'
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
	freeSymmetries = []string{"mirror", "rotate", "flip", "rotate"}
)

// deal returns the style that is so many cards into the decks.
func (m *Maker) deal(card int, b *brief) room.Style {
	s, walls, goals := &m.settings, wallDeck[card%len(wallDeck)], goalDecks[m.settings.Goals]
	style := room.Style{Family: walls.family, Islands: walls.islands, Goals: goals[card%len(goals)],
		Tiles: b.rooms.Tiles}
	symmetry := s.Symmetry
	if symmetry == "" && walls.symmetric {
		symmetry = freeSymmetries[card/len(wallDeck)%len(freeSymmetries)]
	}
	style.Symmetry, _ = room.ParseSymmetry(symmetry) // checked with the settings
	// Larger rooms have more islands, and mirrored ones have them in pairs.
	style.Islands *= max(b.rooms.Floor/24, 1, len(style.Symmetry))
	return m.suited(style, b)
}

// suited changes what a style asks for where the brief can't have it.
func (m *Maker) suited(style room.Style, b *brief) room.Style {
	const leastForDoorways, longestRow = 18, 6
	s := &m.settings
	if style.Family == room.Hall && slices.Contains(b.motifs, solver.Circling) {
		style.Family, style.Islands = room.Yard, 1
	}
	if (style.Family == room.Chambers || style.Family == room.Store) &&
		(style.Symmetry != nil || b.rooms.Floor < leastForDoorways) {
		style.Family = room.Yard
	}
	if style.Goals == room.Row && b.rooms.Crates > longestRow {
		style.Goals = room.Cluster
	}
	if style.Family == room.Store && s.Goals != goalsScattered && len(style.Tiles) == 0 {
		style.Goals = room.Cluster
	} else if style.Family == room.Store {
		style.Family = room.Yard
	}
	if room.Slow(style.Tiles) {
		style.Family, style.Islands = room.Yard, 3
		style.Symmetry, _ = room.ParseSymmetry(s.Symmetry) // only if it was asked for
	}
	if m.given != nil {
		style.Family, style.Symmetry, style.Loose = room.Yard, nil, true
	}
	return style
}

// relaxed drops what the settings didn't ask for, where a style has kept failing.
func (m *Maker) relaxed(style room.Style) room.Style {
	style.Family, style.Loose = room.Yard, true
	if m.settings.Symmetry == "" {
		style.Symmetry = nil
	}
	switch m.settings.Goals {
	case "":
		style.Goals = room.Anyhow
	case goalsInFigure:
		style.Goals = room.Cluster
	}
	return style
}

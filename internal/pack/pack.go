// Package pack picks the levels of a game from a collection, and puts them in the order of play.
package pack

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/game"
	"cratemill/generator"
	"cratemill/internal/collection"
	"cratemill/internal/pack/internal/climb"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// Pick chooses up to count proven levels for a pack, in the order of play. They climb evenly in difficulty and in par,
// from the easiest on offer to the hardest. Where the levels allow it, each motif and each kind of tile is first met
// alone, lead-ups come just before their level, no par leaps, and neighbours differ.
// Each of the worlds that [InWorlds] will divide them into starts a little easier than the last ended.
func Pick(c *collection.Collection, offered []queue.Ranked, count, worlds int) (picked []*record.Level) {
	hardest := 0
	for _, r := range offered {
		hardest = max(hardest, r.Measures.Tenths(0))
	}
	var proven []*record.Level
	var described []climb.Level
	for _, r := range offered {
		if p, err := c.Load(r.Level); err == nil && r.Par != nil {
			proven, described = append(proven, r.Level), append(described, describe(r, p, hardest))
		}
	}
	for _, i := range climb.Pack(described, count, worlds) {
		picked = append(picked, proven[i])
	}
	return picked
}

// InWorlds returns copies of some levels, for [Encode], divided in their order into so many worlds of
// even size. With 0 they are in no world.
func InWorlds(levels []*record.Level, worlds int) []*record.Level {
	copies := make([]*record.Level, len(levels))
	for i, l := range levels {
		copies[i] = new(*l)
		copies[i].World = 0
		if worlds > 0 {
			copies[i].World = climb.World(i, len(levels), worlds)
		}
	}
	return copies
}

// describe counts a level that was too large to measure as the hardest.
func describe(r queue.Ranked, p game.Puzzle, hardest int) climb.Level {
	l := climb.Level{
		ID: r.ID, Difficulty: r.Measures.Tenths(hardest), Par: *r.Par, Promise: r.Promise,
		Room: queue.RoomOf(p), Tiles: tileKinds(p),
	}
	if b := record.BoardOf(p); b != nil {
		l.Crates, l.Size = len(b.Start().Crates()), b.Width()*b.Height()
	}
	for i, motif := range solver.Motifs() {
		if slices.Contains(r.Measures.Motifs, motif) {
			l.Motifs |= 1 << i
		}
	}
	if r.Origin != nil {
		l.Lesson = r.Origin.Lesson
		var settings generator.Settings
		if json.Unmarshal(r.Origin.Settings, &settings) == nil && settings.LeadUp != nil {
			l.LeadsUpTo = settings.LeadUp.ID
		}
	}
	return l
}

// tileKinds has a bit for each kind of special tile on a board. A door and its plate are one kind, as are the two ices.
func tileKinds(p game.Puzzle) (kinds uint16) {
	b := record.BoardOf(p)
	if b == nil {
		return 0
	}
	for i, has := range []bool{
		b.Has(level.GroundIce) || b.Has(level.GroundCrateIce), b.Has(level.GroundHole), b.Has(level.GroundPit),
		b.Has(level.GroundFragile), b.Has(level.GroundArrow), b.Has(level.GroundGate), b.Has(level.GroundDoor),
		len(b.Colors()) > 0,
	} {
		if has {
			kinds |= 1 << i
		}
	}
	return kinds
}

// Encode returns the text of a collection that has some of c's levels, in the given order.
func Encode(c *collection.Collection, levels []*record.Level) ([]byte, error) {
	pack := collection.New()
	pack.Game, pack.Rules, pack.Legend = c.Game, c.Rules, c.Legend
	for _, l := range levels {
		pack.Levels = append(pack.Levels, new(*l))
	}
	pieces, err := pack.Encode(pack.Levels)
	return bytes.Join(pieces, nil), err
}

package curate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cratemill/internal/climb"
	"cratemill/internal/jsonedit"
	"cratemill/level"
	"cratemill/solver"
)

// ErrOwnWork is the error for a pack's file that holds levels, verdicts or notes that its collection doesn't have.
var ErrOwnWork = errors.New("holds work that the collection lacks or has since changed")

// Pick chooses up to count proven levels for a pack, in the order of play. They climb evenly in difficulty and in par,
// from the easiest on offer to the hardest. Where the levels allow it, each motif and each kind of tile is first met
// alone, lead-ups come just before their level, no par leaps, and neighbours differ.
func Pick(offered []Ranked, count int) []*Level { return PickWorlds(offered, count, 1) }

// PickWorlds is [Pick] for a pack that [InWorlds] will divide. Each world starts a little easier than the last ended.
func PickWorlds(offered []Ranked, count, worlds int) (picked []*Level) {
	hardest := 0
	for _, r := range offered {
		hardest = max(hardest, tenths(r.Measures.Difficulty, 0))
	}
	var proven []*Level
	var described []climb.Level
	for _, r := range offered {
		if b, err := r.Board(); err == nil && r.Par != nil {
			proven, described = append(proven, r.Level), append(described, describeForPack(r, b, hardest))
		}
	}
	for _, i := range climb.Pack(described, count, worlds) {
		picked = append(picked, proven[i])
	}
	return picked
}

// InWorlds returns copies of some levels, for [Collection.WritePack], divided in their order into so many worlds of
// even size. With 0 they are in no world.
func InWorlds(levels []*Level, worlds int) []*Level {
	copies := make([]*Level, len(levels))
	for i, l := range levels {
		copies[i] = new(*l)
		if copies[i].World = 0; worlds > 0 {
			copies[i].World = climb.World(i, len(levels), worlds)
		}
	}
	return copies
}

// describeForPack counts a level that was too large to measure as the hardest.
func describeForPack(r Ranked, b *level.Board, hardest int) climb.Level {
	l := climb.Level{
		ID: r.ID, Difficulty: tenths(r.Measures.Difficulty, hardest), Par: *r.Par, Crates: len(b.Start().Crates()),
		Promise: r.Promise, Room: b.CanonicalRoom(), Size: b.Width() * b.Height(), Tiles: tileKinds(b),
	}
	for i, motif := range solver.Motifs() {
		if slices.Contains(r.Measures.Motifs, motif) {
			l.Motifs |= 1 << i
		}
	}
	if r.Origin != nil {
		l.Lesson = r.Origin.Lesson
		if target := r.Origin.Settings.LeadUp; target != nil {
			l.LeadsUpTo = target.ID
		}
	}
	return l
}

// tileKinds has a bit for each kind of special tile on a board. A door and its plate are one kind, as are the two ices.
func tileKinds(b *level.Board) (kinds uint16) {
	for i, has := range []bool{
		b.Has(level.GroundIce) || b.Has(level.GroundCrateIce), b.Has(level.GroundHole), b.Has(level.GroundPit),
		b.Has(level.GroundFragile), b.Has(level.GroundArrow), b.Has(level.GroundGate), b.Has(level.GroundDoor), len(b.Colors()) > 0,
	} {
		if has {
			kinds |= 1 << i
		}
	}
	return kinds
}

func tenths(difficulty *float64, unknown int) int {
	if difficulty == nil {
		return unknown
	}
	return int(math.Round(*difficulty * 10))
}

// WritePack writes some of the collection's levels to path, in the given order, as a collection of their own.
// Unless forced, it replaces an earlier pack only if that loses nothing, and otherwise fails with [ErrOwnWork].
func (c *Collection) WritePack(ctx context.Context, path string, levels []*Level, force bool) error {
	return Update(ctx, path, func(pack *Collection) error {
		if at := slices.IndexFunc(pack.Levels, func(l *Level) bool { return !c.covers(l) }); at >= 0 && !force {
			return fmt.Errorf("%s %w, such as level %s", path, ErrOwnWork, pack.Levels[at].ID)
		}
		pack.Rules, pack.Legend, pack.Runs, pack.Levels = c.Rules, c.Legend, nil, nil
		for _, l := range levels {
			copied := *l
			copied.stored = storedLevel{text: l.stored.text, home: pack}
			pack.Levels = append(pack.Levels, &copied)
		}
		return nil
	})
}

// covers reports whether c has all that a level of a pack has, but for what a search can find again.
func (c *Collection) covers(l *Level) bool {
	own := c.byID[l.ID]
	if own == nil || own.stored.text == nil {
		return false
	}
	ours := jsonedit.Split(own.stored.text)
	for _, member := range jsonedit.Split(l.stored.text).Items {
		switch member.Name {
		case "id", "par", "solution", "unproven", "best", "atLeast", "budget", "measures", "changed", "world":
		default:
			pending := member.Name == "status" && l.Status == Pending
			if same := ours.Member(member.Name); !pending && (same == nil || !jsonedit.Same(same.Value, member.Value)) {
				return false
			}
		}
	}
	return true
}

package queue

import (
	"slices"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/record"
	"cratemill/internal/tier"
)

// Filter narrows the queue to the levels that match all its fields. One that is left zero matches every level.
type Filter struct {
	// A level must have one of the Statuses and one of the Tiers, and all of the Motifs.
	Statuses []record.Status
	Tiers    []tier.Tier
	Motifs   []motif.Motif
	// A level with no par is within no range of pars.
	MinPar, MaxPar int
	Crates         int
	World          int
	// Changed keeps only the levels that have changed since they were accepted.
	Changed bool
}

// Check refuses a motif that is none of Sokoban's, and names no rule of the collection's game.
func (f Filter) Check(c *collection.Collection) error {
	for _, m := range f.Motifs {
		_, err := motif.Parse(string(m))
		if own, ok := c.Game.(game.Ruled); ok && err != nil {
			_, err = m.Among(own.Rules())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Matches reports whether a level passes the filter.
func (f Filter) Matches(c *collection.Collection, l *record.Level) bool {
	lacks := func(m motif.Motif) bool { return !l.Measures.Has(m) }
	return (len(f.Statuses) == 0 || slices.Contains(f.Statuses, l.Status)) &&
		(len(f.Tiers) == 0 || slices.Contains(f.Tiers, l.Measures.Tier)) &&
		!slices.ContainsFunc(f.Motifs, lacks) &&
		(f.MinPar == 0 || l.Par != nil && *l.Par >= f.MinPar) &&
		(f.MaxPar == 0 || l.Par != nil && *l.Par <= f.MaxPar) &&
		(f.World == 0 || c.WorldOf(l) == f.World) &&
		(!f.Changed || l.Changed) &&
		(f.Crates == 0 || hasCrates(c, l, f.Crates))
}

func hasCrates(c *collection.Collection, l *record.Level, crates int) bool {
	p, _ := c.Load(l) // an invalid level has none
	b := record.BoardOf(p)
	return b != nil && len(b.Start().Crates()) == crates
}

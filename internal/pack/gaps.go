package pack

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/pack/internal/climb"
	"cratemill/internal/record"
	"cratemill/solver"
)

// Gaps says in words where a pack, in its order of play, asks too much at once: a par that leaps, or a motif or a kind
// of tile that is first met together with another.
func Gaps(c *collection.Collection, pack []*record.Level) (gaps []string) {
	var leaps, motifs, tiles []string
	var motifsMet []solver.Motif
	var tilesMet uint16
	highest := 0
	for i, l := range pack {
		if l.Par != nil {
			if climb.Leaps(*l.Par, highest) {
				leaps = append(leaps, fmt.Sprintf("%d to %d at level %d", highest, *l.Par, i+1))
			}
			highest = max(highest, *l.Par)
		}
		for _, motif := range l.Measures.Motifs {
			if !slices.Contains(motifsMet, motif) {
				motifsMet = append(motifsMet, motif)
				if len(l.Measures.Motifs) > 1 {
					motifs = append(motifs, string(motif))
				}
			}
		}
		if p, err := c.Load(l); err == nil {
			kinds := tileKinds(p)
			if kinds&^tilesMet != 0 && bits.OnesCount16(kinds) > 1 {
				tiles = append(tiles, fmt.Sprint(i+1))
			}
			tilesMet |= kinds
		}
	}
	note := func(format string, cases []string) {
		if len(cases) > 0 {
			gaps = append(gaps, fmt.Sprintf(format, strings.Join(cases, ", ")))
		}
	}
	note("par leaps from %s", leaps)
	note("these motifs are not met alone first: %s", motifs)
	note("a new kind of tile comes together with another at level %s", tiles)
	return gaps
}

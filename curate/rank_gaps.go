package curate

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"cratemill/internal/climb"
	"cratemill/solver"
)

// Gaps says in words where a pack, in its order of play, asks too much at once: a par that leaps, or a motif or a kind
// of tile that is first met together with another.
func Gaps(pack []*Level) (gaps []string) {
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
				if motifsMet = append(motifsMet, motif); len(l.Measures.Motifs) > 1 {
					motifs = append(motifs, string(motif))
				}
			}
		}
		if b, err := l.Board(); err == nil {
			kinds := tileKinds(b)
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

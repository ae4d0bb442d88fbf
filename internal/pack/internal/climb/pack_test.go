package climb

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

const motifs, tiles = 6, 3

// ramp makes up levels as a ramp has them: lessons, and then ever deeper levels with ever more ideas.
func ramp(random *rand.Rand) (levels []Level) {
	add := func(l Level) {
		l.ID, l.Promise, l.Size = fmt.Sprint(len(levels)), random.IntN(80), 49+7*random.IntN(4)
		l.Room = l.ID
		levels = append(levels, l)
	}
	for i := range 2 {
		add(Level{Lesson: true, Crates: 1, Par: 3 + i, Difficulty: 50 + random.IntN(40)})
		add(Level{Lesson: true, Crates: 2, Par: 9 + i, Difficulty: 70 + random.IntN(40)})
		for motif := range motifs {
			add(Level{Lesson: true, Crates: 1 + motif/3, Par: 8 + random.IntN(14), Difficulty: 70 + random.IntN(80), Motifs: 1 << motif})
		}
		for tile := range tiles {
			add(Level{Lesson: true, Crates: 1, Par: 4 + random.IntN(10), Difficulty: 50 + random.IntN(80), Tiles: 1 << tile})
		}
	}
	for i := range 150 {
		add(Level{Crates: 2 + i/50, Par: 10 + i*(50+random.IntN(50))/100, Difficulty: 90 + i*2 + random.IntN(80),
			Motifs: uint16(random.IntN(1 << motifs)), Tiles: uint16(random.IntN(1 << tiles))})
	}
	for _, target := range []Level{levels[100], levels[150]} {
		for i := range 3 {
			add(Level{LeadsUpTo: target.ID, Crates: 1 + i, Par: target.Par * (i + 1) / 4, Difficulty: target.Difficulty * (i + 1) / 4, Motifs: 3})
		}
	}
	random.Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
	return levels
}

func packOf(levels []Level, count, worlds int) (pack []Level) {
	for _, i := range Pack(levels, count, worlds) {
		pack = append(pack, levels[i])
	}
	return pack
}

// faultsOf reads a pack as a player meets it.
func faultsOf(pack []Level, worlds int) (faults []string) {
	fault := func(i int, what string) { faults = append(faults, fmt.Sprintf("level %d %s: %+v", i+1, what, pack[i])) }
	if pack[0].Crates != 1 || pack[0].Par > 5 {
		fault(0, "is no opening")
	}
	if i := slices.IndexFunc(pack, func(l Level) bool { return l.Crates > 1 }); pack[i].Crates != 2 || pack[i].Par > 12 {
		fault(i, "is a hard way to meet a second crate")
	}
	met := Level{Par: pack[0].Par}
	for i, l := range pack {
		if l.Par > met.Par+6 && 100*l.Par > 135*met.Par {
			fault(i, "leaps")
		}
		if l.Motifs&^met.Motifs != 0 && bits.OnesCount16(l.Motifs) > 1 {
			fault(i, "combines a new motif")
		}
		if l.Tiles&^met.Tiles != 0 && (bits.OnesCount16(l.Tiles) > 1 || !l.Lesson) {
			fault(i, "has a new tile, and isn't its lesson")
		}
		if slices.ContainsFunc(pack[:i+1], func(earlier Level) bool { return earlier.ID == l.LeadsUpTo }) {
			fault(i, "leads up to an earlier level")
		}
		if i > 0 && World(i, len(pack), worlds) > World(i-1, len(pack), worlds) && l.Difficulty >= pack[i-1].Difficulty {
			fault(i, "starts a world no easier")
		}
		met.Par, met.Motifs, met.Tiles = max(met.Par, l.Par), met.Motifs|l.Motifs, met.Tiles|l.Tiles
	}
	return faults
}

func TestAPackTeaches(t *testing.T) {
	for seed := range uint64(30) {
		levels := ramp(rand.New(rand.NewPCG(seed, 14)))
		for _, count := range []int{30, 60, len(levels)} {
			pack := packOf(levels, count, 4)
			if faults := faultsOf(pack, 4); len(pack) != count || faults != nil {
				t.Errorf("seed %d: %d of %d levels, with the faults %q", seed, len(pack), count, faults)
			}
			if last := pack[count-1]; last.Difficulty < 350 || last.Par < 80 {
				t.Errorf("seed %d: a pack of %d ends on %+v", seed, count, last)
			}
			if count >= 60 && len(slices.DeleteFunc(pack, func(l Level) bool { return l.LeadsUpTo == "" })) != 6 {
				t.Errorf("seed %d: a pack of %d lacks some lead-ups", seed, count)
			}
		}
	}
}

func TestAGapInParIsCrossedOnlyIfMuchLiesBeyond(t *testing.T) {
	for _, test := range []struct{ hard, least, most int }{{2, 0, 0}, {60, 7, 13}} {
		var levels []Level
		for i := range 60 {
			levels = append(levels, Level{Room: fmt.Sprint(i), Par: 10 + i/4, Difficulty: 100 + i})
		}
		for i := range test.hard {
			levels = append(levels, Level{Room: fmt.Sprint(-i - 1), Par: 90 + i/2, Difficulty: 400 + i})
		}
		hard := slices.DeleteFunc(packOf(levels, 20, 1), func(l Level) bool { return l.Par < 90 })
		if len(hard) < test.least || len(hard) > test.most {
			t.Errorf("with %d hard levels on offer, the pack has %d", test.hard, len(hard))
		}
	}
}

func TestLikeLevelsAreKeptApart(t *testing.T) {
	var levels []Level
	for i := range 12 {
		levels = append(levels, Level{Room: fmt.Sprint(i), Par: 30 + i, Difficulty: 300 + i, Crates: 3, Motifs: 3 << (i / 2 % 2)})
	}
	pack := packOf(levels, len(levels), 1)
	for i := range pack[1:] {
		if pack[i].Motifs == pack[i+1].Motifs {
			t.Errorf("levels %d and %d have the same motifs", i+1, i+2)
		}
	}
}

// Whatever the levels, even with lead-ups in a loop, each is placed once.
func TestAnyLevelsMakeAPack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		levels := make([]Level, random.IntN(12))
		for i := range levels {
			levels[i] = Level{ID: fmt.Sprint(i), LeadsUpTo: fmt.Sprint(random.IntN(16)), Room: fmt.Sprint(random.IntN(6)), Par: random.IntN(40),
				Difficulty: random.IntN(3) * 100, Crates: 1 + random.IntN(3), Motifs: uint16(random.IntN(4)), Tiles: uint16(random.IntN(4))}
		}
		count := random.IntN(14)
		places := Pack(levels, count, random.IntN(14))
		if slices.Sort(places); len(slices.Compact(places)) != min(count, len(levels)) {
			t.Fatalf("asked for %d of %d, got %v", count, len(levels), places)
		}
	}
}

func TestTheSecondCrateComesInItsShortestLesson(t *testing.T) {
	levels := []Level{
		{ID: "one crate", Crates: 1, Par: 2, Difficulty: 75},
		{ID: "long", Crates: 2, Par: 9, Difficulty: 80},
		{ID: "short", Crates: 2, Par: 7, Difficulty: 110},
	}
	for i := range levels {
		levels[i].Lesson, levels[i].Room = true, levels[i].ID
	}
	if pack := packOf(levels, 3, 1); pack[1].ID != "short" {
		t.Errorf("par leaps in %+v", pack)
	}
}

package arrange

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// Level is a made-up level, with no board. Motifs and Tiles have a bit for each.
type Level struct {
	ID, Room, LeadsUpTo, Style             string
	Difficulty, Par, Crates, Promise, Size int
	Motifs, Tiles                          uint16
	Lesson                                 bool
	World                                  int
}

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
			add(Level{Lesson: true, Crates: 1 + motif/3, Par: 8 + random.IntN(14),
				Difficulty: 70 + random.IntN(80), Motifs: 1 << motif})
		}
		for tile := range tiles {
			add(Level{Lesson: true, Crates: 1, Par: 4 + random.IntN(10),
				Difficulty: 50 + random.IntN(80), Tiles: 1 << tile})
		}
	}
	for i := range 150 {
		add(Level{Crates: 2 + i/50, Par: 10 + i*(50+random.IntN(50))/100, Difficulty: 90 + i*2 + random.IntN(80),
			Motifs: uint16(random.IntN(1 << motifs)), Tiles: uint16(random.IntN(1 << tiles))})
	}
	for _, target := range []Level{levels[100], levels[150]} {
		for i := range 3 {
			add(Level{LeadsUpTo: target.ID, Crates: 1 + i, Par: target.Par * (i + 1) / 4,
				Difficulty: target.Difficulty * (i + 1) / 4, Motifs: 3})
		}
	}
	random.Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
	return levels
}

func entriesOf(c *catalog, levels []Level) (entries []*entry) {
	for _, l := range levels {
		e := &entry{
			Level: &record.Level{ID: l.ID, Origin: &record.Origin{Style: l.Style}},
			point: point{l.Difficulty, l.Difficulty + lengthOf(l.Par)},
			par:   l.Par, promise: l.Promise, crates: l.Crates, size: l.Size, ideas: basicsOf(l.Crates),
			isLesson: l.Lesson, leadsUpTo: l.LeadsUpTo, room: func() record.Fingerprint { return record.Hash(l.Room) },
		}
		for bit := range 16 {
			if l.Tiles>>bit&1 == 1 {
				e.ideas = append(e.ideas, c.idea(tileIdea, fmt.Sprint("tile", bit)))
			}
			if l.Motifs>>bit&1 == 1 {
				e.ideas = append(e.ideas, c.idea(motifIdea, fmt.Sprint("motif", bit)))
			}
		}
		e.countIdeas()
		entries = append(entries, e)
	}
	return entries
}

// gameOf fills some empty worlds, whose themes are named "tile0", "motif0" and so on.
func gameOf(levels []Level, count int, worlds []record.World) (game []Level) {
	levels = slices.Clone(levels)
	for i := range levels {
		levels[i].ID = cmp.Or(levels[i].ID, fmt.Sprint(i))
	}
	c := catalogOf(collection.New())
	p := &planner{worlds: worlds, pool: entriesOf(c, levels), copies: &copies{collection: c.Collection}}
	share(worlds, count, true)
	for w := range worlds {
		p.themes = append(p.themes, c.ideas[worlds[w].Theme])
		p.places = append(p.places, slices.Repeat([]place{{world: w}}, worlds[w].Open)...)
	}
	p.fill()
	for _, at := range p.places {
		if at.level != nil {
			l := levels[slices.IndexFunc(levels, func(l Level) bool { return l.ID == at.level.ID })]
			l.World = at.world + 1
			game = append(game, l)
		}
	}
	return game
}

func packOf(levels []Level, count, worlds int) []Level {
	return gameOf(levels, count, make([]record.World, worlds))
}

// faultsOf reads a pack as a player meets it.
func faultsOf(pack []Level) (faults []string) {
	fault := func(i int, what string) { faults = append(faults, fmt.Sprintf("level %d %s: %+v", i+1, what, pack[i])) }
	if pack[0].Crates != 1 || pack[0].Par > 5 {
		fault(0, "is no opening")
	}
	i := slices.IndexFunc(pack, func(l Level) bool { return l.Crates > 1 })
	if pack[i].Crates != 2 || pack[i].Par > 12 {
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
		if i > 0 && l.World > pack[i-1].World && l.Difficulty >= pack[i-1].Difficulty {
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
			if faults := faultsOf(pack); len(pack) != count || faults != nil {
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
		levels = append(levels, Level{Room: fmt.Sprint(i), Par: 30 + i, Difficulty: 300 + i,
			Crates: 3, Motifs: 3 << (i / 2 % 2)})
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
			levels[i] = Level{ID: fmt.Sprint(i), LeadsUpTo: fmt.Sprint(random.IntN(16)),
				Room: fmt.Sprint(random.IntN(6)), Par: random.IntN(40),
				Difficulty: random.IntN(3) * 100, Crates: 1 + random.IntN(3),
				Motifs: uint16(random.IntN(4)), Tiles: uint16(random.IntN(4))}
		}
		count, worlds := random.IntN(14), make([]record.World, 1+random.IntN(13))
		isThemed := random.IntN(2) == 0
		for i := range worlds {
			worlds[i].Calendar = random.IntN(8) == 0
		}
		if isThemed {
			worlds[random.IntN(len(worlds))].Theme = "tile0"
		}
		placed := map[string]bool{}
		game := gameOf(levels, count, worlds)
		for _, l := range game {
			placed[l.ID] = true
		}
		if len(placed) != len(game) || len(game) > count || !isThemed && len(game) != min(count, len(levels)) {
			t.Fatalf("asked for %d of %d, got %v", count, len(levels), game)
		}
	}
}

func TestAThemeOpensWithItsLessonAndIsKeptFromEarlierWorlds(t *testing.T) {
	for seed := range uint64(30) {
		game := gameOf(ramp(rand.New(rand.NewPCG(seed, 14))), 40, []record.World{{}, {Theme: "tile1"}, {}, {}})
		if len(game) != 40 || !game[10].Lesson {
			t.Fatalf("seed %d: %d levels, and the eleventh is %+v", seed, len(game), game[10])
		}
		for i, l := range game[:20] {
			if hasTheme := l.Tiles&2 != 0; hasTheme != (i >= 10) {
				t.Errorf("seed %d: level %d is %+v", seed, i+1, l)
			}
		}
		if game[39].Difficulty < 350 {
			t.Errorf("seed %d: the game ends on %+v", seed, game[39])
		}
	}
}

func TestEveryWeekOfACalendarRunsFromEasyToHard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{364, 400, 2000} {
		levels := make([]Level, size)
		for i := range levels {
			levels[i] = Level{Room: fmt.Sprint(i), Difficulty: 100 + 400*i/size, Par: 10 + 90*i/size + random.IntN(20)}
		}
		year := gameOf(levels, 364, slices.Repeat([]record.World{{Calendar: true}}, 52))
		if len(year) != 364 {
			t.Fatalf("%d levels make a year of %d", size, len(year))
		}
		for days := range slices.Chunk(year, 7) {
			rises := slices.IsSortedFunc(days, func(a, b Level) int { return a.Difficulty - b.Difficulty })
			if !rises || days[0].Difficulty > 200 || days[6].Difficulty < 400 || days[0].World != days[6].World {
				t.Errorf("of %d levels, a week is %+v", size, days)
			}
		}
	}
}

func TestStylesAlternate(t *testing.T) {
	random, repeats := rand.New(rand.NewPCG(5, 6)), 0
	levels := make([]Level, 200)
	for i := range levels {
		style := []string{"knot", "knot", "journey", "pattern"}[random.IntN(4)]
		levels[i] = Level{Room: fmt.Sprint(i), Difficulty: 100 + 2*i, Par: 20 + i/2,
			Style: style, Promise: random.IntN(60)}
	}
	pack := packOf(levels, 40, 4)
	for i := range pack[1:] {
		if pack[i].Style == pack[i+1].Style {
			repeats++
		}
	}
	if repeats > 4 { // by chance there would be 15
		t.Errorf("%d levels have the style of the one before", repeats)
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

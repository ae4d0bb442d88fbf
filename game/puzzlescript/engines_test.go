package puzzlescript

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/madeup"
	"cratemill/game/puzzlescript/internal/plain"
	"cratemill/game/puzzlescript/internal/program"
)

func compiles(source string) bool {
	_, err := Compile(source)
	return err == nil
}

func mustCompile(t testing.TB, source string) *Game {
	t.Helper()
	g, err := Compile(source)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, source)
	}
	return g
}

func mustLoad(t testing.TB, g *Game, rows ...string) *drawn {
	t.Helper()
	p, err := g.Load(game.Drawing{Rows: rows})
	if err != nil {
		t.Fatal(err)
	}
	return p.(*drawn)
}

func readFile(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// visit is one position, as the plain engine, the tuned one and a reduced puzzle have it.
type visit struct {
	keys          string
	plain         program.Position
	full, reduced game.State
}

// compareEngines plays at random, and jumps about as a search does. Half way, it reduces the puzzle anew.
func compareEngines(t *testing.T, p *drawn, random *rand.Rand, turns int) {
	t.Helper()
	const mostWork = 3000 // or the plain engine would take too long
	check := func(keys string, got game.Turn, want program.Position, outcome program.Outcome) bool {
		if got.Won != (outcome == program.Won) || got.Endless != (outcome == program.Endless) ||
			!got.Endless && !slices.Equal(p.engine().Position(got.To).Board.Objects, want.Board.Objects) {
			t.Fatalf("after %q on %q: got %+v and %v, want the outcome %d and %v, in:\n%s",
				keys, p.rows, got, p.Frame(got.To), outcome, want.Board.Objects, p.game.source)
		}
		return outcome == program.Settled
	}
	if p.engine().Work() > mostWork {
		return
	}
	position, outcome := plain.Begin(p.program, p.level)
	if !check("", p.Begin(), position, outcome) {
		return
	}
	visits := []visit{{plain: position, full: p.Begin().To}}
	var reduced game.Puzzle
	for turn := range turns {
		if turn%(turns/2) == 0 {
			visits = visits[len(visits)-1:]
			reduced = p.Reduced(visits[0].full)
			visits[0].reduced = reduced.Begin().To
		}
		from := visits[max(0, len(visits)-1-random.IntN(6)/4*random.IntN(4))]
		key := p.Keys()[random.IntN(len(p.Keys()))]
		full, lean := p.Step(nil, from.full, key), reduced.Step(nil, from.reduced, key)
		if p.engine().Work() > mostWork {
			return
		}
		next := visit{keys: from.keys + string(key), full: full.To, reduced: lean.To}
		if lean.Won != full.Won || lean.Endless != full.Endless {
			t.Fatalf("after %q on %q: reduced gives %+v, and full %+v, in:\n%s",
				next.keys, p.rows, lean, full, p.game.source)
		}
		next.plain, outcome = plain.Step(p.program, from.plain, moves[key])
		if !check(next.keys, full, next.plain, outcome) {
			continue
		}
		same := slices.Equal(from.plain.Board.Objects, next.plain.Board.Objects) &&
			slices.Equal(from.plain.Saved.Objects, next.plain.Saved.Objects)
		if same && !bytes.Equal(from.full, next.full) {
			t.Fatalf("after %q on %q: one position has two packings, in:\n%s", next.keys, p.rows, p.game.source)
		}
		visits = append(visits, next)
	}
}

func TestTheEnginesAgreeOnMadeUpGames(t *testing.T) {
	games := uint64(150)
	if os.Getenv("CRATEMILL_SLOW") != "" {
		games = 1000
	}
	for seed := range games {
		g := mustCompile(t, madeup.Game(seed, compiles))
		for _, l := range g.Levels() {
			compareEngines(t, mustLoad(t, g, l.Rows...), rand.New(rand.NewPCG(seed, 1)), 16)
		}
	}
}

func TestTheEnginesAgreeOnOurGames(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		g := mustCompile(t, readFile(t, path))
		for _, l := range g.Levels() {
			compareEngines(t, mustLoad(t, g, l.Rows...), rand.New(rand.NewPCG(1, 1)), 100)
		}
	}
}

package generator_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/generator"
	"cratemill/internal/fixture"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/solver"
)

// ownGame compiles one of our own games, with some pairs of changes to its source.
func ownGame(name string, changes ...string) *puzzlescript.Game {
	source := fixture.TextOf(filepath.Join("..", "game", "puzzlescript", "testdata", name+".txt"))
	return fixture.Must(puzzlescript.Compile(strings.NewReplacer(changes...).Replace(source)))
}

// makeOwn fills the first slots of a run, and checks what holds for every level against the textbook's search.
func makeOwn(t *testing.T, s generator.Settings, count int) (made []generator.Outcome) {
	t.Helper()
	g, err := generator.New(t.Context(), s)
	fixture.Check(t, err)
	for slot := range count {
		o := fixture.Must(g.Slot(t.Context(), 1, slot))
		if o.Puzzle == nil {
			t.Fatalf("slot %d gave up: %v", slot, o.Dropped)
		}
		p := fixture.Must(s.Game.Load(o.Puzzle.Drawing()))
		parOf := func(p game.Puzzle) int { return fixture.Must(solver.Textbook(t.Context(), p, solver.Options{})).Par }
		if par := parOf(p); par == 0 || par != o.Analysis.Par {
			t.Errorf("the par is %d, not %d:\n%s", par, o.Analysis.Par, textOf(o))
		}
		for _, piece := range p.(game.Separable).Pieces() {
			if parOf(p.(game.Separable).WithoutPiece(piece)) == o.Analysis.Par {
				t.Errorf("%v is idle:\n%s", piece, textOf(o))
			}
		}
		made = append(made, o)
	}
	return made
}

func textOf(o generator.Outcome) string { return strings.Join(o.Puzzle.Drawing().Rows, "\n") }

func symbolsIn(o generator.Outcome, symbols string) (count int) {
	for _, symbol := range symbols {
		count += strings.Count(textOf(o), string(symbol))
	}
	return count
}

func TestOneSmallExampleIsEnough(t *testing.T) {
	t.Parallel()
	teleport := ownGame("teleport")
	for _, o := range makeOwn(t, generator.Settings{Game: teleport, Examples: generator.ExamplesOf(teleport)[:1]}, 2) {
		rows := o.Puzzle.Drawing().Rows
		border := rows[0] + rows[len(rows)-1]
		for _, row := range rows {
			border += row[:1] + row[len(row)-1:]
		}
		if strings.Trim(border, "#") != "" || symbolsIn(o, "P") != 1 || symbolsIn(o, "T") != 2 ||
			symbolsIn(o, "*") != symbolsIn(o, "O") {
			t.Errorf("unlike the example:\n%s", textOf(o))
		}
		if !o.Analysis.Has("pad") || *o.Analysis.Lines < 4 {
			t.Errorf("it needs %v, in %d lines:\n%s", o.Analysis.Motifs, *o.Analysis.Lines, textOf(o))
		}
	}
}

func TestOwnRulesKeepToTheSettings(t *testing.T) {
	t.Parallel()
	s := generator.Settings{
		Game: ownGame("keys"), Width: 7, Height: 6, MinPar: 12, MaxPar: 15, Motifs: []motif.Motif{"Crate"},
	}
	o := makeOwn(t, s, 1)[0]
	rows, par := o.Puzzle.Drawing().Rows, o.Analysis.Par
	fits := len(rows[0]) <= 7 && len(rows) <= 6 && par >= 12 && par <= 15
	if !fits || !o.Analysis.Has("crate") || !o.Analysis.Has("held") {
		t.Errorf("par %d, needing %v:\n%s", par, o.Analysis.Motifs, textOf(o))
	}
}

func TestARampHasEachRuleAloneFirst(t *testing.T) {
	t.Parallel()
	const push = "[ > Player | Crate ] -> [ > Player | > Crate ]"
	const pull = "[ < Player | Crate ] -> [ < Player | < Crate ]"
	s := generator.Settings{
		Game:     ownGame("teleport", push, push+"\n"+pull),
		Examples: [][]string{{"##########", "#P.T#....#", "#...#T.O*#", "##########"}},
		Ramp:     8,
	}
	var alone []string
	for _, o := range makeOwn(t, s, 2) {
		if o.Lesson && o.Analysis.Has("pad") != o.Analysis.Has("< crate") {
			alone = append(alone, fmt.Sprint(o.Analysis.Has("pad")))
		}
	}
	if !slices.Equal(alone, []string{"false", "true"}) {
		t.Errorf("the lessons with one idea need the pads: %v", alone)
	}
}

func TestOwnRulesFillASketch(t *testing.T) {
	t.Parallel()
	sketch := []string{"#########", "#?..#???#", "#?..#??O#", "#???#???#", "?????????"}
	o := makeOwn(t, generator.Settings{Game: ownGame("teleport"), Sketch: &generator.Original{Rows: sketch}}, 1)[0]
	for i, drawn := range []byte(strings.Join(sketch, "\n")) {
		if got := textOf(o)[i]; drawn != '?' && got != drawn && (drawn != '.' || got == '#') {
			t.Fatalf("the sketch wasn't kept:\n%s", textOf(o))
		}
	}
}

func TestVariationsOfAnOwnLevel(t *testing.T) {
	t.Parallel()
	twins := ownGame("twins")
	p := fixture.Must(twins.Load(game.Drawing{Rows: twins.Levels()[1].Rows}))
	made := fixture.Must(generator.Variations(t.Context(), p, solver.Options{}, 1, 2))
	if len(made) != 2 || textOf(made[0]) == textOf(made[1]) {
		t.Fatalf("got %d variations, or the same twice", len(made))
	}
	for _, o := range made {
		for _, twin := range []int{strings.Index(textOf(o), "P"), strings.LastIndex(textOf(o), "P")} {
			rows := strings.Split(textOf(o)[:twin]+"."+textOf(o)[twin+1:], "\n")
			alone := fixture.Must(twins.Load(game.Drawing{Rows: rows}))
			if fixture.Must(solver.Solve(t.Context(), alone, solver.Options{})).Par == o.Analysis.Par {
				t.Errorf("a twin is idle:\n%s", textOf(o))
			}
		}
		if o.Analysis.Status != solver.Solved || symbolsIn(o, "P") != 2 || o.Puzzle.Fingerprint() == p.Fingerprint() {
			t.Errorf("no variation:\n%s", textOf(o))
		}
	}
}

func TestSokobanUnderOtherNamesGetsItsTiers(t *testing.T) {
	t.Parallel()
	s := generator.Settings{Game: ownGame("twins"), Examples: [][]string{{"#####", "#P*O#", "#####"}}}
	s.Difficulty, s.Crates = tier.Easy, 2
	for _, o := range makeOwn(t, s, 3) {
		if o.Analysis.Tier != tier.Easy || symbolsIn(o, "*@") != 2 || o.Puzzle.Game() != s.Game {
			t.Errorf("it is %s:\n%s", o.Analysis.Tier, textOf(o))
		}
	}
}

func TestSokobanUnderOtherNamesIsSketchedAndVaried(t *testing.T) {
	t.Parallel()
	sketch := &generator.Original{Rows: []string{"???????", "?P.???#", "??*??O?", "???????", "???????"}}
	s := generator.Settings{Game: ownGame("twins"), Examples: [][]string{{"#####", "#P*O#", "#####"}}, Sketch: sketch}
	filled := makeOwn(t, s, 1)[0]
	if rows := filled.Puzzle.Drawing().Rows; rows[1][1] != 'P' || rows[2][2] != '*' || rows[2][5] != 'O' {
		t.Errorf("the sketch wasn't kept:\n%s", textOf(filled))
	}
	s.Sketch, s.Vary = nil, &generator.Original{Rows: filled.Puzzle.Drawing().Rows}
	if varied := makeOwn(t, s, 1)[0]; symbolsIn(varied, "*@") != symbolsIn(filled, "*@") {
		t.Errorf("no variation of\n%s\nis\n%s", textOf(filled), textOf(varied))
	}
}

func TestWhatOwnRulesRefuse(t *testing.T) {
	t.Parallel()
	keys := ownGame("keys")
	for want, s := range map[string]generator.Settings{
		"only for Sokoban":       {Game: keys, Crates: 2},
		"line 92: [ > Player":    {Game: keys, Motifs: []motif.Motif{"dragon"}},
		"no level with a player": {Game: keys, Examples: [][]string{{"#E#"}}},
		"no symbol of the game":  {Game: keys, Sketch: &generator.Original{Rows: []string{"?$?"}}},
		"no solution": {
			Game: keys, Sketch: &generator.Original{Rows: []string{"#######", "#P#KLE#", "#######"}},
		},
	} {
		_, err := generator.New(t.Context(), s)
		fixture.WantError(t, err, want)
		if failure, ok := errors.AsType[*generator.Error](err); ok && len(failure.Remedies) == 0 {
			t.Errorf("%v: no remedy", err)
		}
	}
}

// The engine's count of its work steers the climb, so a change to that changes the levels too.
func TestVersionStandsForTheseLevelsOfOwnRules(t *testing.T) {
	t.Parallel()
	const want = "7c6ce85a6d4c"
	text := textOf(makeOwn(t, generator.Settings{Game: ownGame("teleport"), MaxPar: 12}, 1)[0])
	if got := fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))); got != want {
		t.Errorf("got %q, want %q: if the levels are meant to change, raise Version", got, want)
	}
}

// BenchmarkOwnRules makes a level an iteration for each game, and reports how many slots gave one, and its mean par and
// lines. Run it with -cpu 1.
func BenchmarkOwnRules(b *testing.B) {
	paths := fixture.Must(filepath.Glob(filepath.Join("..", "game", "puzzlescript", "testdata", "*.txt")))
	if corpus := os.Getenv("CRATEMILL_CORPUS"); corpus != "" {
		examples := filepath.Join(corpus, "puzzlescript", "examples", "*.txt")
		paths = append(paths, fixture.Must(filepath.Glob(examples))...)
	}
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(b *testing.B) {
			script := fixture.Must(puzzlescript.Compile(fixture.TextOf(path)))
			g, err := generator.New(b.Context(), generator.Settings{Game: script})
			if err != nil {
				b.Skip(err)
			}
			var slots, levels, pars, lines float64
			for ; b.Loop(); slots++ {
				if o := fixture.Must(g.Slot(b.Context(), 1, int(slots))); o.Puzzle != nil {
					levels++
					pars += float64(o.Analysis.Par)
					lines += float64(*o.Analysis.Lines)
				}
			}
			b.ReportMetric(levels/slots, "levels/op")
			b.ReportMetric(pars/max(levels, 1), "par")
			b.ReportMetric(lines/max(levels, 1), "lines")
		})
	}
}

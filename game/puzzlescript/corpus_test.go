package puzzlescript

import (
	"compress/gzip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cratemill/game"

	json "github.com/go-json-experiment/json/v1"
)

func corpus(t testing.TB) string {
	t.Helper()
	if os.Getenv("CRATEMILL_CORPUS") == "" {
		t.Skip("CRATEMILL_CORPUS is not set")
	}
	return filepath.Join(os.Getenv("CRATEMILL_CORPUS"), "puzzlescript")
}

func TestRecordedPlaysReachTheirBoards(t *testing.T) {
	unpacked, err := gzip.NewReader(strings.NewReader(readFile(t, corpus(t), "recordings.jsonl.gz")))
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(unpacked); decoder.More(); {
		var want struct {
			Name, Source, Moves string
			Level               int
			Won                 bool
			Cells               [][]string
		}
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		g, err := Compile(want.Source)
		if err != nil {
			t.Errorf("%s: %v", want.Name, err)
			continue
		}
		p := mustLoad(t, g, g.Levels()[want.Level-1].Rows...)
		play, err := game.Replay(p, want.Moves)
		var cells [][]string
		for _, row := range p.Frame(play.End()) {
			var names []string
			for _, cell := range row {
				names = append(names, strings.Join(slices.Sorted(slices.Values(cell)), " "))
			}
			cells = append(cells, names)
		}
		if err != nil || play.Won != want.Won || !reflect.DeepEqual(cells, want.Cells) {
			t.Errorf("%s: won is %t, with the error %v and the cells %q", want.Name, play.Won, err, cells)
		}
	}
}

// par returns the par of a puzzle by a plain search, or "unsolvable".
func par(p game.Puzzle) string {
	start := p.Begin()
	if start.Won {
		return "0"
	}
	p = p.(game.Reducible).Reduced(start.To)
	layer := []game.State{p.Begin().To}
	seen := map[string]bool{string(layer[0]): true}
	var scratch game.State
	for depth := 1; len(layer) > 0; depth++ {
		var next []game.State
		for _, from := range layer {
			for _, key := range p.Keys() {
				turn := p.Step(scratch, from, key)
				scratch = turn.To
				if turn.Won {
					return strconv.Itoa(depth)
				}
				if !turn.Endless && !seen[string(turn.To)] {
					seen[string(turn.To)] = true
					next = append(next, slices.Clone(turn.To))
				}
			}
		}
		layer = next
	}
	return "unsolvable"
}

func TestKnownPars(t *testing.T) {
	folder := corpus(t)
	for _, line := range strings.Split(strings.TrimSpace(readFile(t, folder, "pars.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		g := mustCompile(t, readFile(t, folder, fields[0]))
		number, _ := strconv.Atoi(fields[1])
		if got := par(mustLoad(t, g, g.Levels()[number-1].Rows...)); got != fields[2] {
			t.Errorf("%s, level %d: got %s, want %s", fields[0], number, got, fields[2])
		}
	}
}

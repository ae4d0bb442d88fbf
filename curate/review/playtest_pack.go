package review

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
)

// packReport is about the levels that have playtests, in the order in which they were played.
type packReport struct {
	Testers []string     `json:"testers"`
	Levels  []packedStep `json:"levels"`
}

type packedStep struct {
	ID         string           `json:"id"`
	Title      string           `json:"title,omitempty"`
	Place      int              `json:"place"`
	Par        *int             `json:"par"`
	Difficulty *float64         `json:"difficulty"`
	Figures    playtest.Figures `json:"figures"`
	Spike      bool             `json:"spike"`
	// GaveUp names the testers who left the level unsolved, and Quit those of them who played no later one.
	GaveUp []string `json:"gaveUp"`
	Quit   []string `json:"quit"`
}

func (s *server) packReport(*http.Request) (any, error) {
	return read(s.file, func(now snapshot) (packReport, error) { return reportOnPack(now.Collection), nil })
}

func reportOnPack(c *collection.Collection) packReport {
	names := namesIn(c)
	levels, places := playedInOrder(c)
	steps, ramp := make([]packedStep, len(levels)), make([]playtest.Step, len(levels))
	wentOn := map[string]bool{}
	for i, l := range slices.Backward(levels) {
		figures := playtest.FiguresOf(c, l)
		step := packedStep{
			ID: l.ID, Title: l.Title, Place: places[l], Par: l.Par, Difficulty: l.Measures.Difficulty, Figures: figures,
		}
		for _, play := range playsOf(c, l, names) {
			if play.Tried && !play.Solved && !play.IsEarlier {
				step.GaveUp = append(step.GaveUp, play.Name)
				if !wentOn[play.Name] && i < len(levels)-1 {
					step.Quit = append(step.Quit, play.Name)
				}
			}
			wentOn[play.Name] = wentOn[play.Name] || play.Tried
		}
		steps[i] = step
		ramp[i] = playtest.Step{Testers: figures.Testers, Solved: figures.Solved, Seconds: figures.Seconds}
	}
	for i, spike := range playtest.Spikes(ramp) {
		steps[i].Spike = spike
	}
	return packReport{slices.Sorted(maps.Values(names)), steps}
}

// playedInOrder goes by each level's place in the page on which it was last played. If two levels had the same place,
// they were of different packs, and it goes by the file.
func playedInOrder(c *collection.Collection) (levels []*record.Level, places map[*record.Level]int) {
	places, taken := map[*record.Level]int{}, map[int]bool{0: true}
	for _, l := range c.Levels {
		if len(l.Playtests) > 0 {
			latest := slices.MaxFunc(l.Playtests, func(a, b record.Playtest) int { return a.At.Compare(b.At) })
			levels = append(levels, l)
			places[l], taken[latest.Place] = latest.Place, true
		}
	}
	if len(taken) != len(levels)+1 {
		for i, l := range levels {
			places[l] = i + 1
		}
	}
	slices.SortFunc(levels, func(a, b *record.Level) int { return cmp.Compare(places[a], places[b]) })
	return levels, places
}

// namesIn gives each tester the name that they last chose, with a number if another has chosen it too.
func namesIn(c *collection.Collection) map[string]string {
	latest := map[string]record.Playtest{}
	for _, l := range c.Levels {
		for _, entry := range l.Playtests {
			if known, ok := latest[entry.Tester]; !ok || entry.At.After(known.At) {
				latest[entry.Tester] = entry
			}
		}
	}
	names, taken := map[string]string{}, map[string]bool{}
	for _, tester := range slices.Sorted(maps.Keys(latest)) {
		name := latest[tester].Name
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", latest[tester].Name, n)
		}
		names[tester], taken[name] = name, true
	}
	return names
}

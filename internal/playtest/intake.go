package playtest

import (
	"fmt"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// Intake says what became of one tester's results.
type Intake struct {
	Name string `json:"name"`
	// Played counts the levels that were found in the collection. Of those, the tester Solved some, the results
	// Changed some, and some were played on an Earlier board or under other rules.
	Played  int `json:"played"`
	Solved  int `json:"solved"`
	Changed int `json:"changed"`
	Earlier int `json:"earlier"`
	// Unknown has the ids of the levels that the collection lacks. Their results are left out.
	Unknown []string `json:"unknown,omitempty"`
	// Alarms describe the wins that are shorter than the collection says is possible.
	Alarms []string `json:"alarms,omitempty"`
}

// Add replays and records the results in a text, which an exported page made. It changes no verdict, and if
// it returns an error it has changed nothing. A later result from a tester updates an earlier one.
func Add(c *collection.Collection, text []byte) ([]Intake, error) {
	results, err := Read(text)
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		if !slices.ContainsFunc(result.Levels, func(p Played) bool { return levelPlayed(c, p) != nil }) {
			return nil, fmt.Errorf("the collection has none of the levels that %q played, such as %.40q",
				result.Name, result.Levels[0].ID)
		}
	}
	intakes := make([]Intake, len(results))
	for i, result := range results {
		intakes[i].Name = result.Name
		for _, played := range result.Levels {
			addPlay(c, result, played, &intakes[i])
		}
	}
	return intakes, nil
}

// levelPlayed goes by the board where the id is unknown, as it is once a pack has been imported from plain text.
func levelPlayed(c *collection.Collection, played Played) *record.Level {
	if l, err := c.Find(played.ID); err == nil {
		return l
	}
	return c.Holder(played.Board)
}

func addPlay(c *collection.Collection, result Result, played Played, intake *Intake) {
	l := levelPlayed(c, played)
	if l == nil {
		intake.Unknown = append(intake.Unknown, played.ID)
		return
	}
	intake.Played++
	entry := record.Playtest{Name: result.Name, Tester: result.Tester, Play: played.Play}
	if merged, changed := Merge(l.Playtests, []record.Playtest{entry}); changed {
		l.Playtests = merged
		intake.Changed++
	}
	summary := Summarize(played.Play)
	if summary.Solved {
		intake.Solved++
	}
	puzzle, _ := c.Load(l) // nobody has played an invalid level
	if !IsOf(played.Play, puzzle, c.Rules) {
		intake.Earlier++
	} else if least, name := leastPossible(l); summary.Solved && summary.Moves < least {
		intake.Alarms = append(intake.Alarms,
			fmt.Sprintf("level %s was won in %d, but its %s is %d %s", l.ID, summary.Moves, name, least,
				c.Rules.Metric))
	}
}

// leastPossible returns the length that, by the file, no win can be under, and what that figure is called.
func leastPossible(l *record.Level) (length int, name string) {
	if l.Par != nil {
		return *l.Par, "par"
	}
	return l.AtLeast, "lower bound"
}

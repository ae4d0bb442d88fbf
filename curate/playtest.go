package curate

import (
	"fmt"
	"slices"

	"cratemill/internal/playtest"
)

// IsPlaytest reports whether a text holds the results of a playtest, sound or not. A chat's line breaks and quotes
// don't hide them.
func IsPlaytest(text []byte) bool { return playtest.Recognize(text) }

// PlaytestIntake says what became of one tester's results.
type PlaytestIntake struct {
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

// AddPlaytests replays and records the results in a text, which an exported page made. It changes no verdict, and if
// it returns an error it has changed nothing. A later result from a tester updates an earlier one.
func (c *Collection) AddPlaytests(text []byte) ([]PlaytestIntake, error) {
	results, err := playtest.Read(text)
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		if !slices.ContainsFunc(result.Levels, func(p playtest.Played) bool { return c.levelPlayed(p) != nil }) {
			return nil, fmt.Errorf("the collection has none of the levels that %q played, such as %.40q", result.Name, result.Levels[0].ID)
		}
	}
	intakes := make([]PlaytestIntake, len(results))
	for i, result := range results {
		intakes[i].Name = result.Name
		for _, played := range result.Levels {
			c.addPlay(result, played, &intakes[i])
		}
	}
	return intakes, nil
}

// levelPlayed goes by the board where the id is unknown, as it is once a pack has been imported from plain text.
func (c *Collection) levelPlayed(played playtest.Played) *Level {
	if l, err := c.Find(played.ID); err == nil {
		return l
	}
	return c.Holder(played.Board)
}

func (c *Collection) addPlay(result playtest.Result, played playtest.Played, intake *PlaytestIntake) {
	l := c.levelPlayed(played)
	if l == nil {
		intake.Unknown = append(intake.Unknown, played.ID)
		return
	}
	intake.Played++
	entry := Playtest{Name: result.Name, Tester: result.Tester, Play: played.Play}
	if merged, changed := playtest.Merge(l.Playtests, []Playtest{entry}); changed {
		l.Playtests = merged
		intake.Changed++
	}
	summary := played.Summary()
	if summary.Solved {
		intake.Solved++
	}
	if board, _ := l.Board(); !played.IsOf(board, c.Rules) {
		intake.Earlier++
	} else if least, name := l.leastPossible(); summary.Solved && summary.Moves < least {
		intake.Alarms = append(intake.Alarms,
			fmt.Sprintf("level %s was won in %d, but its %s is %d %s", l.ID, summary.Moves, name, least, c.Rules.Metric))
	}
}

// leastPossible returns the length that, by the file, no win can be under, and what that figure is called.
func (l *Level) leastPossible() (length int, name string) {
	if l.Par != nil {
		return *l.Par, "par"
	}
	return l.AtLeast, "lower bound"
}

// mergePlaytests joins what two collections know of one level.
func mergePlaytests(ours, theirs []Playtest) []Playtest {
	merged, _ := playtest.Merge(ours, theirs)
	return merged
}

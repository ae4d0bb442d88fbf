package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
)

// playtestLine is one line of "import --json" for the results of a playtest.
type playtestLine struct {
	File    string `json:"file"`
	Outcome string `json:"outcome"`
	playtest.Intake
}

// importPlaytests records the results in one file's text, and says what came of each tester's.
func importPlaytests(cmd *cobra.Command, levelsPath, name string, text []byte, asJSON bool) error {
	if err := checkExists(levelsPath); err != nil {
		return err
	}
	var intakes []playtest.Intake
	err := fileAt(cmd, levelsPath).Update(cmd.Context(), func(c *collection.Collection) (err error) {
		intakes, err = playtest.Add(c, text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	alarms, unknown := 0, 0
	for _, in := range intakes {
		alarms, unknown = alarms+len(in.Alarms), unknown+len(in.Unknown)
		if asJSON {
			err = printJSON(cmd.OutOrStdout(), playtestLine{name, "playtest", in})
		} else {
			_, err = fmt.Fprint(cmd.OutOrStdout(), describeIntake(name, levelsPath, in))
		}
		if err != nil {
			return err
		}
	}
	switch {
	case alarms > 0:
		return fellShort("%s shorter than the file says is possible; run 'cratemill recompute%s'",
			counted(alarms, "win"), levelsArgument(levelsPath))
	case unknown > 0:
		return fellShort("the results for %s were left out", counted(unknown, "unknown level"))
	}
	return nil
}

func describeIntake(file, levelsPath string, in playtest.Intake) string {
	news := "Nothing is new."
	if in.Changed > 0 {
		news = fmt.Sprintf("Recorded %s in %s.", counted(in.Changed, "level"), levelsPath)
	}
	lines := []string{fmt.Sprintf("%s solved %d of %s played. %s",
		in.Name, in.Solved, counted(in.Played, "level"), news)}
	if in.Earlier > 0 {
		lines = append(lines, fmt.Sprintf("%s played %s on an earlier board or under other rules.",
			in.Name, counted(in.Earlier, "level")))
	}
	for _, id := range in.Unknown {
		lines = append(lines, fmt.Sprintf("%s has no level %.40q.", levelsPath, id))
	}
	for _, alarm := range in.Alarms {
		lines = append(lines, "ALARM: "+alarm+".")
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(plain(file+": "+line) + "\n")
	}
	return text.String()
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/internal/run"

	"github.com/spf13/cobra"
)

// printSummary closes a run, however it ended. The summary is the result, unless the levels themselves are.
func (c *generateCommand) printSummary(cmd *cobra.Command, s run.Summary, ending error) error {
	w := cmd.OutOrStdout()
	if c.stream {
		w = cmd.ErrOrStderr()
	}
	if c.asJSON {
		return printJSON(w, summaryJSON(s))
	}
	if s.Wanted == 0 {
		_, err := fmt.Fprintf(w, "The run with seed %d is complete; there is nothing to do.\n", s.Seed)
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Tried %s and kept %d, with seed %d (%s).\n",
		counted(s.Tried(), "candidate"), s.Kept, s.Seed, settingsInWords(s))
	writeDropped(&text, s.Dropped)
	if s.Best.Level != nil {
		fmt.Fprintf(&text, "\nThe best is %s", s.Best.ID)
		if s.Best.Par != nil {
			text.WriteString(", par " + countedIn(s.Rules.Metric, *s.Best.Par))
		}
		if len(s.Best.Reasons) > 0 {
			text.WriteString(": " + strings.Join(s.Best.Reasons, "; "))
		}
		fmt.Fprintf(&text, "\n\n%s\n", indentedBoard(s.Best.Rows))
	}
	if next := c.nextStep(s, ending); next != "" {
		fmt.Fprintf(&text, "\nNext: %s\n", next)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func summaryJSON(s run.Summary) any {
	line := struct {
		record.Recipe
		Tried   int            `json:"tried"`
		Kept    int            `json:"kept"`
		Dropped map[string]int `json:"dropped"`
		Best    string         `json:"best,omitempty"`
	}{Recipe: s.Brief(), Tried: s.Tried(), Kept: s.Kept, Dropped: s.Dropped}
	if s.Best.Level != nil {
		line.Best = s.Best.ID
	}
	return line
}

func settingsInWords(r run.Summary) string {
	s := r.Settings
	var words []string
	add := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	add(s.Plain, "plain")
	add(s.Game != nil, "from "+counted(len(s.Examples), "example"))
	add(s.Ramp > 0 && s.Difficulty == "", "a ramp")
	add(s.Ramp > 0 && s.Difficulty != "", "a ramp up to "+string(s.Difficulty))
	add(s.Ramp == 0 && s.Difficulty != "", string(s.Difficulty))
	add(s.Style != "", string(s.Style))
	add(s.Sketch != nil, "the given sketch")
	add(s.Room != nil, "the given room")
	add(s.Width > 0, fmt.Sprintf("%dx%d", s.Width, s.Height))
	if s.LeadUp != nil {
		add(true, "leading up to "+s.LeadUp.ID)
	} else {
		add(s.Crates > 0, counted(s.Crates, "crate"))
	}
	if s.Vary != nil {
		add(true, "like "+s.Vary.ID)
	}
	add(s.Tiles != nil, "with "+namesOf(s.Tiles))
	add(s.Motifs != nil, "needing "+namesOf(s.Motifs))
	text := strings.Join(words, ", ")
	if !r.Rules.Classic() {
		text += "; " + r.Rules.String()
	}
	return plainLines(text)
}

func writeDropped(text *strings.Builder, dropped map[string]int) {
	reasons := slices.SortedFunc(maps.Keys(dropped), func(a, b string) int {
		return cmp.Or(cmp.Compare(dropped[b], dropped[a]), cmp.Compare(a, b))
	})
	for i, reason := range reasons {
		if i == 0 {
			text.WriteString("Dropped:\n")
		}
		fmt.Fprintf(text, "%8d  %s\n", dropped[reason], reason)
	}
}

func (c *generateCommand) nextStep(s run.Summary, ending error) string {
	levels := levelsArgument(c.path)
	switch {
	case c.stream:
		return ""
	case ending != nil && !errors.Is(ending, run.ErrGaveUp):
		return "cratemill generate --resume" + levels
	case s.Kept == 0:
		return ""
	case c.plan.Shard.Count > 0:
		return "cratemill import, with the files of all the shards"
	}
	return fmt.Sprintf("cratemill review%s, or cratemill curate list%[1]s", levels)
}

func indentedBoard(rows []string) string {
	return plainLines("    " + strings.Join(rows, "\n    "))
}

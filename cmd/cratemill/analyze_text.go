package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/motif"
	"cratemill/solver"
)

// verdict returns "easy, difficulty 21.5", or the status where that is the news.
func (l *analyzeLine) verdict() string {
	if l.Difficulty == nil {
		return string(l.Status)
	}
	verdict := fmt.Sprintf("%s, difficulty %.1f", l.Tier, *l.Difficulty)
	if l.Estimated {
		verdict += " (an estimate)"
	}
	if l.Status != solver.Solved {
		verdict = fmt.Sprintf("%s; %s", l.Status, verdict)
	}
	return verdict
}

// details lists the known measures under their JSON names, a line for each kind, and then the missing by reason.
func (l *analyzeLine) details() string {
	type measure struct {
		name  string
		value *int
	}
	var text strings.Builder
	for _, kind := range [][]measure{
		{
			{"moves", l.Moves}, {"pushes", l.Pushes}, {"events", l.Events}, {"lines", l.Lines},
			{"away_pushes", l.AwayPushes}, {"idle_crates", l.IdleCrates},
		},
		{{"changes", l.Changes}, {"weave", l.Weave}, {"forced_run", l.ForcedRun}, {"late_pct", l.LatePct}},
		{
			{"openings", l.Openings}, {"losing_openings", l.LosingOpenings},
			{"dead_pct", l.DeadPct}, {"reachable", l.Reachable},
		},
	} {
		var known []string
		for _, m := range kind {
			if m.value != nil {
				known = append(known, fmt.Sprintf("%s %d", m.name, *m.value))
			}
		}
		if len(known) > 0 {
			fmt.Fprintf(&text, "\n  %s", strings.Join(known, ", "))
		}
	}
	if l.Needs == nil && len(l.Motifs) > 0 {
		fmt.Fprintf(&text, "\n  needs: %s", motifsInWords(l.Motifs))
	}
	text.WriteString(l.rulesAndPieces())
	missing := map[string][]string{}
	for name, reason := range l.Missing {
		missing[reason] = append(missing[reason], name)
	}
	for _, reason := range slices.Sorted(maps.Keys(missing)) {
		slices.Sort(missing[reason])
		fmt.Fprintf(&text, "\n  %s: %s", plain(reason), strings.Join(missing[reason], ", "))
	}
	return text.String()
}

// rulesAndPieces lists what a level of a game with its own rules needs, and what it could do without.
func (l *analyzeLine) rulesAndPieces() string {
	var text strings.Builder
	if l.Needs != nil && len(l.Needs) == 0 {
		text.WriteString("\n  needs no rule")
	}
	for _, rule := range l.Needs {
		fmt.Fprintf(&text, "\n  needs %s, line %d: %s", plain(rule.Name), rule.Line, plain(rule.Text))
	}
	var idle []string
	for _, piece := range l.Idle {
		idle = append(idle, fmt.Sprintf("%s at %d,%d", plain(piece.Object), piece.X, piece.Y))
	}
	if l.Idle != nil {
		fmt.Fprintf(&text, "\n  idle: %s", cmp.Or(strings.Join(idle, "; "), "none"))
	}
	return text.String()
}

// motifsInWords returns "push away first, park a crate".
func motifsInWords(motifs []motif.Motif) string {
	labels := make([]string, len(motifs))
	for i, m := range motifs {
		labels[i], _ = motif.Describe(m)
	}
	return strings.Join(labels, ", ")
}

func motifsExplained() string {
	var text strings.Builder
	for _, m := range motif.All() {
		_, description := motif.Describe(m)
		fmt.Fprintf(&text, "\n  %-10s  %s", m, description)
	}
	return text.String()
}

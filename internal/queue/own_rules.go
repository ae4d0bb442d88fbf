package queue

import (
	"fmt"
	"strconv"
	"strings"

	"cratemill/solver"
)

// ownTraits judge a level of a game with its own rules. Their best points add up to 70, as Sokoban's do.
var ownTraits = []trait{rulesNeeded, eventful, walking, traps, idlePieces}

func rulesNeeded(m solver.Measures) (int, string) {
	switch {
	case m.Needs == nil:
		return 0, ""
	case len(m.Needs) == 0:
		return -12, "needs no rule"
	case len(m.Needs) == 1:
		return 3, fmt.Sprintf("needs the rule on line %d", m.Needs[0].Line)
	}
	var lines []string
	for _, rule := range m.Needs {
		lines = append(lines, strconv.Itoa(rule.Line))
	}
	return min(3*len(lines), 18), "needs the rules on lines " + strings.Join(lines, ", ")
}

func eventful(m solver.Measures) (int, string) {
	switch {
	case m.Lines == nil:
		return 0, ""
	case *m.Lines < 3:
		return -10, "little happens"
	case *m.Lines < 6:
		return 2 * *m.Lines, ""
	}
	return min(2**m.Lines, 32), fmt.Sprintf("%d turns do more than walk", *m.Events)
}

func walking(m solver.Measures) (int, string) {
	switch {
	case m.Moves == nil || *m.Events == 0:
		return 0, ""
	case *m.Moves <= 2**m.Events:
		return 6, "little walking"
	case *m.Moves >= 5**m.Events:
		return -8, "a lot of walking"
	}
	return 0, ""
}

func traps(m solver.Measures) (int, string) {
	switch {
	case m.DeadPct == nil:
		return 7, "" // a level too large to count is likely to have its traps
	case *m.DeadPct == 0:
		return -4, "hardly any move can lose it"
	case *m.DeadPct < 50:
		return *m.DeadPct / 7, ""
	}
	return *m.DeadPct / 7, fmt.Sprintf("%d%% of its positions are lost", *m.DeadPct)
}

func idlePieces(m solver.Measures) (int, string) {
	switch len(m.Idle) {
	case 0:
		return 0, ""
	case 1:
		return -5, "a piece is idle"
	}
	return -10, fmt.Sprintf("%d pieces are idle", len(m.Idle))
}

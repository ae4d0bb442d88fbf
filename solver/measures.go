package solver

import (
	"slices"

	"cratemill/internal/record"
	"cratemill/internal/tier"
)

// Measures describe how a level plays. A nil measure is unknown, and Missing says why.
type Measures = record.Measures

// The tiers, which are bands of difficulty.
const (
	Easy   = tier.Easy
	Medium = tier.Medium
	Hard   = tier.Hard
	Expert = tier.Expert
)

// explain gives a reason for the named measures, or for all if none is named, where they are unknown and have none yet.
func explain(m *Measures, reason string, names ...string) {
	for name, unknown := range map[string]bool{
		"moves": m.Moves == nil, "pushes": m.Pushes == nil, "lines": m.Lines == nil,
		"changes": m.Changes == nil, "weave": m.Weave == nil, "dead_pct": m.DeadPct == nil,
		"openings": m.Openings == nil, "losing_openings": m.LosingOpenings == nil,
		"away_pushes": m.AwayPushes == nil, "idle_crates": m.IdleCrates == nil,
		"forced_run": m.ForcedRun == nil, "late_pct": m.LatePct == nil, "difficulty": m.Difficulty == nil,
		"motifs": m.Motifs == nil,
	} {
		if unknown && m.Missing[name] == "" && (len(names) == 0 || slices.Contains(names, name)) {
			if m.Missing == nil {
				m.Missing = map[string]string{}
			}
			m.Missing[name] = reason
		}
	}
}

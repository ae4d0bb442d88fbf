package taste

import (
	"fmt"
	"math"
	"slices"

	"cratemill/internal/motif"
	"cratemill/internal/tile"
)

// unknown is the value of a trait whose measure is missing.
const unknown = math.MinInt

// trait is one number that can be said of a level.
type trait struct {
	name string
	of   func(*Sample) int
	// words describes a level whose value is at least the bound, or at most.
	words func(bound int, atMost bool) string
}

// Of two traits that fit the verdicts equally well, the earlier is taken, so what is plainest to see comes first.
var traits = slices.Concat(styleTraits(), []trait{
	either("figure", "goals in a figure", "scattered goals", func(s *Sample) bool { return s.look.Figure }),
	either("goals_joined", "goals all side by side", "goals that lie apart",
		func(s *Sample) bool { return s.goalsJoined }),
	either("crates_symmetric", "crates that start in a symmetric figure", "crates that start in no symmetric figure",
		func(s *Sample) bool { return s.cratesSymmetric }),
	either("symmetric", "a symmetric room", "a room that isn't symmetric",
		func(s *Sample) bool { return s.look.Symmetric }),
	either("clean_start", "no piece that starts on a goal", "a piece that starts on a goal",
		func(s *Sample) bool { return s.look.CleanStart }),
	either("player_on_goal", "the player starting on a goal", "the player starting off the goals",
		func(s *Sample) bool { return s.playerOnGoal }),
	counted("crates_on_goals", "crate starting on a goal", "crates starting on goals",
		func(s *Sample) int { return s.cratesOnGoals }),
	counted("islands", "island of wall", "islands of wall", func(s *Sample) int { return s.look.Islands }),
	counted("crates", "crate", "crates", func(s *Sample) int { return s.crates }),
	counted("floor", "cell of floor", "cells of floor", func(s *Sample) int { return s.look.Floor }),
	counted("width", "column", "columns", func(s *Sample) int { return s.look.Width }),
	counted("height", "row", "rows", func(s *Sample) int { return s.look.Height }),
	sized("area", "a width times height of %d", func(s *Sample) int { return s.look.Width * s.look.Height }),
	sized("longer_side", "a longer side of %d", func(s *Sample) int { return max(s.look.Width, s.look.Height) }),
	either("wide", "a board wider than it is tall", "a board no wider than it is tall",
		func(s *Sample) bool { return s.look.Width > s.look.Height }),
	either("tall", "a board taller than it is wide", "a board no taller than it is wide",
		func(s *Sample) bool { return s.look.Width < s.look.Height }),
	either("square", "a square board", "a board that isn't square",
		func(s *Sample) bool { return s.look.Width == s.look.Height }),
	counted("dead_ends", "dead end", "dead ends", func(s *Sample) int { return s.deadEnds }),
	counted("goals_by_walls", "goal beside a wall", "goals beside a wall",
		func(s *Sample) int { return s.goalsByWalls }),
	counted("goals_in_corners", "goal in a corner", "goals in corners",
		func(s *Sample) int { return s.goalsInCorners }),
	either("goals_in_line", "goals all in one line", "goals that aren't in one line",
		func(s *Sample) bool { return min(s.goalsAcross, s.goalsDown) == 1 }),
	either("crates_touch", "crates that start side by side", "crates that start apart",
		func(s *Sample) bool { return s.cratesTouch }),
	either("player_by_crate", "the player starting beside a crate", "the player starting away from the crates",
		func(s *Sample) bool { return s.playerByCrate }),
	counted("crates_by_walls", "crate starting beside a wall", "crates starting beside a wall",
		func(s *Sample) int { return s.cratesByWalls }),
	counted("colors", "colour", "colours", func(s *Sample) int { return s.colors }),
}, tileTraits(), motifTraits(), []trait{
	sized("moves", "a par in moves of %d", func(s *Sample) int { return known(s.measures.Moves) }),
	sized("pushes", "a par in pushes of %d", func(s *Sample) int { return known(s.measures.Pushes) }),
	{"difficulty_tenths", difficultyTenths, func(tenths int, atMost bool) string {
		return fmt.Sprintf("a difficulty of %d.%d%s", tenths/10, tenths%10, orBeyond(atMost))
	}},
	counted("changes", "change of crate", "changes of crate", func(s *Sample) int { return known(s.measures.Changes) }),
	sized("weave", "a weave of %d", func(s *Sample) int { return known(s.measures.Weave) }),
	counted("openings", "opening", "openings", func(s *Sample) int { return known(s.measures.Openings) }),
	counted("losing_openings", "opening that loses", "openings that lose",
		func(s *Sample) int { return known(s.measures.LosingOpenings) }),
	counted("motifs", "motif", "motifs", func(s *Sample) int { return ofMotifs(s, len(s.measures.Motifs)) }),
	counted("lines", "straight run of pushes", "straight runs of pushes",
		func(s *Sample) int { return known(s.measures.Lines) }),
	counted("away_pushes", "push away from the goals", "pushes away from the goals",
		func(s *Sample) int { return known(s.measures.AwayPushes) }),
	counted("idle_crates", "crate that never moves", "crates that never move",
		func(s *Sample) int { return known(s.measures.IdleCrates) }),
	sized("dead_pct", "a share of lost positions of %d%%", func(s *Sample) int { return known(s.measures.DeadPct) }),
	sized("forced_run", "a forced run of %d", func(s *Sample) int { return known(s.measures.ForcedRun) }),
	sized("late_pct", "a late_pct of %d", func(s *Sample) int { return known(s.measures.LatePct) }),
	sized("walking_pct", "a share of walking in the moves of %d%%", walkingPct),
	sized("haul", "a haul of %d", func(s *Sample) int { return s.haul / 10 }),
	sized("goal_spread", "a width plus height of the goals of %d",
		func(s *Sample) int { return s.goalsAcross + s.goalsDown }),
	sized("narrow_pct", "a share of narrow floor of %d%%",
		func(s *Sample) int { return 100 * s.narrow / s.look.Floor }),
	sized("floor_pct", "a share of floor on the board of %d%%",
		func(s *Sample) int { return 100 * s.look.Floor / (s.look.Width * s.look.Height) }),
	counted("open_squares", "open 2 by 2 square", "open 2 by 2 squares", func(s *Sample) int { return s.openSquares }),
})

func traitNamed(name string) *trait {
	if i := slices.IndexFunc(traits, func(t trait) bool { return t.name == name }); i >= 0 {
		return &traits[i]
	}
	return nil
}

// either is a trait that a level has, as 1, or lacks, as 0.
func either(name, has, lacks string, of func(*Sample) bool) trait {
	return trait{name, func(s *Sample) int { return count(of(s)) }, eitherWords(has, lacks)}
}

func eitherWords(has, lacks string) func(int, bool) string {
	return func(_ int, atMost bool) string {
		if atMost {
			return lacks
		}
		return has
	}
}

func counted(name, one, many string, of func(*Sample) int) trait {
	return trait{name, of, func(bound int, atMost bool) string {
		noun := many
		if bound == 1 {
			noun = one
		}
		switch {
		case !atMost:
			return fmt.Sprintf("at least %d %s", bound, noun)
		case bound == 0:
			return "no " + one
		}
		return fmt.Sprintf("at most %d %s", bound, noun)
	}}
}

func sized(name, format string, of func(*Sample) int) trait {
	return trait{name, of, func(bound int, atMost bool) string { return fmt.Sprintf(format, bound) + orBeyond(atMost) }}
}

func orBeyond(atMost bool) string {
	if atMost {
		return " or less"
	}
	return " or more"
}

func styleTraits() (all []trait) {
	for _, style := range []string{"knot", "journey", "pattern"} {
		of := func(s *Sample) int {
			if s.style == "" {
				return unknown
			}
			return count(s.style == style)
		}
		all = append(all, trait{style, of, eitherWords("the style "+style, "another style than "+style)})
	}
	return all
}

func tileTraits() (all []trait) {
	for ground := tile.GroundIce; ground <= tile.GroundDoor; ground++ {
		name := ground.String()
		all = append(all, counted(name, name+" tile", name+" tiles", func(s *Sample) int { return s.grounds[ground] }))
	}
	return all
}

func motifTraits() (all []trait) {
	for _, m := range motif.All() {
		of := func(s *Sample) int { return ofMotifs(s, count(slices.Contains(s.measures.Motifs, m))) }
		label, _ := motif.Describe(m)
		all = append(all, trait{string(m), of, eitherWords("the need to "+label, "no need to "+label)})
	}
	return all
}

func ofMotifs(s *Sample, value int) int {
	if s.measures.Motifs == nil {
		return unknown
	}
	return value
}

func known(measure *int) int {
	if measure == nil {
		return unknown
	}
	return *measure
}

func difficultyTenths(s *Sample) int {
	if s.measures.Difficulty == nil {
		return unknown
	}
	return int(math.Round(*s.measures.Difficulty * 10))
}

func walkingPct(s *Sample) int {
	moves, pushes := known(s.measures.Moves), known(s.measures.Pushes)
	if moves <= 0 || pushes == unknown {
		return unknown
	}
	return 100 * (moves - pushes) / moves
}

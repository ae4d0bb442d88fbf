// Package mutate makes levels for a game with rules of its own.
//
// No backward search exists for arbitrary rules. So each slot starts from one of the game's examples, changes it at
// random and solves it again, and keeps the changes that do little harm, until the level is deep enough. It then takes
// away what is idle, and has the solver prove the finished level afresh.
package mutate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/generator/internal/slot"
	"cratemill/internal/near"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// Script is a game that can tell its rules apart.
type Script interface {
	game.Game
	DistinctRules() []game.Rule
	Rules() []game.Rule
}

// Maker is the [slot.Maker] of a game with its own rules.
type Maker struct {
	settings slot.Settings
	alphabet *board.Alphabet
	habits   board.Habits
	examples []example
	// startsInMotion is set if some example does. Otherwise a level should start at rest.
	startsInMotion bool
	// leastLost is the percentage of lost positions that a level should have. It is 0 if no example can be lost.
	leastLost int
	// original is the level to vary, and sketch is the drawing to fill in. Each may be nil.
	original *example
	sketch   *board.Board
	// known has the shapes of the examples and the original.
	known     near.Index[bool]
	knownLock sync.Mutex
	// distinct are the rules that set the game apart from Sokoban, and lessons are those that a ramp brings in.
	distinct, lessons []game.Rule
	// motifs has, for each motif of the settings, the rules of which a level must need one.
	motifs [][]game.Rule
}

// New studies the examples, and refuses settings that mean nothing for the game. One that is Sokoban under other names
// gets Sokoban's maker.
func New(ctx context.Context, s slot.Settings) (slot.Maker, error) {
	script, ok := s.Game.(Script)
	if !ok {
		return nil, fmt.Errorf("levels are generated for Sokoban and PuzzleScript, and %q is neither", s.Game.Name())
	}
	puzzles, err := loadExamples(&s)
	if err != nil {
		return nil, err
	}
	if IsSokoban(s) {
		return newRenamed(ctx, s, puzzles)
	}
	if err := refuseSokobanSettings(s); err != nil {
		return nil, err
	}
	if _, err := s.Rules.Apply(puzzles[0]); err != nil {
		return nil, err
	}
	s.Budget = cmp.Or(s.Budget, solver.DefaultBudget)
	m := &Maker{settings: s, alphabet: board.NewAlphabet(puzzles), distinct: script.DistinctRules()}
	for _, motif := range s.Motifs {
		rules, err := motif.Among(script.Rules())
		if err != nil {
			return nil, err
		}
		m.motifs = append(m.motifs, rules)
	}
	return m, m.study(ctx, puzzles)
}

// loadExamples passes over any that the game can't load, as after a change to its legend.
func loadExamples(s *slot.Settings) (puzzles []game.Puzzle, err error) {
	var text strings.Builder
	for _, rows := range s.Examples {
		fmt.Fprintf(&text, "%q\n", rows)
		p, err := s.Game.Load(game.Drawing{Rows: rows})
		if err == nil && len(game.Players(nil, p, p.Begin().To)) > 0 {
			puzzles = append(puzzles, p)
		}
	}
	if puzzles == nil {
		return nil, errors.New("the game has no level with a player to learn from: draw one, however small")
	}
	s.ExamplesID = record.Hash(text.String()).ID()
	return puzzles, nil
}

// IsSokoban reports whether the settings are for Sokoban, or for a game most of whose examples are that.
func IsSokoban(s slot.Settings) bool {
	balance := 0
	for _, rows := range s.Examples {
		p, _ := s.Game.Load(game.Drawing{Rows: rows}) // one that is invalid is no Sokoban
		balance--
		if _, _, ok := level.Sokoban(p); ok {
			balance += 2
		}
	}
	return s.Game == nil || balance > 0
}

func refuseSokobanSettings(s slot.Settings) error {
	for _, setting := range []struct {
		name  string
		given bool
	}{
		{"Crates", s.Crates != 0}, {"Difficulty", s.Difficulty != ""}, {"Symmetry", s.Symmetry != ""},
		{"Style", s.Style != ""}, {"Room", s.Room != nil}, {"Goals", s.Goals != ""}, {"CleanStart", s.CleanStart},
		{"Tiles", s.Tiles != nil}, {"LeadUp", s.LeadUp != nil}, {"Like", s.Like != nil}, {"Plain", s.Plain},
		{"Bounds", s.Bounds}, {"GameBudget", s.GameBudget != 0},
	} {
		if setting.given {
			return &slot.Error{
				Cause:    "this game has rules of its own, and one of the settings is only for Sokoban",
				Remedies: []slot.Remedy{{Change: "again without", Setting: setting.name}},
			}
		}
	}
	return nil
}

// Settings returns the settings in force, with the defaults filled in.
func (m *Maker) Settings() slot.Settings { return m.settings }

// InDoubt holds for every game, since only a trial shows whether it yields levels.
func (m *Maker) InDoubt() bool { return m.original == nil }

// MaySucceed never holds, since a trial is long enough for several climbs.
func (m *Maker) MaySucceed(slot.Trial) bool { return false }

func (m *Maker) load(b board.Board) (game.Puzzle, error) {
	return m.settings.Game.Load(game.Drawing{Rows: b.Rows()})
}

// among returns those of some rules that are among others.
func among(rules, others []game.Rule) []game.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule game.Rule) bool { return !slices.Contains(others, rule) })
}

// except is the reverse of among.
func except(rules, others []game.Rule) []game.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule game.Rule) bool { return slices.Contains(others, rule) })
}

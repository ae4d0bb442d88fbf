package slot

import (
	"errors"
	"fmt"

	"cratemill/game"
	"cratemill/internal/motif"
	"cratemill/internal/taste"
	"cratemill/internal/tier"
	"cratemill/level"
)

// Settings say what levels to make. Any field may be left zero. The JSON form omits the rules, which belong to the
// collection as a whole.
type Settings struct {
	Rules level.Rules `json:"-"`
	// Style is the kind of level. The default is Mixed.
	Style Style `json:"style,omitempty"`
	// Width and Height are the outer size, at most. But for knots, the size and the crates vary from level to level if
	// they are left zero.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	Crates int `json:"crates,omitempty"`
	// Difficulty defaults to medium, or to easy where the other settings can't reach medium. It defaults to any where
	// [Settings.NeedsTier] says so.
	Difficulty tier.Tier `json:"difficulty,omitempty"`
	MinPar     int       `json:"minPar,omitempty"`
	MaxPar     int       `json:"maxPar,omitempty"`
	// Symmetry is that of the walls: "mirror" (left and right), "flip" (top and bottom), "rotate" (a half turn),
	// "both" (mirror and flip) or "none", which requires none and lets a few rooms be symmetric.
	Symmetry string `json:"symmetry,omitempty"`
	// Room is a designer's own walls, as XSB rows. They are kept as they are.
	Room []string `json:"room,omitempty"`
	// Sketch is a designer's drawing, with "?" for each cell that is to be decided. All else in it is kept, and pieces
	// may be added on its bare floor.
	Sketch *Original `json:"sketch,omitempty"`
	// Bounds keeps a level that is known to be solvable, where its par can't be proven. Journeys then fill the size.
	Bounds bool `json:"bounds,omitempty"`
	// Budget is the verifier's, as in [solver.Options].
	Budget int `json:"budget,omitempty"`
	// GameBudget keeps only the levels that an unpruned search solves within this many positions.
	GameBudget int `json:"gameBudget,omitempty"`

	// Goals is how the goals lie: in a "figure", "scattered", or by default "mixed", which is mostly figures.
	Goals string `json:"goals,omitempty"`
	// CleanStart keeps the crates and the player off the goals at the start.
	CleanStart bool `json:"cleanStart,omitempty"`
	// Tiles names the kinds of special tile to build with. A ramp has their lessons in this order.
	Tiles []string `json:"tiles,omitempty"`
	// Motifs are ideas that every level must need, but for a ramp's lessons.
	Motifs []motif.Motif `json:"motifs,omitempty"`
	// Like steers toward the levels that suit a taste.
	Like *taste.Taste `json:"like,omitempty"`

	// Ramp is how many slots it takes to rise from the first lessons to Difficulty and Crates. Later slots are spread
	// over the same range.
	Ramp int `json:"ramp,omitempty"`
	// LeadUp asks for simpler levels, in nearly the room of this one, that teach its motif.
	LeadUp *Original `json:"leadUp,omitempty"`
	// Vary asks for levels made from this one, by changing its room and climbing again.
	Vary *Original `json:"vary,omitempty"`
	// Plain asks for a backward search and the proof alone: no climb, no trimming and no measures.
	Plain bool `json:"plain,omitempty"`

	// Game is one with rules of its own, or nil for Sokoban. Examples are the rows of the levels that show what its
	// boards are like, and default to those in its source. The JSON form has only ExamplesID, which is filled in.
	Game       game.Game  `json:"-"`
	Examples   [][]string `json:"-"`
	ExamplesID string     `json:"examples,omitempty"`
	// Accepted notes that the Examples are the levels that a person accepted, and not the game's own.
	Accepted bool `json:"accepted,omitempty"`
}

// Original is a level or a sketch that others are made from.
type Original struct {
	// ID is the level's in its collection, if it has one.
	ID     string       `json:"id,omitempty"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
}

// Original returns the level that lead-ups or siblings are made from, or nil.
func (s *Settings) Original() *Original {
	if s.LeadUp != nil {
		return s.LeadUp
	}
	return s.Vary
}

// MostJourneyCrates is the most with which a journey's room can be searched through, and so held to a tier.
const MostJourneyCrates = 5

// NeedsTier reports whether the generator is to choose the difficulty. It doesn't where the levels are not measured,
// or where their difficulty follows from a drawing, an original or a large room.
func (s *Settings) NeedsTier() bool {
	hasJourneys := s.Style != Knot && s.Style != Pattern
	large := s.Style == Journey && s.Crates > MostJourneyCrates || hasJourneys && s.FillsSize()
	return s.Difficulty == "" && (s.Ramp > 0 || !s.Plain && s.Original() == nil && s.Sketch == nil && !large)
}

// FillsSize reports whether journeys are to take up the size asked for, though their pars may be out of reach.
func (s *Settings) FillsSize() bool { return s.Bounds && s.Width > 0 && s.Ramp == 0 }

// Check refuses settings that are wrong for any game.
func (s *Settings) Check() error {
	if err := s.Style.check(); err != nil {
		return err
	}
	if s.Difficulty != "" {
		if _, err := tier.Parse(string(s.Difficulty)); err != nil {
			return err
		}
	}
	ways := 0
	for _, chosen := range [...]bool{s.Ramp > 0, s.LeadUp != nil, s.Vary != nil, s.Plain} {
		if chosen {
			ways++
		}
	}
	switch {
	case min(s.MinPar, s.MaxPar, s.Budget, s.GameBudget, s.Ramp) < 0:
		return errors.New("pars, budgets and the length of a ramp can't be negative")
	case s.MaxPar > 0 && s.MinPar > s.MaxPar:
		return fmt.Errorf("the least par, %d, is above the most, %d", s.MinPar, s.MaxPar)
	case ways > 1:
		return errors.New("a run makes a ramp, lead-ups, siblings or plain levels, and only one of those")
	case s.Plain && (s.Difficulty != "" || len(s.Motifs) > 0 || s.Like != nil || len(s.Tiles) > 0):
		return errors.New("plain levels aren't refined or measured, so they take no difficulty, motif, taste or tiles")
	case s.Plain && (s.Bounds || s.Sketch != nil || s.Style == Journey || s.Style == Pattern):
		return errors.New("plain levels come from one short search, so they take no style, sketch or bounds")
	case s.Sketch != nil && (s.Room != nil || ways > 0):
		return errors.New("a sketch is filled in as it is, so it takes no room, ramp or level to start from")
	case s.Like != nil:
		return s.Like.Check()
	}
	return nil
}

package generator

import (
	"cratemill/generator/internal/room"
	"cratemill/level"
	"cratemill/solver"
)

// Settings say what levels to make. Any field may be left zero. The JSON form omits the rules, which belong to the
// collection as a whole.
type Settings struct {
	Rules level.Rules `json:"-"`
	// Width and Height are the outer size, at most.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	Crates int `json:"crates,omitempty"`
	// Difficulty defaults to medium, or to easy where the other settings can't reach medium. With Plain, LeadUp or
	// Vary it defaults to any.
	Difficulty solver.Tier `json:"difficulty,omitempty"`
	MinPar     int         `json:"minPar,omitempty"`
	MaxPar     int         `json:"maxPar,omitempty"`
	// Symmetry is that of the walls: "mirror" (left and right), "flip" (top and bottom), "rotate" (a half turn),
	// "both" (mirror and flip) or "none", which requires none and lets a few rooms be symmetric.
	Symmetry string `json:"symmetry,omitempty"`
	// Room is a designer's own walls, as XSB rows. They are kept as they are.
	Room []string `json:"room,omitempty"`
	// Budget is the verifier's, as in [solver.Options].
	Budget int `json:"budget,omitempty"`
	// GameBudget keeps only the levels that an unpruned search solves within this many positions.
	GameBudget int `json:"gameBudget,omitempty"`

	// Goals is how the goals lie: in a "figure", "scattered", or by default "mixed", which is mostly figures.
	Goals string `json:"goals,omitempty"`
	// CleanStart keeps the crates and the player off the goals at the start.
	CleanStart bool `json:"cleanStart,omitempty"`
	// Tiles names the kinds of special tile to build with, from [TileKinds]. A ramp has their lessons in this order.
	Tiles []string `json:"tiles,omitempty"`
	// Motifs are ideas that every level must need, but for a ramp's lessons.
	Motifs []solver.Motif `json:"motifs,omitempty"`
	// Like steers toward the levels that suit a taste.
	Like *Taste `json:"like,omitempty"`

	// Ramp is how many slots it takes to rise from the first lessons to Difficulty and Crates. Later slots are spread
	// over the same range.
	Ramp int `json:"ramp,omitempty"`
	// LeadUp asks for simpler levels, in nearly the room of this one, that teach its motif.
	LeadUp *Original `json:"leadUp,omitempty"`
	// Vary asks for levels made from this one, by changing its room and climbing again.
	Vary *Original `json:"vary,omitempty"`
	// Plain asks for a backward search and the proof alone: no climb, no trimming and no measures.
	Plain bool `json:"plain,omitempty"`
}

// Original is a level that others are made from.
type Original struct {
	// ID is the level's in its collection, if it has one.
	ID     string       `json:"id,omitempty"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
}

// TileKinds lists what [Settings.Tiles] may name.
func TileKinds() []string { return room.KindNames() }

func (s *Settings) options() solver.Options { return solver.Options{Rules: s.Rules, Budget: s.Budget} }

func (s *Settings) original() *Original {
	if s.LeadUp != nil {
		return s.LeadUp
	}
	return s.Vary
}

// span is a range of whole numbers. A most of 0 sets no limit.
type span struct{ least, most int }

// miss returns how far a number lies outside the span.
func (s span) miss(n int) int {
	if s.most > 0 && n > s.most {
		return n - s.most
	}
	return max(s.least-n, 0)
}

// at returns the number that lies so many thousandths of the way through the span.
func (s span) at(thousandths int) int { return s.least + (s.most-s.least+1)*thousandths/1000 }

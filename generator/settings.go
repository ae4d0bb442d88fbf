package generator

import (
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
	// Difficulty defaults to medium, or to easy where the size and crates can't reach medium.
	Difficulty solver.Tier `json:"difficulty,omitempty"`
	MinPar     int         `json:"minPar,omitempty"`
	MaxPar     int         `json:"maxPar,omitempty"`
	// Symmetry is that of the walls: "mirror" (left and right), "flip" (top and bottom), "rotate" (a half turn),
	// "both" (mirror and flip) or "none".
	Symmetry string `json:"symmetry,omitempty"`
	// Room is a designer's own walls, as XSB rows. They are kept as they are.
	Room []string `json:"room,omitempty"`
	// Budget is the verifier's, as in [solver.Options].
	Budget int `json:"budget,omitempty"`
	// GameBudget keeps only the levels that an unpruned search solves within this many positions.
	GameBudget int `json:"gameBudget,omitempty"`
}

package tile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cratemill/internal/lurd"
)

// Square is all that one cell holds: a floor, and at most one piece on it. The zero value is bare floor.
type Square struct {
	Ground Ground
	// Dir is the way that an arrow or a gate points.
	Dir lurd.Direction
	// Label is the name of a plate or a door, or the colour of a goal that has one.
	Label string

	Player, Crate bool
	// Color is the crate's, if it has one.
	Color string
}

// Parse reads a name of a legend, such as "ice", "gate:left" or "crate:red-on-plate:a".
func Parse(name string) (Square, error) {
	var s Square
	piece, floor, both := strings.Cut(name, "-on-")
	known := s.readPiece(piece)
	if both {
		known = known && s.readFloor(floor)
	} else {
		known = known || s.readFloor(name)
	}
	if !known {
		return Square{}, fmt.Errorf("unknown name %.60q (the floors are wall, floor, goal, goal:COLOR, "+
			"ice, ice:crates, hole, pit, "+
			"fragile, arrow:DIR, gate:DIR, plate:NAME and door:NAME, where DIR is left, up, right or down; "+
			"the pieces are player, crate and crate:COLOR; and a piece on a floor is PIECE-on-FLOOR)", name)
	}
	return s, s.Check()
}

func (s *Square) readPiece(name string) bool {
	kind, color, colored := strings.Cut(name, ":")
	s.Player, s.Crate = name == "player", kind == "crate" && (!colored || color != "")
	if s.Crate {
		s.Color = color
	}
	return s.Player || s.Crate
}

func (s *Square) readFloor(name string) bool {
	if at := slices.Index(groundNames[:], name); at >= 0 {
		s.Ground = Ground(at)
		return !s.Ground.Points() && !s.Ground.Wired()
	}
	kind, detail, _ := strings.Cut(name, ":")
	s.Ground = Ground(slices.Index(groundNames[:], kind))
	if s.Ground.Points() {
		s.Dir = lurd.Direction(slices.Index(directionNames[:], detail))
		return s.Dir <= lurd.Down
	}
	s.Label = detail
	return detail != "" && (s.Ground.Wired() || s.Ground == GroundGoal)
}

// Check returns an error unless a legend could name s.
func (s Square) Check() error {
	switch {
	case s.Ground > GroundDoor, s.Dir > lurd.Down, s.Dir != 0 && !s.Ground.Points(),
		s.Player && s.Crate, s.Color != "" && !s.Crate,
		s.Ground != GroundGoal && s.Ground.Wired() != (s.Label != ""):
		return fmt.Errorf("%#v is no tile", s)
	case (s.Player || s.Crate) && (s.Ground == GroundWall || s.Ground.Swallows()):
		return fmt.Errorf("%.60q is no tile: no piece starts on a %v", s, s.Ground)
	case !isWord(s.Label) || !isWord(s.Color):
		const rule = `a colour or a name is one word of letters, digits, - and _, without "-on-"`
		return fmt.Errorf("%.60q is no tile: %s", s, rule)
	}
	return nil
}

func isWord(label string) bool {
	foreign := func(r rune) bool {
		return r != '-' && r != '_' && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	}
	return label == "" || !strings.ContainsFunc(label, foreign) && !strings.Contains(label+"-", "-on-")
}

// String returns the name that [Parse] reads.
func (s Square) String() string {
	floor, piece := labelled(s.Ground.String(), s.Label), "player"
	if s.Ground.Points() {
		floor = labelled(floor, directionNames[s.Dir&3])
	}
	if s.Crate {
		piece = labelled("crate", s.Color)
	}
	switch {
	case !s.Player && !s.Crate:
		return floor
	case s.Ground == GroundFloor:
		return piece
	}
	return piece + "-on-" + floor
}

func labelled(kind, label string) string {
	if label == "" {
		return kind
	}
	return kind + ":" + label
}

// Bare returns the floor of s, without its piece.
func (s Square) Bare() Square { return Square{Ground: s.Ground, Dir: s.Dir, Label: s.Label} }

// Covered reports whether s is a goal with a crate on it that will do.
func (s Square) Covered() bool {
	return s.Ground == GroundGoal && s.Crate && (s.Label == "" || s.Label == s.Color)
}

// Classic reports whether s is one of the seven tiles of XSB.
func (s Square) Classic() bool { return s.Ground <= GroundGoal && s.Label == "" && s.Color == "" }

// Tile returns s as XSB shows it: without colours, and with special floor as plain floor.
func (s Square) Tile() Tile {
	tiles := [...]Tile{Floor, Player, Crate}
	switch s.Ground {
	case GroundWall:
		return Wall
	case GroundGoal:
		tiles = [...]Tile{Goal, PlayerOnGoal, CrateOnGoal}
	}
	switch {
	case s.Player:
		return tiles[1]
	case s.Crate:
		return tiles[2]
	}
	return tiles[0]
}

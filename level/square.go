package level

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Ground is the kind of a cell's floor.
type Ground uint8

// The kinds of floor. The first three are classic.
const (
	GroundFloor    Ground = iota
	GroundWall            // nothing enters
	GroundGoal            // a crate must cover it, and one of its colour if it has one
	GroundIce             // the player and crates slide
	GroundCrateIce        // only crates slide
	GroundHole            // swallows one crate, and is floor from then on
	GroundPit             // swallows every crate
	GroundFragile         // becomes a hole when the player leaves it
	GroundArrow           // is entered only when moving its way
	GroundGate            // an arrow that no crate can enter
	GroundPlate           // a crate holds it down
	GroundDoor            // is entered only while every plate of its name is held down
)

var (
	groundNames = [...]string{
		GroundFloor: "floor", GroundWall: "wall", GroundGoal: "goal", GroundIce: "ice", GroundCrateIce: "ice:crates",
		GroundHole: "hole", GroundPit: "pit", GroundFragile: "fragile", GroundArrow: "arrow", GroundGate: "gate",
		GroundPlate: "plate", GroundDoor: "door",
	}
	directionNames = [...]string{Left: "left", Up: "up", Right: "right", Down: "down"}
)

// String returns the name that a legend gives the floor, without its direction or label.
func (g Ground) String() string {
	if int(g) >= len(groundNames) {
		return fmt.Sprintf("Ground(%d)", g)
	}
	return groundNames[g]
}

func (g Ground) points() bool   { return g == GroundArrow || g == GroundGate }
func (g Ground) swallows() bool { return g == GroundHole || g == GroundPit }
func (g Ground) wired() bool    { return g == GroundPlate || g == GroundDoor }

// Square is all that one cell holds: a floor, and at most one piece on it. The zero value is bare floor.
type Square struct {
	Ground Ground
	// Dir is the way that an arrow or a gate points.
	Dir Direction
	// Label is the name of a plate or a door, or the colour of a goal that has one.
	Label string

	Player, Crate bool
	// Color is the crate's, if it has one.
	Color string
}

// ParseSquare reads a name of a legend, such as "ice", "gate:left" or "crate:red-on-plate:a".
func ParseSquare(name string) (Square, error) {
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
	return s, s.check()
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
		return !s.Ground.points() && !s.Ground.wired()
	}
	kind, detail, _ := strings.Cut(name, ":")
	s.Ground = Ground(slices.Index(groundNames[:], kind))
	if s.Ground.points() {
		s.Dir = Direction(slices.Index(directionNames[:], detail))
		return s.Dir <= Down
	}
	s.Label = detail
	return detail != "" && (s.Ground.wired() || s.Ground == GroundGoal)
}

// check returns an error unless a legend could name s.
func (s Square) check() error {
	switch {
	case s.Ground > GroundDoor, s.Dir > Down, s.Dir != 0 && !s.Ground.points(),
		s.Player && s.Crate, s.Color != "" && !s.Crate,
		s.Ground != GroundGoal && s.Ground.wired() != (s.Label != ""):
		return fmt.Errorf("%#v is no tile", s)
	case (s.Player || s.Crate) && (s.Ground == GroundWall || s.Ground.swallows()):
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

// String returns the name that [ParseSquare] reads.
func (s Square) String() string {
	floor, piece := labelled(s.Ground.String(), s.Label), "player"
	if s.Ground.points() {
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

// Tile is what one cell of a classic level holds, as its XSB character. [Square] has the special tiles too.
type Tile byte

// The seven tiles.
const (
	Wall         Tile = '#'
	Floor        Tile = ' '
	Goal         Tile = '.'
	Crate        Tile = '$'
	CrateOnGoal  Tile = '*'
	Player       Tile = '@'
	PlayerOnGoal Tile = '+'
)

// HasGoal reports whether the tile is a goal, covered or not.
func (t Tile) HasGoal() bool { return t == Goal || t == CrateOnGoal || t == PlayerOnGoal }

// HasCrate reports whether a crate stands on the tile.
func (t Tile) HasCrate() bool { return t == Crate || t == CrateOnGoal }

// HasPlayer reports whether the player stands on the tile.
func (t Tile) HasPlayer() bool { return t == Player || t == PlayerOnGoal }

// Square returns the tile as a floor and a piece.
func (t Tile) Square() Square { return classicSquares[t] }

var classicSquares = [256]Square{
	Wall: {Ground: GroundWall}, Crate: {Crate: true}, Player: {Player: true},
	Goal:         {Ground: GroundGoal},
	CrateOnGoal:  {Ground: GroundGoal, Crate: true},
	PlayerOnGoal: {Ground: GroundGoal, Player: true},
}

func isTile(symbol rune) bool {
	switch symbol {
	case '#', ' ', '.', '$', '*', '@', '+':
		return true
	}
	return false
}

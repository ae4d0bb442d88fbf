package sokoban

import (
	"reflect"
	"slices"
	"strings"

	"cratemill/game/puzzlescript/internal/compile"
	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
	"cratemill/internal/sokoscript"
	"cratemill/internal/tile"
	"cratemill/level"
)

// exportedGame is a game that compiles to the same program as an export with its objects does.
type exportedGame struct {
	rules level.Rules
	// tiles has what each object is, but for those that only the rules may place.
	tiles map[program.Object]tile.Square
}

func recogniseExport(file *syntax.File, p *program.Program) *exportedGame {
	g := &exportedGame{tiles: map[program.Object]tile.Square{}}
	var design sokoscript.Design
	for _, declared := range file.Objects {
		object := program.Object(slices.Index(p.Objects, declared.Name))
		square, isTile := sokoscript.TileNamed(declared.Name)
		if isTile {
			design.Tiles = append(design.Tiles, square)
		}
		if isTile || strings.EqualFold(declared.Name, sokoscript.Outside) {
			g.tiles[object] = square
		}
	}
	for _, rule := range file.Rules {
		if crates := len(rule.Left[0]) - 1; crates > 1 {
			design.Rules.Chain = max(design.Rules.Chain, crates)
		}
	}
	for _, design.Rules.Slide = range []bool{false, true} {
		if design.Rules.Check() == nil && samePlay(p, compileDesign(&design)) {
			g.rules = design.Rules
			return g
		}
	}
	return nil
}

// compileDesign returns nil if the design lacks an object that its rules need.
func compileDesign(d *sokoscript.Design) *program.Program {
	objects := append(d.Markers(), sokoscript.Outside)
	for _, square := range d.Tiles {
		objects = append(objects, sokoscript.ObjectName(square))
	}
	for _, door := range d.Floors(tile.GroundDoor) {
		objects = append(objects, sokoscript.BarsName(door))
	}
	file, err := syntax.Parse(strings.Join(slices.Concat(
		d.Settings(), []string{"objects", strings.Join(objects, "\nblack\n") + "\nblack"},
		[]string{"legend"}, d.Groups(), []string{"sounds", "collisionlayers"}, d.Layers(),
		[]string{"rules"}, d.RuleLines(), []string{"winconditions"}, d.WinConditions(), []string{"levels"},
	), "\n"))
	if err != nil {
		return nil
	}
	compiled, err := compile.Compile(file)
	if err != nil {
		return nil
	}
	return compiled.Program
}

// samePlay reports whether a program differs from one of our own making only in the lines of its rules.
func samePlay(p, own *program.Program) bool {
	if own == nil {
		return false
	}
	rules, ownRules := slices.Collect(p.Rules), slices.Collect(own.Rules)
	for i := range min(len(rules), len(ownRules)) {
		ownRules[i].Line = rules[i].Line
	}
	return reflect.DeepEqual(p, own)
}

func (g *exportedGame) read(b program.Board) ([]tile.Square, level.Rules, bool) {
	squares := make([]tile.Square, b.Cells())
	for i, object := range b.Objects {
		square := &squares[i/b.Layers]
		s, isTile := g.tiles[object]
		switch {
		case object == program.None || isTile && s == tile.Square{}:
		case !isTile || s == s.Bare() && *square != tile.Square{}:
			return nil, level.Rules{}, false // a marker, or a wall on a special floor
		case s == s.Bare():
			*square = s
		default:
			square.Player, square.Crate, square.Color = s.Player, s.Crate, s.Color
		}
	}
	return squares, g.rules, true
}

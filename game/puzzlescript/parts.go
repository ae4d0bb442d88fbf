package puzzlescript

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/sokoban"
	"cratemill/game/puzzlescript/internal/syntax"
	"cratemill/level"
)

// drawn is a puzzle that starts from its drawing, and so can be taken apart.
type drawn struct{ puzzle }

// Rules returns the game's rules in the order of their lines. A rule's name is made of its first objects and a hash
// of its words, as in "player-crate-5d41", so only a change to the rule itself changes it.
func (g *Game) Rules() []game.Rule { return slices.Clone(g.rules()) }

func (g *Game) nameRules() (rules []game.Rule) {
	uses := map[string]int{}
	for _, rule := range g.file.Rules {
		sum := sha256.Sum256([]byte(strings.Join(rule.Tokens, " ")))
		name := fmt.Sprintf("%s-%x", strings.Join(firstNames(rule), "-"), sum[:2])
		uses[name]++
		if uses[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, uses[name])
		}
		rules = append(rules, game.Rule{Name: name, Line: rule.Line, Text: rule.Text})
	}
	return rules
}

func firstNames(rule syntax.Rule) (names []string) {
	for _, term := range slices.Concat(slices.Concat(rule.Left...)...) {
		if len(names) < 2 && term.Word != "no" && term.Word != syntax.Ellipsis && !slices.Contains(names, term.Name) {
			names = append(names, term.Name)
		}
	}
	if names == nil {
		return []string{"rule"}
	}
	return names
}

// Sokoban returns the level as a board of package level, if the game is Sokoban and the same keys win both. It adds a
// ring of walls if the player can reach the edge.
func (d *drawn) Sokoban() (*level.Board, level.Rules, bool) {
	if d.program != d.game.program || d.game.sokoban() == nil {
		return nil, level.Rules{}, false
	}
	return sokoban.Board(d.game.sokoban(), d.level)
}

func (d *drawn) Rules() []game.Rule { return d.game.Rules() }

func (d *drawn) WithoutRule(rule game.Rule) game.Puzzle {
	rules := d.game.rules()
	index := slices.IndexFunc(rules, func(r game.Rule) bool { return r.Name == rule.Name })
	rest := d.program.Filter(func(r *program.Rule) bool { return index < 0 || r.Line != rules[index].Line })
	return &drawn{puzzle{game: d.game, program: rest, level: d.level, rows: d.rows}}
}

func (d *drawn) Pieces() (pieces []game.Piece) {
	isPiece := make([]bool, len(d.program.Objects))
	for object, role := range d.game.roles() {
		isPiece[object] = role == piece || role == fixture && !frames(program.Object(object), d.level)
	}
	for y := range d.level.Height {
		for x := range d.level.Width {
			for _, object := range d.level.At(d.level.Index(x, y)) {
				if object != program.None && isPiece[object] {
					pieces = append(pieces, game.Piece{Object: d.program.Objects[object], X: x, Y: y})
				}
			}
		}
	}
	return pieces
}

// WithoutPiece redraws the piece's cell too, if the game has a symbol for what is left there.
func (d *drawn) WithoutPiece(taken game.Piece) game.Puzzle {
	object := program.Object(slices.Index(d.program.Objects, taken.Object))
	if object == program.None || taken.X < 0 || taken.X >= d.level.Width || taken.Y < 0 || taken.Y >= d.level.Height {
		return nil
	}
	rest := &drawn{puzzle{game: d.game, program: d.program, level: d.level.Clone(), rows: slices.Clone(d.rows)}}
	cell := rest.level.At(rest.level.Index(taken.X, taken.Y))
	if cell[d.program.LayerOf[object]] == object {
		cell[d.program.LayerOf[object]] = program.None
	}
	left := slices.DeleteFunc(slices.Clone(cell), func(o program.Object) bool { return o == program.None })
	row := []rune(d.rows[taken.Y])
	row = append(row, slices.Repeat(row[len(row)-1:], max(0, d.level.Width-len(row)))...)
	background := cell[d.program.LayerOf[d.program.Background]]
	bare := slices.DeleteFunc(slices.Clone(left), func(o program.Object) bool { return o == background })
	for _, symbol := range slices.Backward(d.game.symbols) {
		if slices.Equal(symbol.Objects, left) || slices.Equal(symbol.Objects, bare) {
			row[taken.X] = symbol.Char
		}
	}
	rest.rows[taken.Y] = string(row)
	return rest
}

// role is what an object is to a level's author.
type role uint8

const (
	// scenery is the player, the background, walls and decoration.
	scenery role = iota
	// fixture is an object that a rule looks for, or that blocks nothing. It is a wall if a level is framed in it.
	fixture
	piece
)

func (g *Game) findRoles() []role {
	p := g.program
	scope := p.ScopeOfAnyLevel()
	substance := scope.Substance()
	var sought, decisive []program.Object
	for rule := range scope.Filter(substance.Has).Rules {
		for cell := range rule.Cells {
			for _, need := range cell.Needs {
				sought = append(sought, need.OneOf...)
			}
		}
	}
	for _, win := range p.Wins {
		decisive = slices.Concat(decisive, win.Subject.Objects, win.On.Objects)
	}
	roles := make([]role, len(p.Objects))
	for i, name := range p.Objects {
		object, layer := program.Object(i), p.LayerOf[i]
		switch {
		case !substance.Objects[i], layer == p.LayerOf[p.Background], slices.Contains(p.Player.Objects, object):
			roles[i] = scenery
		case slices.Contains(decisive, object):
			roles[i] = piece
		case name != "wall" && (!substance.Layers[layer] || slices.Contains(sought, object)):
			roles[i] = fixture
		}
	}
	return roles
}

// frames reports whether an object is in most of the outermost cells of a board.
func frames(object program.Object, b program.Board) bool {
	if min(b.Width, b.Height) < 3 {
		return false
	}
	balance := 0
	for cell := range b.Cells() {
		x, y := cell/b.Height, cell%b.Height
		switch {
		case x > 0 && x < b.Width-1 && y > 0 && y < b.Height-1:
		case slices.Contains(b.At(cell), object):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

package board

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"cratemill/game"
)

// Symbol stands for what a cell holds. Characters that differ only in decoration are one symbol.
type Symbol int

// None is the wall of a game that has none.
const None Symbol = -1

// Role is what a symbol is to a level's author.
type Role int

// The roles. Scenery is the floor, the wall and any other ground that is no piece.
const (
	Scenery Role = iota
	Piece
	Player
)

// Alphabet is the symbols of a game, as its examples use them.
type Alphabet struct {
	Floor, Wall Symbol
	letters     []letter
	symbols     map[rune]Symbol
	// joined has the symbol for two others in one cell, such as a crate on a target.
	joined map[[2]Symbol]Symbol
}

type letter struct {
	char rune
	// objects leaves out decoration and the floor.
	objects []string
	uses    int
	role    Role
	// parts are the pieces and players in the symbol. A symbol that is its own only part is called a kind.
	parts []Symbol
}

// NewAlphabet learns the symbols of a game from its examples, of which there must be one at least.
func NewAlphabet(examples []game.Puzzle) *Alphabet {
	a := &Alphabet{Wall: None, symbols: map[rune]Symbol{}, joined: map[[2]Symbol]Symbol{}}
	a.addLetters(examples[0].Game().Palette())
	a.countUses(examples)
	a.findFloor()
	a.findScenery(examples)
	a.findParts()
	return a
}

func (a *Alphabet) addLetters(palette game.Palette) {
	objects := map[string]game.Object{}
	for _, object := range palette.Objects {
		objects[object.Name] = object
	}
	for _, symbol := range palette.Symbols {
		l := letter{char: symbol.Char, role: Piece}
		for _, name := range slices.Sorted(slices.Values(symbol.Objects)) {
			if objects[name].Player {
				l.role = Player
			}
			if !objects[name].Decoration {
				l.objects = append(l.objects, name)
			}
		}
		if a.find(l.objects) == None {
			a.letters = append(a.letters, l)
		}
		a.symbols[symbol.Char] = a.find(l.objects)
	}
}

func (a *Alphabet) find(objects []string) Symbol {
	return Symbol(slices.IndexFunc(a.letters, func(l letter) bool { return slices.Equal(l.objects, objects) }))
}

// countUses also spells each symbol as the examples mostly do.
func (a *Alphabet) countUses(examples []game.Puzzle) {
	uses := map[rune]int{}
	for _, p := range examples {
		for _, char := range strings.Join(p.Drawing().Rows, "") {
			uses[char]++
		}
	}
	for _, char := range slices.Sorted(maps.Keys(uses)) {
		s, _ := a.Symbol(char) // the examples are valid
		l := &a.letters[s]
		l.uses += uses[char]
		if uses[char] > uses[l.char] {
			l.char = char
		}
	}
}

// commonest returns the most used of the symbols that fit, and of those the plainest. It is None if none fits.
func (a *Alphabet) commonest(fits func(letter) bool) Symbol {
	best := None
	for s, l := range a.letters {
		if fits(l) && (best == None ||
			cmp.Or(l.uses-a.letters[best].uses, len(a.letters[best].objects)-len(l.objects)) > 0) {
			best = Symbol(s)
		}
	}
	return best
}

// findFloor takes what the player stands on, or else the commonest symbol.
func (a *Alphabet) findFloor() {
	a.Floor = None
	if player := a.commonest(func(l letter) bool { return l.role == Player }); player != None {
		a.Floor = a.commonest(func(l letter) bool {
			return l.role != Player && len(without(l.objects, a.letters[player].objects)) == 0
		})
	}
	if a.Floor == None {
		a.Floor = a.commonest(func(letter) bool { return true })
	}
	floor := a.letters[a.Floor].objects
	for s := range a.letters {
		a.letters[s].objects = without(a.letters[s].objects, floor)
	}
	a.letters[a.Floor].role = Scenery
}

func without(objects, others []string) []string {
	return slices.DeleteFunc(slices.Clone(objects), func(name string) bool { return slices.Contains(others, name) })
}

// findScenery takes the symbols in which some example has no piece. The wall is the one that most floor lies beside.
func (a *Alphabet) findScenery(examples []game.Puzzle) {
	beside := make([]int, len(a.letters))
	for _, p := range examples {
		b := a.Read(p.Drawing().Rows)
		hasPiece := make([]bool, len(b.Cells))
		if parts, ok := p.(game.Separable); ok {
			for _, piece := range parts.Pieces() {
				hasPiece[piece.Y*b.Width+piece.X] = true
			}
		}
		for i, cell := range b.Cells {
			if l := &a.letters[cell.Symbol]; !hasPiece[i] && l.role == Piece {
				l.role = Scenery
			}
			beside[cell.Symbol] += b.CountAround(i, func(next int) bool { return b.Cells[next].Symbol == a.Floor })
		}
	}
	for s := range Symbol(len(a.letters)) {
		if a.IsSolid(s) && (a.Wall == None || beside[s] > beside[a.Wall]) {
			a.Wall = s
		}
	}
}

// findParts splits each symbol that is two others, both of which the examples use alone.
func (a *Alphabet) findParts() {
	var used []Symbol
	for s, l := range a.letters {
		if l.role != Scenery {
			a.letters[s].parts = []Symbol{Symbol(s)}
		}
		if l.role != Scenery && l.uses > 0 {
			used = append(used, Symbol(s))
		}
	}
	slices.SortStableFunc(used, func(s, t Symbol) int { return len(a.letters[s].objects) - len(a.letters[t].objects) })
	for i, s := range used {
		for _, t := range used[:i] {
			one, other := &a.letters[s], &a.letters[t]
			both := a.find(slices.Sorted(slices.Values(slices.Concat(one.objects, other.objects))))
			if both != None && len(one.parts) == 1 && len(other.parts) == 1 && len(a.letters[both].parts) == 1 {
				a.letters[both].parts = []Symbol{s, t}
				a.joined[[2]Symbol{s, t}], a.joined[[2]Symbol{t, s}] = both, both
			}
		}
	}
}

// Symbol returns what a character stands for, in either case.
func (a *Alphabet) Symbol(char rune) (Symbol, bool) {
	if s, known := a.symbols[char]; known {
		return s, true
	}
	s, known := a.symbols[unicode.ToLower(char)]
	return s, known
}

// Char returns the character for a symbol.
func (a *Alphabet) Char(s Symbol) rune { return a.letters[s].char }

// Objects returns what a symbol puts on the floor, less decoration.
func (a *Alphabet) Objects(s Symbol) []string { return a.letters[s].objects }

// Role returns what a symbol is.
func (a *Alphabet) Role(s Symbol) Role { return a.letters[s].role }

// Parts returns the kinds of piece and player in a symbol.
func (a *Alphabet) Parts(s Symbol) []Symbol { return a.letters[s].parts }

// Kinds returns the pieces and players that are not made of others.
func (a *Alphabet) Kinds() (kinds []Symbol) {
	for s, l := range a.letters {
		if len(l.parts) == 1 {
			kinds = append(kinds, Symbol(s))
		}
	}
	return kinds
}

// IsSolid reports whether a symbol is the wall, or other scenery that isn't floor.
func (a *Alphabet) IsSolid(s Symbol) bool { return s != a.Floor && a.letters[s].role == Scenery }

// With returns the symbol for a kind on top of another symbol, if the game has one.
func (a *Alphabet) With(s, kind Symbol) (Symbol, bool) {
	if s == a.Floor {
		return kind, true
	}
	both, ok := a.joined[[2]Symbol{s, kind}]
	return both, ok
}

// Without returns what is left of a symbol when one of its parts is taken.
func (a *Alphabet) Without(s, kind Symbol) Symbol {
	for _, part := range a.Parts(s) {
		if part != kind {
			return part
		}
	}
	return a.Floor
}

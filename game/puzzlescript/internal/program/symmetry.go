package program

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Symmetry is one of the eight ways to turn or mirror a board.
type Symmetry struct {
	// Transpose swaps rows and columns. The flips come after it.
	Transpose, FlipX, FlipY bool
}

// Board returns the image of a board.
func (s Symmetry) Board(b Board) Board {
	image := b.Clone()
	if s.Transpose {
		image.Width, image.Height = b.Height, b.Width
	}
	for cell := range b.Cells() {
		x, y := cell/b.Height, cell%b.Height
		if s.Transpose {
			x, y = y, x
		}
		if s.FlipX {
			x = image.Width - 1 - x
		}
		if s.FlipY {
			y = image.Height - 1 - y
		}
		copy(image.At(image.Index(x, y)), b.At(cell))
	}
	return image
}

func (s Symmetry) move(m Move) Move {
	swap := func(a, b Move) {
		if (m&a == 0) != (m&b == 0) {
			m ^= a | b
		}
	}
	if s.Transpose {
		swap(Up, Left)
		swap(Down, Right)
	}
	if s.FlipX {
		swap(Left, Right)
	}
	if s.FlipY {
		swap(Up, Down)
	}
	return m
}

// Symmetries returns those that map each group of rules onto itself, decoration apart. The identity is the first.
// The order within a group, which only breaks ties, doesn't count.
func (p *Program) Symmetries() (symmetries []Symmetry) {
	scope := p.ScopeOfAnyLevel()
	play := scope.Filter(scope.Substance().Has)
	groups := slices.Concat(play.Early, play.Late)
	originals := make([]map[string]bool, len(groups))
	for i, g := range groups {
		originals[i] = Symmetry{}.group(g)
	}
	for bits := range 8 {
		s := Symmetry{Transpose: bits&4 != 0, FlipX: bits&1 != 0, FlipY: bits&2 != 0}
		keeps := func(g Group, original map[string]bool) bool { return maps.Equal(s.group(g), original) }
		if slices.EqualFunc(groups, originals, keeps) {
			symmetries = append(symmetries, s)
		}
	}
	return symmetries
}

func (s Symmetry) group(g Group) map[string]bool {
	rules := map[string]bool{}
	for _, rule := range g.Rules {
		rules[s.rule(rule)] = true
	}
	return rules
}

// rule describes the image of a rule, in the same words from whichever end it is read.
func (s Symmetry) rule(rule *Rule) string {
	direction := s.move(rule.Direction)
	var text strings.Builder
	fmt.Fprint(&text, rule.Commands, rule.Rigid)
	for _, pattern := range rule.Patterns {
		var cells []string
		for _, run := range pattern {
			for _, cell := range run {
				cells = append(cells, s.cell(cell))
			}
			cells = append(cells, "...")
		}
		cells = cells[:len(cells)-1]
		if direction&(Up|Left) != 0 {
			slices.Reverse(cells)
		}
		fmt.Fprint(&text, cells, len(cells) > 1 && direction&(Up|Down) != 0)
	}
	return text.String()
}

func (s Symmetry) cell(c Cell) string {
	var terms []string
	for _, need := range c.Needs {
		need.Move = s.move(need.Move)
		terms = append(terms, fmt.Sprint("need", need))
	}
	for _, put := range c.Puts {
		put.Stop, put.Move = s.move(put.Stop), s.move(put.Move)
		terms = append(terms, fmt.Sprint("put", put))
	}
	slices.Sort(terms)
	return fmt.Sprint(terms, slices.Sorted(slices.Values(c.Lacks)), slices.Sorted(slices.Values(c.Removes)))
}

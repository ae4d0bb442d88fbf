package program

import "slices"

// Scope is all that can happen from some position on. It may allow too much, but never too little.
type Scope struct {
	// Program has the rules that may ever match.
	*Program
	// Exists and Changes say of each object whether it may be on the board, and whether it may come, go or be given
	// a movement.
	Exists, Changes []bool
	// Moves has the movements that each layer may have.
	Moves    []Move
	Commands Command
}

// ScopeOf returns what can happen from a position.
func (p *Program) ScopeOf(from Position) *Scope {
	exists := make([]bool, len(p.Objects))
	add := func(b Board) {
		for _, object := range b.Objects {
			if object != None {
				exists[object] = true
			}
		}
	}
	add(from.Board)
	scope := p.scope(exists)
	if scope.Commands&Restart == 0 {
		return scope
	}
	add(from.Saved)
	return p.scope(exists)
}

// ScopeOfAnyLevel returns what can happen in the game, whatever its levels hold. On the wild layers, anything can.
func (p *Program) ScopeOfAnyLevel(wild ...int) *Scope {
	return p.scope(slices.Repeat([]bool{true}, len(p.Objects)), wild...)
}

func (p *Program) scope(exists []bool, wild ...int) *Scope {
	s := &Scope{Exists: exists, Changes: make([]bool, len(exists)), Moves: make([]Move, len(p.Layers))}
	for _, object := range p.Player.Objects {
		s.Changes[object] = true
		s.Moves[p.LayerOf[object]] = AnyMove
	}
	for _, layer := range wild {
		mark(s.Changes, p.Layers[layer])
		s.Moves[layer] = AnyMove
	}
	waiting := slices.Collect(p.Rules)
	for count := 0; count != len(waiting); {
		count = len(waiting)
		waiting = slices.DeleteFunc(waiting, s.admit)
	}
	s.Program = p
	if len(waiting) > 0 {
		s.Program = p.Filter(s.mayMatch)
	}
	return s
}

func (s *Scope) mayMatch(rule *Rule) bool {
	for cell := range rule.Cells {
		for _, need := range cell.Needs {
			fits := func(object Object) bool { return s.Exists[object] && (need.Move == 0 || s.Changes[object]) }
			if need.Move&^s.Moves[need.Layer] != 0 || !slices.ContainsFunc(need.OneOf, fits) {
				return false
			}
		}
	}
	return true
}

// admit adds what a rule can do, if it may match.
func (s *Scope) admit(rule *Rule) bool {
	if !s.mayMatch(rule) {
		return false
	}
	s.Commands |= rule.Commands
	for cell := range rule.Cells {
		mark(s.Exists, cell.Effect.Gains)
		mark(s.Changes, cell.Effect.Gains)
		mark(s.Changes, cell.Effect.Loses)
		for _, steer := range cell.Effect.Steers {
			if steer.Move != 0 {
				s.Moves[steer.Layer] |= steer.Move
				mark(s.Changes, steer.Of)
			}
		}
	}
	return true
}

func mark(set []bool, objects []Object) {
	for _, object := range objects {
		set[object] = true
	}
}

func anyMarked(set []bool, objects []Object) bool {
	return slices.ContainsFunc(objects, func(object Object) bool { return set[object] })
}

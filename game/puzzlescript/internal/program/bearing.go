package program

import "slices"

// Bearing is the part of a game that has a say in whether a level is won. The rest is decoration.
type Bearing struct {
	scope *Scope
	// Objects and Layers say which objects bear, and on which layers movements do.
	Objects, Layers []bool
	rules           map[*Rule]bool
}

// Has reports whether a rule bears.
func (b *Bearing) Has(rule *Rule) bool { return b.rules[rule] }

// Bearing returns all that could decide a win, even through how long a turn goes on.
func (s *Scope) Bearing() *Bearing {
	b := s.newBearing()
	// An again command runs on if any object has changed, and a loop if anything has, so there even decoration counts.
	for object, changes := range s.Changes {
		b.Objects[object] = b.Objects[object] || changes && s.Commands&Again != 0
	}
	for _, phase := range [...][]Group{s.Early, s.Late} {
		looping := false
		for _, group := range slices.Backward(phase) {
			looping = looping || group.Loop != 0
			if looping {
				b.addChanges(group)
			}
		}
	}
	b.spread()
	return b
}

// Substance returns what bears by a rule or a win condition that reads it. That is what a maker would call play.
func (s *Scope) Substance() *Bearing {
	b := s.newBearing()
	b.spread()
	return b
}

func (s *Scope) newBearing() *Bearing {
	b := &Bearing{s, make([]bool, len(s.Objects)), make([]bool, len(s.Layers)), map[*Rule]bool{}}
	mark(b.Objects, s.Player.Objects)
	for _, win := range s.Wins {
		mark(b.Objects, win.Subject.Objects)
		mark(b.Objects, win.On.Objects)
	}
	return b
}

func (b *Bearing) addChanges(group Group) {
	for _, rule := range group.Rules {
		for cell := range rule.Cells {
			mark(b.Objects, cell.Effect.Gains)
			mark(b.Objects, cell.Effect.Loses)
			for _, steer := range cell.Effect.Steers {
				b.Layers[steer.Layer] = true
			}
		}
	}
}

// spread adds the rules that change what bears, and what those read, until no more does.
func (b *Bearing) spread() {
	waiting := slices.Collect(b.scope.Rules)
	slices.Reverse(waiting) // a rule mostly serves those below it
	for count := -1; count != len(waiting); {
		count = len(waiting)
		b.addCollisions()
		waiting = slices.DeleteFunc(waiting, b.admit)
	}
}

// addCollisions adds all that can stand in the way of an object that bears.
func (b *Bearing) addCollisions() {
	for layer, objects := range b.scope.Layers {
		travels := func(object Object) bool { return b.Objects[object] && b.scope.Changes[object] }
		if b.scope.Moves[layer] != 0 && (b.Layers[layer] || slices.ContainsFunc(objects, travels)) {
			b.Layers[layer] = true
			mark(b.Objects, objects)
		}
	}
}

func (b *Bearing) admit(rule *Rule) bool {
	if rule.Commands == 0 && !rule.Rigid && !b.changedBy(rule) {
		return false
	}
	b.rules[rule] = true
	for cell := range rule.Cells {
		mark(b.Objects, cell.Lacks)
		for _, need := range cell.Needs {
			mark(b.Objects, need.OneOf)
			b.Layers[need.Layer] = b.Layers[need.Layer] || need.Still || need.Move != 0
		}
		for _, put := range cell.Puts {
			b.Layers[put.Layer] = b.Layers[put.Layer] || rule.Rigid && put.Claims
		}
	}
	return true
}

func (b *Bearing) changedBy(rule *Rule) bool {
	steers := func(steer Steer) bool { return b.Layers[steer.Layer] && b.scope.Moves[steer.Layer] != 0 }
	for cell := range rule.Cells {
		e := &cell.Effect
		if anyMarked(b.Objects, e.Gains) || anyMarked(b.Objects, e.Loses) || slices.ContainsFunc(e.Steers, steers) {
			return true
		}
	}
	return false
}

// Reduced returns the scope without its decoration.
func (s *Scope) Reduced() *Scope {
	b := s.Bearing()
	reduced := *s
	reduced.Program = s.Filter(b.Has)
	reduced.Exists = slices.Clone(s.Exists)
	reduced.Moves = slices.Clone(s.Moves)
	for object, bears := range b.Objects {
		reduced.Exists[object] = s.Exists[object] && bears
	}
	for layer, bears := range b.Layers {
		if !bears {
			reduced.Moves[layer] = 0
		}
	}
	return &reduced
}

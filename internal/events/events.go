// Package events finds the turns of a solution that do more than walk, in any game.
//
// A turn is a walk if all the players take the same single step, with whatever they carry, and nothing else changes
// but decoration and invisible markers. Any other turn is an event: a push, a slide, a jump or a key picked up.
package events

import (
	"image"
	"slices"

	"cratemill/game"
)

// Story is what happens in a solution.
type Story struct {
	// Frames has the start, and then the position after each turn.
	Frames []game.Frame
	Events []Event
	// Touched has the cells where a player stands or something changes.
	Touched map[image.Point]bool
}

// Event is a turn that does more than walk.
type Event struct {
	// Turn counts from 0.
	Turn int
	Key  game.Key
	// Cells are those where something other than a player came or went, or else those of the players.
	Cells []image.Point
}

// Of plays a solution, as far as it can be played.
func Of(p game.Puzzle, solution string) Story {
	play, _ := game.Replay(p, solution) // the play so far has a story too
	var ignored []string
	for _, object := range p.Game().Palette().Objects {
		if object.Player || object.Decoration || isInvisible(object.Sprite) {
			ignored = append(ignored, object.Name)
		}
	}
	s := Story{Touched: map[image.Point]bool{}}
	var before []image.Point
	for i, state := range play.States {
		s.Frames = append(s.Frames, p.Frame(state))
		players := game.Players(nil, p, state)
		for _, cell := range players {
			s.Touched[cell] = true
		}
		if i > 0 {
			const lowerCase = 'a' - 'A'
			t := turn{before: before, after: players, changes: changesBetween(s.Frames[i-1], s.Frames[i], ignored)}
			s.add(t, Event{Turn: i - 1, Key: game.Key(play.Moves[i-1] | lowerCase)})
		}
		before = players
	}
	return s
}

func isInvisible(sprite image.Image) bool {
	if sprite == nil {
		return false
	}
	bounds := sprite.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if _, _, _, alpha := sprite.At(x, y).RGBA(); alpha > 0 {
				return false
			}
		}
	}
	return true
}

// turn is where the players were and are, and what else came or went.
type turn struct {
	before, after []image.Point
	changes       []change
}

type change struct {
	cell   image.Point
	object string
	came   bool
}

func changesBetween(from, to game.Frame, ignored []string) (changes []change) {
	note := func(cell image.Point, has, lacks []string, came bool) {
		for _, object := range has {
			if !slices.Contains(lacks, object) && !slices.Contains(ignored, object) {
				changes = append(changes, change{cell, object, came})
			}
		}
	}
	for y, row := range from {
		for x, was := range row {
			if now := to[y][x]; !slices.Equal(was, now) {
				note(image.Pt(x, y), was, now, false)
				note(image.Pt(x, y), now, was, true)
			}
		}
	}
	return changes
}

func (s *Story) add(t turn, event Event) {
	for _, c := range t.changes {
		s.Touched[c.cell] = true
		event.Cells = append(event.Cells, c.cell)
	}
	if t.isWalk() {
		return
	}
	if event.Cells == nil {
		event.Cells = slices.Concat(t.before, t.after)
	}
	s.Events = append(s.Events, event)
}

func (t turn) isWalk() bool {
	if len(t.before) != len(t.after) || len(t.before) == 0 {
		return false
	}
	step := t.after[0].Sub(t.before[0])
	for i, from := range t.before {
		if from.Add(step) != t.after[i] {
			return false
		}
	}
	isNotCarried := func(c change) bool {
		cells, other := t.before, change{c.cell.Add(step), c.object, true}
		if c.came {
			cells, other = t.after, change{c.cell.Sub(step), c.object, false}
		}
		return !slices.Contains(cells, c.cell) || !slices.Contains(t.changes, other)
	}
	return step.X*step.X+step.Y*step.Y <= 1 && !slices.ContainsFunc(t.changes, isNotCarried)
}

// Lines counts the events, taking those that follow each other with one key as one.
func (s Story) Lines() int {
	return s.runs(func(last, next Event) bool { return next.Turn == last.Turn+1 && next.Key == last.Key })
}

// Tasks counts the events, taking those as one that go on in a cell where the last left off.
func (s Story) Tasks() int {
	return s.runs(func(last, next Event) bool {
		return slices.ContainsFunc(next.Cells, func(cell image.Point) bool { return slices.Contains(last.Cells, cell) })
	})
}

func (s Story) runs(continues func(last, next Event) bool) (runs int) {
	for i, event := range s.Events {
		if i == 0 || !continues(s.Events[i-1], event) {
			runs++
		}
	}
	return runs
}

package mutate

import (
	"context"
	"fmt"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/internal/events"
	"cratemill/internal/near"
	"cratemill/solver"
)

const (
	// studyEffort is what all the examples may cost to solve, and exampleEffort is what one may.
	studyEffort, exampleEffort = 1_500_000, 150_000
	// enoughLost is the percentage of lost positions that makes a level more than a chore.
	enoughLost = 40
	// mostCells is the size of the largest sketch, and of the largest board that the settings may ask for.
	mostCells = 64 * 64
)

// example is a level to start from. Its depth is zero if its par is unknown.
type example struct {
	board.Board
	depth
	// effort is what it cost to solve.
	effort int
	// uses are the rules without which its solution fails.
	uses []game.Rule
}

// depth is how much there is to a level's solution.
type depth struct {
	par int
	// steps is its lines plus its tasks, so a walk adds nothing, and turning to another piece counts double.
	steps int
}

func depthOf(story events.Story) depth {
	return depth{par: len(story.Frames) - 1, steps: story.Lines() + story.Tasks()}
}

func (m *Maker) study(ctx context.Context, puzzles []game.Puzzle) error {
	var seen []board.Example
	left := studyEffort
	for i, p := range puzzles {
		// Each has an equal share of what is left, and the early ones, which are mostly small, may overdraw it.
		e, frames, err := m.studyLevel(ctx, p, min(exampleEffort, 3*left/(len(puzzles)-i+2)))
		if err != nil {
			return err
		}
		left -= e.effort
		m.startsInMotion = m.startsInMotion || startsInMotion(p)
		m.examples, seen = append(m.examples, e), append(seen, board.Example{Board: e.Board, Frames: frames})
	}
	m.habits, m.lessons = board.Learn(seen), m.findLessons()
	return m.studySettings(ctx)
}

func (m *Maker) studyLevel(ctx context.Context, p game.Puzzle, effort int) (example, []game.Frame, error) {
	result, err := solveWithin(ctx, p, effort, 0)
	e := example{Board: m.alphabet.Read(p.Drawing().Rows).Bordered(), effort: result.effort}
	m.known.Add(near.ShapeOfPuzzle(p, result.Solution), true)
	if err != nil || result.Status != solver.Solved {
		return e, nil, err
	}
	story := events.Of(p, result.Solution)
	e.depth = depthOf(story)
	if m.leastLost < enoughLost {
		lost, _, err := lostPct(ctx, p, result)
		if err != nil {
			return e, nil, err
		}
		m.leastLost = max(m.leastLost, min(lost, enoughLost))
	}
	for _, rule := range parts(p).Rules() {
		if !stillWins(parts(p).WithoutRule(rule), result.Solution) {
			e.uses = append(e.uses, rule)
		}
	}
	return e, story.Frames, nil
}

func (m *Maker) studySettings(ctx context.Context) error {
	s := &m.settings
	if s.Width*s.Height > mostCells || max(s.Width, s.Height) > mostCells {
		return fmt.Errorf("a level of %dx%d is past the limit of %d cells", s.Width, s.Height, mostCells)
	}
	switch {
	case s.Vary != nil:
		p, err := s.Game.Load(game.Drawing{Rows: s.Vary.Rows})
		if err != nil {
			return fmt.Errorf("the level to start from: %w", err)
		}
		original, _, err := m.studyLevel(ctx, p, exampleEffort)
		m.original = &original
		return err
	case s.Sketch != nil:
		sketch, err := m.alphabet.ReadSketch(s.Sketch.Rows, m.examples[0].Board)
		m.sketch = &sketch
		switch {
		case err != nil:
			return err
		case len(sketch.Cells) > mostCells:
			return fmt.Errorf("the sketch has %d cells, which is past the limit of %d", len(sketch.Cells), mostCells)
		case s.Width > 0 && (sketch.Width > s.Width || sketch.Height > s.Height):
			return fmt.Errorf("the sketch is %dx%d, which is more than the size asked for", sketch.Width, sketch.Height)
		}
	}
	return nil
}

// findLessons orders the rules that the examples use, from the most used. If the first half of a ramp is too short for
// all, rules that always go together share a lesson.
func (m *Maker) findLessons() []game.Rule {
	usedIn := map[game.Rule][]int{}
	for i, e := range m.examples {
		for _, rule := range e.uses {
			usedIn[rule] = append(usedIn[rule], i)
		}
	}
	lessons := slices.DeleteFunc(slices.Clone(m.distinct), func(rule game.Rule) bool { return usedIn[rule] == nil })
	slices.SortStableFunc(lessons, func(a, b game.Rule) int { return len(usedIn[b]) - len(usedIn[a]) })
	room := m.settings.Ramp / 2
	for i := len(lessons) - 1; i > 0 && len(lessons) > room; i-- {
		goesWith := func(rule game.Rule) bool { return slices.Equal(usedIn[rule], usedIn[lessons[i]]) }
		if slices.ContainsFunc(lessons[:i], goesWith) {
			lessons = slices.Delete(lessons, i, i+1)
		}
	}
	return lessons[:min(len(lessons), room)]
}

package graph

import (
	"context"
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// Stepper follows a level one step at a time, under built-in rules.
type Stepper struct {
	board  *level.Board
	rules  level.Rules
	colors []string
	// goals counts those in the player's area.
	goals  int
	useful func(level.Cell) bool
}

// NewStepper takes a test of whether a crate on a cell is in the player's area, and may reach a goal.
func NewStepper(b *level.Board, rules level.Rules, useful func(level.Cell) bool) *Stepper {
	s := &Stepper{board: b, rules: rules, colors: b.Colors(), useful: useful}
	s.goals = s.countUseful(b.Goals())
	return s
}

func (s *Stepper) countUseful(cells []level.Cell) (count int) {
	for _, c := range cells {
		if s.useful(c) {
			count++
		}
	}
	return count
}

func (s *Stepper) cells() int { return s.board.Width() * s.board.Height() }

// Color returns the colour of the crate on a cell, as a [Push] gives it.
func (s *Stepper) Color(p level.Position, crate level.Cell) uint8 {
	if len(s.colors) == 0 {
		return 0
	}
	return uint8(slices.Index(s.colors, s.board.At(p).Square(crate).Color) + 1)
}

// Describe returns what a step does to the crates, and the same as a push, but for the node that it leads to.
func (s *Stepper) Describe(before level.Position, step level.Step) (level.Motion, Push) {
	motion := s.rules.Motion(s.board, before, step)
	first, last := motion.Crates[0][0], motion.Crates[len(motion.Crates)-1]
	push := Push{
		From: Number(s.board, first), Onto: Number(s.board, last[len(last)-1]),
		Move: step.Move, Color: s.Color(before, first),
	}
	if motion.Fell {
		push.Onto = Nowhere
	}
	return motion, push
}

// Region is where the player can walk from one position, which comes first, and the pushes of the graph from there.
type Region struct {
	Positions []level.Position
	Exits     []Exit
}

// Exit is a push, with the position that it leads to in place of a node.
type Exit struct {
	Push
	After level.Position
}

// Region fails with [budget.ErrSpent] if it has more positions than most. Only where walking changes the floor can
// there be more than there are cells.
func (s *Stepper) Region(ctx context.Context, from level.Position, most int) (Region, error) {
	r, seen := Region{Positions: []level.Position{from}}, map[level.Position]bool{from: true}
	var steps []level.Step
	for i := 0; i < len(r.Positions); i++ {
		if len(r.Positions) > max(most, s.cells()) {
			return Region{}, budget.ErrSpent
		}
		if err := ctx.Err(); err != nil {
			return Region{}, err
		}
		steps = s.rules.Steps(steps[:0], s.board, r.Positions[i])
		for _, step := range steps {
			if step.Move.MovesCrate() {
				if _, push := s.Describe(r.Positions[i], step); !s.spoils(push, step.To) {
					r.Exits = append(r.Exits, Exit{push, step.To})
				}
			} else if !seen[step.To] {
				seen[step.To], r.Positions = true, append(r.Positions, step.To)
			}
		}
	}
	return r, nil
}

// spoils reports whether a push is one that the graph leaves out.
func (s *Stepper) spoils(push Push, after level.Position) bool {
	wasted := push.Onto == Nowhere || !s.useful(Cell(s.board, push.Onto))
	return wasted && s.countUseful(after.Crates()) < s.goals
}

// Explore builds the graph and lends it to use, or fails with [budget.ErrSpent].
func (s *Stepper) Explore(ctx context.Context, positions int, use func(*Graph) error) error {
	e := explorer{
		Stepper: s, meter: budget.NewMeter(ctx, positions), most: positions / bulk, nodes: map[level.Position]int32{},
	}
	defer e.meter.Close()
	if _, err := e.enter(ctx, s.board.Start()); err != nil {
		return err
	}
	g := &Graph{First: []int32{0}}
	for node := 0; node < len(e.found); node++ {
		exits, won := e.found[node].exits, e.found[node].won
		e.found[node].exits = nil
		for _, exit := range exits {
			var err error
			exit.To, err = e.enter(ctx, exit.After)
			if err != nil {
				return err
			}
			g.Pushes = append(g.Pushes, exit.Push)
		}
		g.First, g.Won = append(g.First, int32(len(g.Pushes))), append(g.Won, won)
	}
	return use(g)
}

// bulk is how many of the engine's positions take as much memory as one of these.
const bulk = 2

type explorer struct {
	*Stepper
	meter *budget.Meter
	most  int
	// nodes has the node of each position that a push has led to.
	nodes map[level.Position]int32
	found []node
}

type node struct {
	// size counts the positions that can be walked to.
	size  int
	won   bool
	exits []Exit
}

// enter returns the node of a position, and adds one if it is new. If a walk leads from here to a known position, all
// of its region lies in this one. So the two are the same node if their regions are the same size.
func (e *explorer) enter(ctx context.Context, p level.Position) (int32, error) {
	if known, ok := e.nodes[p]; ok {
		return known, nil
	}
	region, err := e.Region(ctx, p, e.most)
	if err != nil {
		return 0, err
	}
	// A region that is larger than the board is charged for the excess, so that the budget bounds the time too.
	charge := bulk + max(len(region.Positions)-e.cells(), 0)
	for _, other := range region.Positions[1:] {
		if known, ok := e.nodes[other]; ok && e.found[known].size == len(region.Positions) {
			e.nodes[p] = known
			return known, e.meter.Spend(charge)
		}
	}
	added := node{size: len(region.Positions), won: e.board.Won(p)}
	if !added.won {
		added.exits = region.Exits
	}
	e.nodes[p], e.found = int32(len(e.found)), append(e.found, added)
	return e.nodes[p], e.meter.Spend(charge + len(added.exits)/bulk)
}

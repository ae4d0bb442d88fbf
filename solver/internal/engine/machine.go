package engine

import (
	"context"
	"sync"

	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// machine is the engine's memory for rooms of one width. It is used again from one board to the next.
type machine[W width] struct {
	room    room[W]
	search  search[W]
	pruner  pruner[W]
	regions regionTable[W]
	runner  runner[W]
	graph   graph.Graph
}

// anyMachine hides the width.
type anyMachine interface {
	load(b *level.Board, floor []level.Cell, p packing, rules level.Rules)
	solve(meter *budget.Meter) (Proof, error)
	solveTo(meter *budget.Meter, t Target) (Proof, error)
	census(meter *budget.Meter, limit int, untilWon bool) (positions int, won bool, err error)
	explore(meter *budget.Meter) (*graph.Graph, error)
	starts(meter *budget.Meter, q Query) ([]Start, error)
}

func (m *machine[W]) load(b *level.Board, floor []level.Cell, p packing, rules level.Rules) {
	m.room.load(b, floor, p, rules)
}

// widths lists the words in each kind of set, narrowest first.
var widths = [...]int{1, 2, 4, 16, 64, 256}

// size makes the generic parts of the engine for one width.
type size struct {
	pool      *sync.Pool
	deadlocks func(*level.Board, []level.Cell, packing, level.Rules) Deadlocks
}

var sizes = map[int]size{
	1: sizeOf[[0]uint64](), 2: sizeOf[[1]uint64](), 4: sizeOf[[3]uint64](),
	16: sizeOf[[15]uint64](), 64: sizeOf[[63]uint64](), 256: sizeOf[[255]uint64](),
}

func sizeOf[W width]() size {
	return size{&sync.Pool{New: func() any { return new(machine[W]) }}, newDeadlocks[W]}
}

// run does some work on a machine loaded with the board, under a meter, and returns the positions spent.
func run(
	ctx context.Context, b *level.Board, rules level.Rules, positions int, work func(anyMachine, *budget.Meter) error,
) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	floor := floorOf(b)
	p, fits := pack(floor, notesFor(b, floor))
	if !fits {
		return 0, ErrTooLarge
	}
	meter := budget.NewMeter(ctx, positions)
	defer meter.Close()
	m := sizes[p.words].pool.Get().(anyMachine)
	m.load(b, floor, p, rules)
	err := work(m, meter)
	if !meter.Large() {
		sizes[p.words].pool.Put(m)
	}
	return meter.Spent(), err
}

// Package budget holds searches to their budget of positions, and all of them together to the machine's memory.
package budget

import (
	"context"
	"errors"
	"math"
)

// BytesAPosition is the most memory that a search uses for each position that it is charged.
const BytesAPosition = 128

// Most is the largest budget in effect, since positions are numbered in 32 bits.
const Most = math.MaxInt32 / 2

// ErrSpent ends a search that needs more positions than its budget.
var ErrSpent = errors.New("over budget")

const (
	// small is how many positions a search may store without reserving memory.
	small      = 1 << 18
	checkEvery = 1 << 9
)

// Meter counts the positions of one search. It may hold the search back, but only the budget decides its result.
type Meter struct {
	ctx          context.Context
	limit, spent int
	// untilCheck runs down with each call and each position, to where Spend has more to do than add.
	untilCheck int
	// reserved is the memory set aside, once the search is no longer small.
	reserved int64
	pool     func() *pool
}

// NewMeter returns a meter for a budget. Close it when the search's memory is no longer in use.
func NewMeter(ctx context.Context, positions int) *Meter {
	return &Meter{ctx: ctx, limit: min(positions, Most), pool: machine}
}

// Spend charges for positions. It fails with [ErrSpent], or when the context ends or memory runs out.
func (m *Meter) Spend(positions int) error {
	m.spent += positions
	m.untilCheck -= positions + 1
	if m.untilCheck < 0 {
		return m.check()
	}
	return nil
}

func (m *Meter) check() error {
	if m.spent > m.limit {
		m.spent = m.limit
		return ErrSpent
	}
	m.untilCheck = min(checkEvery, m.limit-m.spent)
	if m.spent > small {
		if err := m.reserve(); err != nil {
			return err
		}
	}
	return m.ctx.Err()
}

// Spent returns the positions charged so far.
func (m *Meter) Spent() int { return m.spent }

// Large reports whether the search took so much memory that it should be let go, not kept for the next.
func (m *Meter) Large() bool { return m.reserved > 0 }

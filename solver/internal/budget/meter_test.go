package budget

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
)

func meterIn(ctx context.Context, shared *pool, positions int) *Meter {
	m := NewMeter(ctx, positions)
	m.pool = func() *pool { return shared }
	return m
}

func TestMeterAllowsExactlyItsBudget(t *testing.T) {
	for _, limit := range []int{1, 2, checkEvery, 3*checkEvery + 1} {
		m := NewMeter(t.Context(), limit)
		for range limit {
			if err := errors.Join(m.Spend(0), m.Spend(1)); err != nil {
				t.Fatalf("%d of %d: %v", m.Spent(), limit, err)
			}
		}
		if err := m.Spend(1); !errors.Is(err, ErrSpent) || m.Spent() != limit {
			t.Errorf("beyond %d: %v, having spent %d", limit, err, m.Spent())
		}
	}
}

func TestLargeSearchesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const positions = 2 * small
		shared := newPool(3 * small * BytesAPosition)
		first, second := meterIn(t.Context(), shared, positions), meterIn(t.Context(), shared, positions)
		if err := errors.Join(first.Spend(small+1), second.Spend(small)); err != nil {
			t.Fatalf("a small search must not wait: %v", err)
		}
		done := make(chan error, 1)
		go func() { done <- second.Spend(small) }()
		synctest.Wait()
		if len(done) > 0 {
			t.Fatal("two budgets were let into the room of one and a half")
		}

		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if err := meterIn(ctx, shared, positions).Spend(small + 1); !errors.Is(err, context.Canceled) {
			t.Errorf("a waiting search ended with %v", err)
		}

		first.Close()
		if err := <-done; err != nil || second.Spent() != positions {
			t.Errorf("after waiting: %v, having spent %d", err, second.Spent())
		}
	})
}

func TestFillingTheMemoryIsAnErrorAndNotAVerdict(t *testing.T) {
	runtime.GC() // until the first, the heap may be reported as empty
	err := meterIn(t.Context(), newPool(1), Most).Spend(small + 1)
	if err == nil || errors.Is(err, ErrSpent) || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("got %v", err)
	}
}

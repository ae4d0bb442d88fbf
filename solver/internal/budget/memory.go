package budget

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
	"golang.org/x/sync/semaphore"
)

// pool is the memory that the large searches of this process share.
type pool struct {
	bytes int64
	free  *semaphore.Weighted
}

func newPool(bytes int64) *pool { return &pool{bytes, semaphore.NewWeighted(bytes)} }

var machine = sync.OnceValue(func() *pool { return newPool(usableMemory() / 4 * 3) })

// usableMemory is the least of the machine's memory, GOMEMLIMIT, and the limit of the process's own control group,
// which is where Docker, Slurm and systemd set theirs.
func usableMemory() int64 {
	const ifUnknown = 8 << 30
	bytes := int64(min(cmp.Or(memory.TotalMemory(), ifUnknown), math.MaxInt)) // a 32-bit program can address no more
	// This fails outside Linux, and where there is no limit.
	if limit, err := memlimit.FromCgroup(); err == nil {
		bytes = int64(min(uint64(bytes), limit))
	}
	return min(bytes, debug.SetMemoryLimit(-1))
}

// reserve waits until the whole budget fits beside the other searches. Asking only once rules out deadlock. A budget
// larger than the machine runs alone, and fails if it does fill the memory.
func (m *Meter) reserve() error {
	pool := m.pool()
	if m.reserved == 0 {
		need := min(int64(m.limit)*BytesAPosition, pool.bytes)
		if err := pool.free.Acquire(m.ctx, need); err != nil {
			return err
		}
		m.reserved = need
	}
	if int64(m.spent)*BytesAPosition > pool.bytes && liveHeap() > pool.bytes {
		return fmt.Errorf("out of memory: %d positions filled the %d MiB that searches may use here; lower the budget",
			m.spent, pool.bytes>>20)
	}
	return nil
}

func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// Close gives the search's memory to the next in line.
func (m *Meter) Close() {
	const worthCollecting = 64 << 20
	if m.reserved == 0 {
		return
	}
	if m.spent > worthCollecting/BytesAPosition {
		runtime.GC() // or the next search would pile its memory on top of this one's
	}
	m.pool().free.Release(m.reserved)
	m.reserved = 0
}

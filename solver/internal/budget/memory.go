package budget

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"

	"github.com/pbnjay/memory"
	"golang.org/x/sync/semaphore"
)

// room is the memory that the large searches of this process share.
type room struct {
	bytes int64
	free  *semaphore.Weighted
}

func newRoom(bytes int64) *room { return &room{bytes, semaphore.NewWeighted(bytes)} }

var machine = sync.OnceValue(func() *room { return newRoom(usableMemory() / 4 * 3) })

// usableMemory is the least of the machine's memory, its container's limit and GOMEMLIMIT.
func usableMemory() int64 {
	const ifUnknown = 8 << 30
	bytes := int64(min(cmp.Or(memory.TotalMemory(), ifUnknown), math.MaxInt)) // a 32-bit program can address no more
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(path) // absent outside Linux containers, and "max" where there is no limit
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			bytes = min(bytes, limit)
		}
	}
	return min(bytes, debug.SetMemoryLimit(-1))
}

// makeRoom waits until the whole budget fits beside the other searches. Asking only once rules out deadlock. A budget
// larger than the machine runs alone, and fails if it does fill the memory.
func (m *Meter) makeRoom() error {
	room := m.room()
	if m.reserved == 0 {
		need := min(int64(m.limit)*BytesAPosition, room.bytes)
		if err := room.free.Acquire(m.ctx, need); err != nil {
			return err
		}
		m.reserved = need
	}
	if int64(m.spent)*BytesAPosition > room.bytes && liveHeap() > room.bytes {
		return fmt.Errorf("out of memory: %d positions filled the %d MiB that searches may use here; lower the budget",
			m.spent, room.bytes>>20)
	}
	return nil
}

func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// Close gives the search's room to the next in line.
func (m *Meter) Close() {
	const worthCollecting = 64 << 20
	if m.reserved == 0 {
		return
	}
	if m.spent > worthCollecting/BytesAPosition {
		runtime.GC() // or the next search would pile its memory on top of this one's
	}
	m.room().free.Release(m.reserved)
	m.reserved = 0
}

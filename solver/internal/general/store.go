package general

import (
	"bytes"
	"hash/maphash"

	"cratemill/game"
	"cratemill/solver/internal/budget"
)

const (
	pageSize = 1 << 10
	// overhead is the most bytes that a search adds to a position: its parent, its end, its share of the table while
	// that doubles, and a place in a queue.
	overhead = 40
)

// store is a set of positions, numbered in the order in which they were added. Each costs its own bytes, four for its
// parent, four more if lengths differ, and between 5 and 11 in the table. The garbage collector has no pointers to
// follow in any of them.
type store struct {
	pages []page
	count uint32
	// table is open-addressed, and its length is a power of two. A slot is 0 if empty. Otherwise its low bits are a
	// position's number plus one, and those that are left over come from its hash, which spares most comparisons.
	table []uint32
	// seed decides only where a number lies in the table, so no result depends on it.
	seed  maphash.Seed
	meter *budget.Meter

	offered      []offered
	offeredBytes []byte
	// touched keeps the compiler from dropping the first reads of flush.
	touched uint32
}

type offered struct {
	hash           uint64
	parent, length uint32
}

// page holds up to pageSize positions end to end.
type page struct {
	bytes   []byte
	parents []uint32
	// width is the length of each position, until one differs. From then on, ends says where each one ends.
	width int
	ends  []uint32
}

func newStore(meter *budget.Meter) *store {
	return &store{table: make([]uint32, 256), seed: maphash.MakeSeed(), meter: meter}
}

func (s *store) state(number uint32) game.State {
	p, i := &s.pages[number/pageSize], int(number%pageSize)
	if p.ends != nil {
		return p.bytes[p.ends[i]:p.ends[i+1]:p.ends[i+1]]
	}
	return p.bytes[i*p.width : (i+1)*p.width : (i+1)*p.width]
}

func (s *store) parent(number uint32) uint32 {
	return s.pages[number/pageSize].parents[number%pageSize]
}

func (s *store) hash(state game.State) uint64 { return maphash.Bytes(s.seed, state) }

// find returns the slot that a position has, or else would have, and the bits of its hash that belong there.
func (s *store) find(state game.State, hash uint64) (slot *uint32, tag uint32) {
	mask := uint32(len(s.table) - 1)
	tag = uint32(hash>>32) &^ mask
	for i := uint32(hash); ; i++ {
		slot = &s.table[i&mask]
		if *slot == 0 || *slot&^mask == tag && bytes.Equal(s.state(*slot&mask-1), state) {
			return slot, tag
		}
	}
}

func (s *store) has(state game.State) bool {
	slot, _ := s.find(state, s.hash(state))
	return *slot != 0
}

// offer copies a position aside, until the next flush.
func (s *store) offer(state game.State, parent uint32) {
	s.offeredBytes = append(s.offeredBytes, state...)
	s.offered = append(s.offered, offered{s.hash(state), parent, uint32(len(state))})
}

// flush adds the positions that were offered and are new, in their order. It first reads all their slots, since those
// reads needn't wait for one another, and in a large table each one misses the cache.
func (s *store) flush() error {
	offers, rest := s.offered, s.offeredBytes
	s.offered, s.offeredBytes = offers[:0], rest[:0]
	for _, o := range offers {
		s.touched += s.table[uint32(o.hash)&uint32(len(s.table)-1)]
	}
	for _, o := range offers {
		if _, err := s.add(rest[:o.length], o.hash, o.parent); err != nil {
			return err
		}
		rest = rest[o.length:]
	}
	return nil
}

// put adds a position at once, unless it is there, and returns its number.
func (s *store) put(state game.State, parent uint32) (uint32, error) {
	return s.add(state, s.hash(state), parent)
}

// add charges a long position as several, so that a budget bounds memory in any game.
func (s *store) add(state game.State, hash uint64, parent uint32) (number uint32, err error) {
	slot, tag := s.find(state, hash)
	if *slot != 0 {
		return *slot&^tag - 1, nil
	}
	if err := s.meter.Spend(1 + (len(state)+overhead-1)/budget.BytesAPosition); err != nil {
		return 0, err
	}
	if s.count%pageSize == 0 {
		s.addPage(len(state))
	}
	s.pages[len(s.pages)-1].add(state, parent)
	s.count++
	*slot = tag | s.count
	if int(s.count) > len(s.table)/4*3 {
		s.growTable()
	}
	return s.count - 1, nil
}

// addPage lets the first page grow as need be, since most searches are small. Any other has room for as much as the
// last, and an eighth more if that one's positions differed in length.
func (s *store) addPage(width int) {
	next := page{width: width}
	if s.count > 0 {
		last := s.pages[len(s.pages)-1]
		room := len(last.bytes)
		if last.ends != nil {
			room += room / 8
		}
		next.bytes, next.parents = make([]byte, 0, room), make([]uint32, 0, pageSize)
	}
	s.pages = append(s.pages, next)
}

func (p *page) add(state game.State, parent uint32) {
	if p.ends == nil && len(state) != p.width {
		p.ends = make([]uint32, 0, cap(p.parents)+1)
		for i := range len(p.parents) + 1 {
			p.ends = append(p.ends, uint32(i*p.width))
		}
	}
	p.bytes, p.parents = append(p.bytes, state...), append(p.parents, parent)
	if p.ends != nil {
		p.ends = append(p.ends, uint32(len(p.bytes)))
	}
}

func (s *store) growTable() {
	s.table = make([]uint32, 2*len(s.table))
	for number := range s.count {
		state := s.state(number)
		slot, tag := s.find(state, s.hash(state))
		*slot = tag | (number + 1)
	}
}

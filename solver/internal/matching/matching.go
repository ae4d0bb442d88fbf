// Package matching pairs rows with columns at the least total cost, by the Hungarian method. It keeps its work from
// one problem to the next, so changing a few rows costs only what those rows cost.
package matching

import "math"

// Never is the cost of a pair that can't be made.
const Never = math.MaxUint16

const free = -1

// Matching is a square table of costs, and its cheapest pairing.
type Matching struct {
	costs           [][]uint16
	columnOf, rowOf []int
	// discount is taken off the costs in each column. Every paired row has a column that is then its cheapest.
	discount []int64

	// The rest is the scratch space of pair.
	detour  []int64
	via     []int
	columns []int
}

// New returns a matching of n rows, each of which must be set.
func New(n int) *Matching {
	m := &Matching{
		costs: make([][]uint16, n), columnOf: make([]int, n), rowOf: make([]int, n), discount: make([]int64, n),
		detour: make([]int64, n), via: make([]int, n), columns: make([]int, n),
	}
	for i := range n {
		m.columnOf[i], m.rowOf[i] = free, free
	}
	return m
}

// Set gives a row its costs, one for each column. It keeps the slice.
func (m *Matching) Set(row int, costs []uint16) {
	m.costs[row] = costs
	if column := m.columnOf[row]; column != free {
		m.columnOf[row], m.rowOf[column] = free, free
	}
}

// Solve returns the least total, and how many costs it read. It reports false if every pairing has a cost of [Never].
func (m *Matching) Solve() (total, read int, ok bool) {
	for row, column := range m.columnOf {
		if column != free {
			continue
		}
		scanned, ok := m.pair(row)
		read += scanned
		if !ok {
			return 0, read, false
		}
	}
	for row, column := range m.columnOf {
		total += int(m.costs[row][column])
	}
	return total, read, true
}

// Column returns the column that Solve gave to a row.
func (m *Matching) Column(row int) int { return m.columnOf[row] }

// Rise returns a lower bound on how much the total of Solve would rise if a row had other costs.
func (m *Matching) Rise(row int, costs []uint16) int {
	least := int64(math.MaxInt64)
	for column, cost := range costs {
		least = min(least, int64(cost)-m.discount[column])
	}
	own := m.columnOf[row]
	return int(least - (int64(m.costs[row][own]) - m.discount[own]))
}

// pair finds a column for a row. It is Dijkstra's search for the cheapest chain of rows that each give way to the last.
func (m *Matching) pair(newcomer int) (read int, ok bool) {
	const far = math.MaxInt64
	for column := range m.columns {
		m.columns[column], m.detour[column] = column, far
	}
	row, spent := newcomer, int64(0)
	for settled := range m.columns {
		rest, costs, nearest, least := m.columns[settled:], m.costs[row], 0, int64(far)
		for i, column := range rest {
			detour := spent + int64(costs[column]) - m.discount[column]
			if costs[column] != Never && detour < m.detour[column] {
				m.detour[column], m.via[column] = detour, row
			}
			if detour := m.detour[column]; detour < least || detour == least && m.rowOf[column] == free {
				nearest, least = i, detour
			}
		}
		read += len(rest)
		if least == far {
			break
		}
		rest[0], rest[nearest] = rest[nearest], rest[0]
		column := rest[0]
		row = m.rowOf[column]
		if row == free {
			m.shift(m.columns[:settled], column)
			return read, true
		}
		spent = least - (int64(m.costs[row][column]) - m.discount[column])
	}
	return read, false
}

// shift moves each row of the chain that ends in a free column on to its new one.
func (m *Matching) shift(settled []int, end int) {
	for _, column := range settled {
		m.discount[column] += m.detour[column] - m.detour[end]
	}
	for column := end; column != free; {
		row := m.via[column]
		m.rowOf[column] = row
		m.columnOf[row], column = column, m.columnOf[row]
	}
}

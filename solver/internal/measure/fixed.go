package measure

import "math/bits"

// One is 1 in the fixed point of terms and weights, which count thousandths.
const One = 1000

// log2 returns the logarithm of a positive number, in thousandths.
func log2(n int64) int64 {
	const point, places = 31, 20
	log := int64(bits.Len64(uint64(n)) - 1)
	// Squaring a number between 1 and 2 shifts the next binary place of its logarithm into view.
	rest := uint64(n) << (63 - log) >> (63 - point)
	for range places {
		rest = rest * rest >> point
		overflow := rest >> (point + 1)
		log, rest = log<<1|int64(overflow), rest>>overflow
	}
	return (log*One + 1<<(places-1)) >> places
}

// logCount is the logarithm of one more than a count, which may be 0.
func logCount(count int) int64 { return log2(int64(count) + 1) }

// chance is the probability mantissa / 2^(32 + halvings). A long level's is far too small for fixed point.
type chance struct {
	mantissa uint32 // its top bit is set, unless the chance is never
	halvings int32
}

var (
	never   = chance{0, 1 << 30}
	certain = chance{1 << 31, -1}
)

// scaled returns the chance mantissa / 2^(32 + halvings), for a mantissa of any size but 0.
func scaled(mantissa uint64, halvings int32) chance {
	zeros := bits.LeadingZeros64(mantissa)
	return chance{uint32(mantissa << zeros >> 32), halvings + int32(zeros) - 32}
}

// surprise returns -log2 of a chance other than never, in thousandths.
func (c chance) surprise() int64 { return (32+int64(c.halvings))*One - log2(int64(c.mantissa)) }

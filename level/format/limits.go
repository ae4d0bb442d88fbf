package format

import (
	"errors"
	"fmt"
)

// ErrLimit is wrapped by the error for a file that is beyond one of the limits.
var ErrLimit = errors.New("the file is beyond a limit")

// The limits are far above real files. They keep time and memory in proportion to the size of the input.
const (
	mebibyte = 1 << 20

	// Sizes count unpacked bytes. JSON gets more, since our own files carry a kilobyte of measures a level.
	maxTextSize       = 256 * mebibyte
	maxJSONSize int64 = 2048 * mebibyte
	// Beyond its first freeGrowth bytes, gzip may unpack to maxGzipRatio times its size.
	maxGzipRatio = 200
	// Beyond their first freeGrowth bytes, boards and solutions may take maxGrowthRatio times the file's size.
	maxGrowthRatio = 16
	freeGrowth     = 64 * mebibyte

	maxLevels = 5_000_000
	maxLines  = 30_000_000
	// Beyond its first freeLines, a text may have maxLinesPerByte lines to each byte that is stored, packed or not.
	freeLines       = 1_000_000
	maxLinesPerByte = 2
	// leastLinesALevel turns that into a limit on levels, in any format.
	leastLinesALevel = 4
	// maxIdleLines is the most lines of text, or rows of one board, between two crates.
	maxIdleLines = 100_000
	// maxNesting is for XML elements, run-length groups and PuzzleScript's names. JSON's decoder stops at 10,000.
	maxNesting = 64
	// maxDoubts is as many as anyone would read.
	maxDoubts = 100
	// maxRunLength is the most characters that one run-length line or solution may stand for.
	maxRunLength = 1_000_000
)

func beyondLimit(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))
}

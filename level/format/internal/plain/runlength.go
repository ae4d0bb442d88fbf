package plain

import (
	"errors"
	"fmt"

	"cratemill/level/format/internal/draft"
)

// maxRunLength is the most characters that one run-length line or solution may stand for.
const maxRunLength = 1_000_000

var (
	errRunTooLong  = fmt.Errorf("the run-length code stands for more than %d characters", maxRunLength)
	errRunTooDeep  = fmt.Errorf("the run-length code nests more than %d groups", draft.MaxNesting)
	errRunBrackets = errors.New("the brackets of the run-length code don't match")
	errRunDangles  = errors.New("a run-length count has nothing after it")
)

// ExpandRuns undoes SOK's run-length code, in which "3#" is "###" and "2(#-)" is "#-#-". Even when it fails, it
// returns what it has made, so that the caller can count the work.
func ExpandRuns(code string) (string, error) {
	type group struct{ start, count int }
	var open []group
	var out []byte
	count, counted := 0, false
	for i := range len(code) {
		char := code[i]
		if '0' <= char && char <= '9' {
			count, counted = min(10*count+int(char-'0'), maxRunLength+1), true
			continue
		}
		run := group{len(out), max(count, 1)}
		switch {
		case counted && count == 0:
			return string(out), errors.New("a run-length count is 0")
		case char == '(' && len(open) == draft.MaxNesting:
			return string(out), errRunTooDeep
		case char == '(':
			open = append(open, run)
		case char == ')' && (counted || len(open) == 0):
			return string(out), errRunBrackets
		case char == ')':
			run, open = open[len(open)-1], open[:len(open)-1]
		default:
			out = append(out, char)
		}
		unit := out[run.start:]
		if int64(run.start)+int64(len(unit))*int64(run.count) > maxRunLength {
			return string(out), errRunTooLong
		}
		for n := 1; n < run.count && len(unit) > 0; n++ {
			out = append(out, unit...)
		}
		count, counted = 0, false
	}
	switch {
	case counted:
		return string(out), errRunDangles
	case len(open) > 0:
		return string(out), errRunBrackets
	}
	return string(out), nil
}

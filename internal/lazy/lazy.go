// Package lazy compiles regular expressions when they are first used. A file needs few of the readers' many, and
// compiling all would take a command longer than solving a dozen levels.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that returns the compiled expression, and panics if it is not valid.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

package format

import (
	"regexp"
	"sync"
)

// pattern compiles a regular expression when it is first used. A file needs few of them, and compiling all would take
// a command longer than solving a dozen levels.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

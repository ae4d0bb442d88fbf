package review

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"cratemill/internal/record"
)

// commands are what the page's empty screens suggest. Each is left out where it would fail.
type commands struct {
	Generate string `json:"generate"`
	Export   string `json:"export,omitempty"`
	Trace    string `json:"trace,omitempty"`
}

func (s *server) commandsFor(now snapshot) commands {
	levels := " --levels " + quoted(s.file.path)
	c := commands{Generate: "cratemill generate --count 100" + levels}
	if _, err := os.Stat(filepath.Dir(s.file.path)); err != nil {
		c.Generate = makeFolder(filepath.Dir(s.file.path)) + " && " + c.Generate
	}
	isAccepted := func(l *record.Level) bool { return l.Status == record.Accepted }
	isHeldBack := func(l *record.Level) bool { return isAccepted(l) && l.Par == nil && (!s.bounds || l.Best == 0) }
	if slices.ContainsFunc(now.Levels, isAccepted) && !slices.ContainsFunc(now.Levels, isHeldBack) {
		c.Export = "cratemill export --out pack.xsb" + levels
		if s.bounds {
			c.Export += " --bounds"
		}
	}
	if at := slices.IndexFunc(now.Levels, func(l *record.Level) bool { return l.Par != nil }); at >= 0 {
		c.Trace = "cratemill trace " + quoted(s.file.path) + " --level " + quoted(now.Levels[at].ID) + " > trace.json"
	}
	return c
}

func makeFolder(path string) string {
	if runtime.GOOS == "windows" {
		return "mkdir " + quoted(path)
	}
	return "mkdir -p " + quoted(path)
}

var plainWord = regexp.MustCompile(`^[\w./:+-]+$`)

// quoted spells a word for this system's shell.
func quoted(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows": // where no path has a double quote
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

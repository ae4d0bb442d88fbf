package main

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cratemill/level/format"
)

var namesACopy = regexp.MustCompile(`(?i)\b(copy|backup|old)\b|_(copy|backup|old)\b| \(\d+\)`)

// kindOfFile is the same for files that lie side by side and are written alike.
func kindOfFile(path string) string {
	kind := filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))
	if namesACopy.MatchString(filepath.Base(path)) {
		return kind + " copy"
	}
	return kind
}

// copiesAmong returns the original of each file that only repeats the levels of files of another kind. A repeat among
// files of one kind is a fault for the gate to name. Unless its name says otherwise, the kind with the most
// levels is the original.
func copiesAmong(files []levelFile) (originals map[string]string) {
	sizes := map[string]int{}
	for _, file := range files {
		sizes[kindOfFile(file.name)] += len(file.Levels)
	}
	copyWords := func(file levelFile) int { return len(namesACopy.FindAllString(file.name, -1)) }
	depth := func(file levelFile) int { return strings.Count(file.name, string(filepath.Separator)) }
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b levelFile) int {
		return cmp.Or(copyWords(a)-copyWords(b), sizes[kindOfFile(b.name)]-sizes[kindOfFile(a.name)], depth(a)-depth(b))
	})
	type claim struct {
		rows, solution string
		par            int
	}
	claimOf := func(l format.Level) claim {
		return claim{strings.Join(l.Rows, "\n"), l.Solution, *cmp.Or(l.Par, new(int))}
	}
	holders, originals := map[claim]string{}, map[string]string{}
	for _, file := range files {
		isNew := func(l format.Level) bool {
			holder := holders[claimOf(l)]
			return holder == "" || len(l.Rows) == 0 || kindOfFile(holder) == kindOfFile(file.name)
		}
		if len(file.Doubts) == 0 && !slices.ContainsFunc(file.Levels, isNew) {
			originals[file.name] = holders[claimOf(file.Levels[0])]
			continue
		}
		for _, l := range file.Levels {
			holders[claimOf(l)] = cmp.Or(holders[claimOf(l)], file.name)
		}
	}
	return originals
}

package main

import (
	"fmt"
	"slices"
	"strconv"

	"cratemill/level/format"
)

// place is a level among those of several files. Its position counts through them all, from 1.
type place struct {
	file     *levelFile
	level    *format.Level
	position int
}

func placesIn(files []levelFile) (all []place) {
	for f := range files {
		for i := range files[f].Levels {
			all = append(all, place{&files[f], &files[f].Levels[i], len(all) + 1})
		}
	}
	return all
}

// narrowed returns the file that has the level that --level names, with that level alone.
// A number is always a position, and an id goes before a title.
func narrowed(files []levelFile, pick string) (levelFile, error) {
	all := placesIn(files)
	those := func(matches func(place) bool) []place {
		return slices.DeleteFunc(slices.Clone(all), func(p place) bool { return !matches(p) })
	}
	matches := those(func(p place) bool { return p.level.ID == pick })
	if position, err := strconv.Atoi(pick); err == nil {
		matches = those(func(p place) bool { return p.position == position })
	} else if len(matches) == 0 {
		matches = those(func(p place) bool { return p.level.Title == pick })
	}
	switch len(matches) {
	case 0:
		return levelFile{}, fmt.Errorf(
			"%s no level %q: --level takes an id, a title that isn't a number, or a position from 1 to %d",
			holder(files), pick, len(all))
	case 1:
		file := *matches[0].file
		file.Levels, file.Runs, file.Order = []format.Level{*matches[0].level}, nil, nil // one level is not the run
		return file, nil
	}
	return levelFile{}, fmt.Errorf("%s %d levels called %q: give --level a position, such as %d or %d",
		holder(files), len(matches), pick, matches[0].position, matches[1].position)
}

// holder begins a sentence about what some files hold.
func holder(files []levelFile) string {
	if len(files) == 1 {
		return files[0].name + " has"
	}
	return fmt.Sprintf("the %d files have", len(files))
}

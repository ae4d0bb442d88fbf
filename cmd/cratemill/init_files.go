package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cratemill/level/format"
)

// holdings are the levels that were found.
type holdings struct {
	// paths are files, and folders in which every file has levels.
	paths  []string
	files  []levelFile
	doubts []string
}

func (c *initCommand) gather(args []string) (found holdings) {
	for _, arg := range args {
		paths := []string{arg}
		if isFolder(arg) {
			paths, _ = filesBelow(arg) // load has met any error
		}
		var kept, left []string
		var files []levelFile
		for _, path := range paths {
			pack, err := beside(c.layout, path).Read(bytes.NewReader(c.texts[path]))
			switch {
			case err == nil && (slices.ContainsFunc(pack.Levels, isValid) || isLikeSome(path, kept) && pack.Format != format.JS):
				kept, files = append(kept, path), append(files, levelFile{name: path, Pack: pack})
			case !holdsNoLevel.MatchString(filepath.Base(path)):
				left = append(left, path)
			}
		}
		for _, path := range left {
			if path == arg || isLikeSome(path, kept) && files[len(files)-1].Format != format.JS {
				found.doubts = append(found.doubts, path+" is left out, since it has no valid level when it is read this way")
			}
		}
		originals := copiesAmong(files)
		for _, file := range files {
			if original, isCopy := originals[file.name]; isCopy {
				left = append(left, file.name)
				found.doubts = append(found.doubts, fmt.Sprintf("%s is left out as a copy of %s", file.name, original))
			} else {
				found.files, found.doubts = append(found.files, file), append(found.doubts, doubtsAbout(file)...)
			}
		}
		kept = slices.DeleteFunc(kept, func(path string) bool { return originals[path] != "" })
		found.paths = append(found.paths, asFolders(kept, left, arg)...)
	}
	return found
}

func doubtsAbout(file levelFile) (doubts []string) {
	for _, warning := range file.Warnings {
		doubts = append(doubts, file.name+": "+warning)
	}
	if invalid := slices.DeleteFunc(slices.Clone(file.Levels), isValid); len(invalid) > 0 {
		doubts = append(doubts, fmt.Sprintf("%s (%d invalid in that file)", file.whyInvalid(invalid[0]), len(invalid)))
	}
	return doubts
}

func isValid(l format.Level) bool { return l.Board() != nil }

// isLikeSome reports whether one of the others is in the same folder, with the same extension.
func isLikeSome(path string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return filepath.Dir(other) == filepath.Dir(path) && filepath.Ext(other) == filepath.Ext(path)
	})
}

// asFolders names a folder or a pattern in place of its files where that takes in nothing that was left out, so that
// the gate sees the levels that are added later.
func asFolders(kept, left []string, arg string) (paths []string) {
	for _, path := range kept {
		folder := filepath.Dir(path)
		switch inFolder := func(other string) bool {
			return folder == "." || strings.HasPrefix(other, folder+string(filepath.Separator))
		}; {
		case !isFolder(arg):
		case len(left) == 0 && filepath.Clean(arg) != ".":
			path = arg
		case !slices.ContainsFunc(left, inFolder) && folder != "." && !slices.ContainsFunc(kept, func(other string) bool { return inFolder(other) && filepath.Dir(other) != folder }):
			path = folder
		case !isLikeSome(path, left) && !slices.Contains([]string{"", ".json"}, filepath.Ext(path)) && !strings.ContainsAny(path, "*?["):
			path = filepath.Join(folder, "*"+filepath.Ext(path))
		}
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

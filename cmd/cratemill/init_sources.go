package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cratemill/internal/lazy"
)

var (
	isProjectFile = lazy.Regexp(`(?i)^(\.git|package\.json|cargo\.toml|go\.mod|pom\.xml|build\.gradle.*|` +
		`project\.godot|cmakelists\.txt|makefile|.*\.sln|index\.html)$`)
	isSourceCode = lazy.Regexp(
		`(?i)\.([cm]?js|[jt]sx|ts|vue|html|py|lua|gd|[ch](pp)?|cc|cs|java|kt|rs|go|rb|swift|dart)$`)
)

// isProject reports whether a path is the working folder, or another that has a project's own files.
func isProject(path string) bool {
	entries, _ := os.ReadDir(path) // a file has none
	isOwn := func(e fs.DirEntry) bool { return isProjectFile().MatchString(e.Name()) }
	return filepath.Clean(path) == "." || slices.ContainsFunc(entries, isOwn)
}

// projectAround returns the nearest project at or above a path in the working folder, and else the path's own folder.
func projectAround(path string) string {
	if working, err := os.Getwd(); err == nil && filepath.IsAbs(path) && isWithin(path, working) {
		path, _ = filepath.Rel(working, path) // it lies within
	}
	if !filepath.IsLocal(path) {
		if isFolder(path) {
			return path
		}
		return filepath.Dir(path)
	}
	for !isProject(path) {
		path = filepath.Dir(path)
	}
	return filepath.Clean(path)
}

// sourcesAround returns some of the game's other code, which may say what its symbols stand for.
func (c *initCommand) sourcesAround(path string) (sources [][]byte) {
	const mostSeen, mostRead, largest = 5000, 200, 128 << 10
	folder, seen := projectAround(path), 0
	// What can't be read is only one hint less.
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		seen++
		if err != nil || seen > mostSeen || len(sources) == mostRead {
			return fs.SkipAll
		}
		name := entry.Name()
		isOthers := strings.HasPrefix(name, ".") || name == "node_modules" || isCopyOrTest().MatchString(name+"/")
		if entry.IsDir() && path != folder && isOthers {
			return fs.SkipDir
		}
		if !isSourceCode().MatchString(name) || c.game.Files[path] != nil {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= largest {
			text, _ := os.ReadFile(path)
			sources = append(sources, text)
		}
		return nil
	})
	return sources
}

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// projectAround returns the nearest folder at or above a path that has a project's own files, up to the working one.
func projectAround(path string) (folder string, found bool) {
	working, err := os.Getwd()
	if err != nil {
		return "", false
	}
	if filepath.IsAbs(path) {
		path, err = filepath.Rel(working, path)
	}
	if err != nil || !filepath.IsLocal(path) {
		return "", false
	}
	isProjectFile := regexp.MustCompile(`(?i)^(\.git|package\.json|cargo\.toml|go\.mod|pom\.xml|build\.gradle.*|project\.godot|cmakelists\.txt|makefile|.*\.sln)$`)
	for folder = filepath.Clean(path); ; folder = filepath.Dir(folder) {
		entries, _ := os.ReadDir(folder) // a file has none
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isProjectFile.MatchString(e.Name()) }) {
			return folder, true
		}
		if folder == "." {
			return "", false
		}
	}
}

// sourcesAround returns some of the game's other code, which may say what its symbols stand for.
func (c *initCommand) sourcesAround(path string) (sources [][]byte) {
	const mostSeen, mostRead, largest = 5000, 200, 64 << 10
	folder, found := projectAround(path)
	if !found {
		return nil
	}
	isSourceCode := regexp.MustCompile(`(?i)\.([cm]?js|[jt]sx|ts|vue|py|lua|gd|[ch](pp)?|cc|cs|java|kt|rs|go|rb|swift|dart)$`)
	seen := 0
	// What can't be read is only one hint less.
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if seen++; err != nil || seen > mostSeen || len(sources) == mostRead {
			return fs.SkipAll
		}
		name := entry.Name()
		if entry.IsDir() && path != folder && (strings.HasPrefix(name, ".") || name == "node_modules" || isCopyOrTest.MatchString(name+"/")) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= largest && isSourceCode.MatchString(name) && c.texts[path] == nil {
			if text, err := os.ReadFile(path); err == nil {
				sources = append(sources, text)
			}
		}
		return nil
	})
	return sources
}

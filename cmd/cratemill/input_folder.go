package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// readFolder reads every file in and below a folder. One that can't be read hides no other, and gets a doubt.
func (in *input) readFolder(cmd *cobra.Command, folder string) (files []levelFile, err error) {
	paths, err := in.filesAt(folder)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, path := range paths {
		if holdsNoLevel(path) {
			if !belongsToMaps().MatchString(filepath.Base(path)) {
				cmd.PrintErrf("%s: passed over, since such a file holds no level\n", plain(path))
			}
			continue
		}
		file, err := levelFile{}, errors.New("this is not a plain file") // a pipe might never end
		if info, statErr := os.Stat(path); statErr != nil || info.Mode().IsRegular() {
			file, err = in.readFile(cmd, path)
		}
		if cmd.Context().Err() != nil {
			return nil, cmd.Context().Err()
		}
		if err != nil {
			file = unreadFile(path, err)
			failures = append(failures, err)
		}
		files = append(files, file)
	}
	if len(failures) == len(files) {
		const shown = 3
		message := folder + ": found no level in this folder"
		for _, failure := range failures[:min(len(failures), shown)] {
			message += "\n" + withAdvice(failure).Error()
		}
		return nil, errors.New(message)
	}
	return files, nil
}

// unreadFile returns a file with no levels, and with its error as a doubt.
func unreadFile(path string, err error) levelFile {
	cause := strings.TrimPrefix(withAdvice(err).Error(), path+": ")
	doubt := record.Doubt{Kind: record.Unread, Cause: cause + "; if the file is no level, --ignore passes over it"}
	return levelFile{name: path, Pack: &format.Pack{Warnings: []string{doubt.String()}, Doubts: []record.Doubt{doubt}}}
}

var (
	// isNoLevel matches what lies beside a game's levels and can't be one: notes, sounds and an engine's own records.
	isNoLevel = lazy.Regexp(`(?i)^(readme|licen[cs]e|copying|credits|authors)(\.\w+)?$|^(thumbs\.db|desktop\.ini)$|` +
		`\.(ogmo|meta|import|uid|wav|ogg|mp3|ttf|lock)$`)
	// belongsToMaps matches Tiled's tilesets, templates and worlds, which go without saying. Any other picture may be
	// a level.
	belongsToMaps = lazy.Regexp(`(?i)tile.*\.png$|\.(ts[xj]|t[xj]|world|tiled-project|tiled-session)$`)
)

func holdsNoLevel(path string) bool {
	name := filepath.Base(path)
	return isNoLevel().MatchString(name) || belongsToMaps().MatchString(name)
}

// filesAt lists the files in and below a folder, in natural order, or else the file itself. It leaves out those that
// are hidden or ignored, and our own settings.
func (in *input) filesAt(top string) (paths []string, err error) {
	if !isFolder(top) {
		return []string{top}, nil
	}
	isIgnored := in.ignores()
	// The separator makes the walk enter a folder that is given by a link.
	err = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return inFile(path, err)
		}
		name := entry.Name()
		isLeftOut := strings.HasPrefix(name, ".") || name == "node_modules" || isIgnored(path)
		switch {
		case filepath.Clean(path) == filepath.Clean(top):
		case entry.IsDir() && isLeftOut:
			return fs.SkipDir
		case !entry.IsDir() && !isLeftOut && name != defaultConfig:
			paths = append(paths, path)
		}
		return nil
	})
	return inNaturalOrder(paths), err
}

// ignores returns a test of whether a path is one of the ignored, or matches one of them as a pattern.
func (in *input) ignores() func(path string) bool {
	ignored := map[string]bool{}
	for _, pattern := range in.ignored {
		matches, _ := filepath.Glob(pattern) // a bad pattern matches nothing
		for _, path := range append(matches, pattern) {
			ignored[absolute(path)] = true
		}
	}
	return func(path string) bool { return len(ignored) > 0 && ignored[absolute(path)] }
}

// absolute returns a path as it is if there is no working folder.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// inNaturalOrder sorts paths as people count: room2 comes before room10, and room before both.
func inNaturalOrder(paths []string) []string {
	natural := collate.New(language.Und, collate.Numeric)
	parts := func(path string) []string {
		return strings.Split(strings.TrimSuffix(path, filepath.Ext(path)), string(filepath.Separator))
	}
	slices.SortStableFunc(paths, func(a, b string) int {
		return slices.CompareFunc(parts(a), parts(b), natural.CompareString)
	})
	return paths
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"cratemill/internal/record"
	"cratemill/level/format"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// readFolder reads every file in and below a folder. One that can't be read hides no other, and gets a doubt.
func (in *input) readFolder(cmd *cobra.Command, folder string) (files []levelFile, err error) {
	paths, err := filesBelow(folder)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, path := range paths {
		if holdsNoLevel.MatchString(filepath.Base(path)) {
			if !isTileset.MatchString(filepath.Base(path)) {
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
			doubt := record.Doubt{Kind: record.Unread, Cause: strings.TrimPrefix(err.Error(), path+": ")}
			file = levelFile{name: path, Pack: &format.Pack{Warnings: []string{doubt.String()}, Doubts: []record.Doubt{doubt}}}
			failures = append(failures, err)
		}
		files = append(files, file)
	}
	if len(failures) == len(files) {
		const shown = 3
		return nil, errors.Join(append([]error{fmt.Errorf("%s: found no level in this folder", folder)}, failures[:min(len(failures), shown)]...)...)
	}
	return files, nil
}

// holdsNoLevel matches what lies beside a game's levels and can't be one: notes, sounds, tilesets and an engine's own
// records. A picture may be a level, unless it is called a tileset.
var holdsNoLevel = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|credits|authors)(\.\w+)?$|^(thumbs\.db|desktop\.ini)$|` +
	`tile.*\.png$|\.(tsx|tsj|ogmo|tiled-project|tiled-session|meta|import|uid|wav|ogg|mp3|ttf|lock)$`)

// isTileset matches what belongs with a folder of Tiled maps, and so goes without saying.
var isTileset = regexp.MustCompile(`(?i)tile.*\.png$|\.ts[xj]$`)

// filesBelow lists the files in and below a folder, in natural order. It leaves out hidden ones and our own settings.
func filesBelow(folder string) (paths []string, err error) {
	// The separator makes the walk enter a folder that is given by a link.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return inFile(path, err)
		}
		isTop := filepath.Clean(path) == filepath.Clean(folder)
		switch hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"; {
		case entry.IsDir() && hidden && !isTop:
			return fs.SkipDir
		case !entry.IsDir() && !hidden && entry.Name() != defaultConfig:
			paths = append(paths, path)
		}
		return nil
	})
	return inNaturalOrder(paths), err
}

// inNaturalOrder sorts paths as people count: room2 comes before room10, and room before both.
func inNaturalOrder(paths []string) []string {
	natural := collate.New(language.Und, collate.Numeric)
	parts := func(path string) []string {
		return strings.Split(strings.TrimSuffix(path, filepath.Ext(path)), string(filepath.Separator))
	}
	slices.SortStableFunc(paths, func(a, b string) int { return slices.CompareFunc(parts(a), parts(b), natural.CompareString) })
	return paths
}

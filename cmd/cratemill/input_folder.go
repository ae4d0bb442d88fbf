package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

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
			cmd.PrintErrf("%s: passed over, since such a file holds no level\n", plain(path))
			continue
		}
		file, err := in.readFile(cmd, path)
		if cmd.Context().Err() != nil {
			return nil, cmd.Context().Err()
		}
		if err != nil {
			doubt := format.Doubt{Kind: format.Unread, Cause: strings.TrimPrefix(err.Error(), path+": ")}
			file = levelFile{name: path, Pack: &format.Pack{Warnings: []string{doubt.String()}, Doubts: []format.Doubt{doubt}}}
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
	`tile.*\.png$|\.(tsx|tsj|tiled-project|tiled-session|meta|import|uid|wav|ogg|mp3|ttf|lock)$`)

// filesBelow lists a folder and those in it in natural order, where room2 comes before room10. It leaves out hidden
// files and our own settings.
func filesBelow(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, inFile(folder, err)
	}
	natural := collate.New(language.Und, collate.Numeric)
	stem := func(entry os.DirEntry) string { return strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())) }
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return natural.CompareString(stem(a), stem(b)) })
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == defaultConfig:
		case entry.IsDir():
			below, err := filesBelow(path)
			if err != nil {
				return nil, err
			}
			paths = append(paths, below...)
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

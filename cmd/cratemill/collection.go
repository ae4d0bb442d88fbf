package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/level/format"
)

// loadCollection reads a collection that must exist.
func loadCollection(path string) (*collection.Collection, error) {
	if err := checkExists(path); err != nil {
		return nil, err
	}
	return loadOrStart(path, nil)
}

// loadOrStart reads a collection. If it doesn't exist yet, it returns the given one.
func loadOrStart(path string, empty *collection.Collection) (*collection.Collection, error) {
	if err := checkIsPath(path); err != nil {
		return nil, err
	}
	c, err := store.Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return empty, nil
	case errors.Is(err, collection.ErrNotCollection):
		return nil, fmt.Errorf("%w; --levels names another file, and 'cratemill import' makes one from any format", err)
	}
	return c, err
}

func checkIsPath(collection string) error {
	if collection == "" || collection == "-" {
		return fmt.Errorf("--levels takes the path of a file, not %q", collection)
	}
	return nil
}

func checkExists(collection string) error {
	if err := checkIsPath(collection); err != nil {
		return err
	}
	if _, err := os.Stat(collection); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; generate and import create a collection, and --levels names another",
			collection)
	}
	return nil
}

// hasPlaceForPars reports whether the file is a game's JSON, source code or PuzzleScript, whose pars can be written
// in place.
func (f levelFile) hasPlaceForPars() bool {
	return f.Format == format.JSON || f.Format == format.JS || f.Format == format.PuzzleScript && f.Game != nil
}

// filesOrCollection returns the paths for a command that takes FILE... in place of --levels.
func filesOrCollection(cmd *cobra.Command, args []string, collection string) ([]string, error) {
	switch {
	case len(args) > 0 && givenByHand(cmd, "levels"):
		return nil, errors.New("give a FILE or --levels, not both")
	case len(args) > 0:
		return args, nil
	case collection == "-":
		return []string{collection}, nil
	}
	return []string{collection}, checkExists(collection)
}

// newMeanings returns what --legend says of a collection's symbols. A project's legend is for the game's files only.
func (in *input) newMeanings(cmd *cobra.Command) level.Legend {
	if !givenByHand(cmd, "legend") {
		return nil
	}
	return in.layout.Legend.Special()
}

// levelsArgument returns what a suggested command needs in order to find the collection.
func levelsArgument(path string) string {
	if path == defaultCollection {
		return ""
	}
	return " --levels " + shellWord(path)
}

var shellSafe = regexp.MustCompile(`^[\w./:\\-]+$`)

// shellWord quotes a path for a suggested command, if it needs that.
func shellWord(path string) string {
	if shellSafe.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(plain(path), "'", `'\''`) + "'"
}

// fileAt returns the collection's file for a command that writes it.
func fileAt(cmd *cobra.Command, path string) *store.File {
	return &store.File{Path: path, Waiting: func() {
		cmd.PrintErrf("cratemill: waiting for another command to finish writing %s\n", plain(path))
	}}
}

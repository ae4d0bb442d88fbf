package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/level"
	"cratemill/level/format"
)

// loadCollection reads a collection that must exist.
func loadCollection(path string) (*curate.Collection, error) {
	if err := checkExists(path); err != nil {
		return nil, err
	}
	return loadOrStart(path, level.Rules{})
}

// loadOrStart reads a collection. One that doesn't exist yet is empty, with the given rules.
func loadOrStart(path string, rules level.Rules) (*curate.Collection, error) {
	if err := checkIsPath(path); err != nil {
		return nil, err
	}
	c, err := curate.Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &curate.Collection{Rules: rules}, nil
	case errors.Is(err, curate.ErrNotCollection):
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
		return fmt.Errorf("%s: no such file; generate and import create a collection, and --levels names another", collection)
	}
	return nil
}

// collectionStart also matches a file that is one merge conflict from its first line.
var collectionStart = regexp.MustCompile(`(?s)^\x{feff}?\s*(\{|<{7}).*"format"\s*:\s*"cratemill"`)

// beginsAsCollection reports whether path is a plain file that says early on that it is a collection.
func beginsAsCollection(path string) bool {
	if info, err := os.Stat(path); path == "-" || err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096)) // reading it for real reports any error
	return collectionStart.Match(head)
}

// readWhole reads any file. A collection goes through the store, which has no limit on size and knows the runs.
func (in *input) readWhole(cmd *cobra.Command, path string) (levelFile, []curate.Run, error) {
	if !beginsAsCollection(path) {
		file, err := in.read(cmd, path)
		return file, nil, err
	}
	c, err := curate.Load(path)
	if err != nil {
		return levelFile{}, nil, err
	}
	file := levelFile{name: path, Pack: &format.Pack{Format: format.Collection, Rules: c.Rules, Levels: c.Entries()}}
	if in.pick != "" {
		err = file.narrow(in.pick)
	}
	return file, c.Runs, err
}

// ours reports whether the file is one that cratemill writes, with rules and verdicts.
func (f levelFile) ours() bool { return f.Format == format.Collection || f.Format == format.JSONLines }

// fileOrCollection returns the path for a command that takes an optional FILE in place of --levels.
func fileOrCollection(cmd *cobra.Command, args []string, collection string) (string, error) {
	switch {
	case len(args) > 1:
		return "", fmt.Errorf("%s takes one FILE at most, not %d", cmd.Name(), len(args))
	case len(args) == 1 && cmd.Flags().Changed("levels"):
		return "", errors.New("give a FILE or --levels, not both")
	case len(args) == 1:
		return args[0], nil
	case collection == "-":
		return collection, nil
	}
	return collection, checkExists(collection)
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

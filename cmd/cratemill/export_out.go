package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cratemill/internal/safefile"
	"cratemill/level/format"
)

// This file has what export does about --out.

// otherExtensions are those that aren't the name of their format.
var otherExtensions = map[string]string{"": "xsb", "mjs": "js", "htm": "html", "pzs": "puzzlescript"}

func (c *exportCommand) formatByExtension(cmd *cobra.Command) string {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(c.out), "."))
	name := cmp.Or(otherExtensions[extension], extension)
	if slices.Contains(exportFormats, name) {
		return name
	}
	if c.format == "" {
		cmd.PrintErrf("warning: no format has the extension .%s, so %s is written as XSB; --format picks another\n", plain(extension), plain(c.out))
	}
	return "xsb"
}

func (c *exportCommand) toStdout() bool { return c.out == "" || c.out == "-" }

// toOneMap reports whether --out names a map, and not a folder of them.
func (c *exportCommand) toOneMap() bool {
	info, err := os.Stat(c.out)
	return c.format == "tmx" && strings.EqualFold(filepath.Ext(c.out), ".tmx") && (err != nil || !info.IsDir())
}

// descriptor matches the name of a file that is open already. It is not ours to replace, since >> may have opened it.
var descriptor = regexp.MustCompile(`^/(dev/std(out|err)|(dev|proc/[^/]+)/fd/\d+)$`)

// checkDestination refuses what it can before any level is proven.
func (c *exportCommand) checkDestination(source []format.Level) error {
	switch isStream := c.toStdout() || descriptor.MatchString(c.out); {
	case c.format == "tmx" && isStream:
		return errors.New("tmx is a folder of maps: name it with --out")
	case c.toStdout() && (c.format == "png" || c.format == "gif") && term.IsTerminal(int(os.Stdout.Fd())):
		return fmt.Errorf("a terminal can't show a %s: name a file with --out", c.format)
	case isStream && !isSameFile(c.path, c.out):
		return nil
	}
	return c.checkReplace(c.out, source)
}

func (c *exportCommand) checkReplace(path string, source []format.Level) error {
	err := c.loss(path, source)
	switch {
	case err == nil, c.force && errors.Is(err, format.ErrHandKept):
		return nil
	case errors.Is(err, format.ErrHandKept):
		return fmt.Errorf("%s is not replaced: %w; --force replaces it, and --out names another", path, err)
	}
	return fmt.Errorf("%s is not replaced: %w; name another --out", path, err)
}

// loss returns what writing over a path would lose.
func (c *exportCommand) loss(path string, source []format.Level) error {
	if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() {
		return nil // writing to it reports any error
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.layout.CheckReplace(file, source)
}

// saveExport replaces a file in one step.
func saveExport(path string, data []byte) error {
	if !descriptor.MatchString(path) {
		return safefile.Replace(path, data)
	}
	file, err := os.Stdout, error(nil)
	if path != "/dev/stdout" { // which may be a socket, and then can't be opened again
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
		defer file.Close()
	}
	_, err = file.Write(data)
	return err
}

var exportedMap = regexp.MustCompile(`^level-\d+\.tmx$`)

// saveMaps writes nothing unless it may write every file. The picture is never replaced, so that a game's own art can
// take its place.
func (c *exportCommand) saveMaps(cmd *cobra.Command, files map[string][]byte, source []format.Level) error {
	folder, paths := c.out, map[string][]byte{}
	if c.toOneMap() {
		folder = filepath.Dir(c.out)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		if c.toOneMap() && exportedMap.MatchString(name) {
			path = c.out
		}
		if _, err := os.Stat(path); err == nil && filepath.Ext(name) == ".png" {
			continue
		}
		if err := c.checkReplace(path, source); err != nil {
			return err
		}
		paths[path] = files[name]
	}
	if err := os.Mkdir(folder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if err := safefile.Replace(path, paths[path]); err != nil {
			return err
		}
	}
	if c.toOneMap() {
		return nil
	}
	return c.removeOldMaps(cmd, files, source)
}

// removeOldMaps removes what is left of an earlier and longer export, but no map that has been edited since.
func (c *exportCommand) removeOldMaps(cmd *cobra.Command, written map[string][]byte, source []format.Level) error {
	entries, err := os.ReadDir(c.out)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(c.out, entry.Name())
		if exportedMap.MatchString(name) && written[name] == nil && entry.Type().IsRegular() && c.loss(path, source) == nil {
			cmd.PrintErrf("removing %s, which is left from an earlier export\n", plain(path))
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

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
	"golang.org/x/term"

	"cratemill/internal/collection"
	"cratemill/internal/export"
	"cratemill/internal/output"
)

// This file has what export does about --out.

func (c *exportCommand) toStdout() bool { return c.out == "" || c.out == "-" || c.out == "/dev/stdout" }

// descriptor matches the name of a file that is open already. It is not ours to replace, since >> may have opened it.
var descriptor = regexp.MustCompile(`^/(dev/stderr|(dev|proc/[^/]+)/fd/\d+)$`)

// checkDestination refuses what it can before any level is proven.
func (c *exportCommand) checkDestination() error {
	name, isStream := c.Format.Name, c.toStdout() || descriptor.MatchString(c.out)
	switch {
	case name == "tmx" && isStream:
		return errors.New("tmx is a folder of maps: name it with --out")
	case c.toStdout() && (name == "png" || name == "gif") && term.IsTerminal(int(os.Stdout.Fd())):
		return fmt.Errorf("a terminal can't show a %s: name a file with --out", name)
	case isSameFile(c.path, c.out) || !isStream && holdsCollection(c.out):
		return fmt.Errorf("%s is not replaced: it is a collection or a stream of generated levels, "+
			"and exporting over it would lose its verdicts; name another --out", c.out)
	}
	return nil
}

func holdsCollection(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, _ := os.ReadFile(path) // writing to it reports any error
	return collection.Detect(text)
}

func (c *exportCommand) save(cmd *cobra.Command, made export.Result) (err error) {
	data := made.Files[0].Data
	hadRecord := c.hasRecord()
	switch {
	case c.toStdout():
		_, err = cmd.OutOrStdout().Write(data)
		return err
	case descriptor.MatchString(c.out):
		err = appendTo(c.out, data)
	case c.Format.Name != "tmx":
		err = output.WriteFile(c.out, data, c.force)
	case strings.EqualFold(filepath.Ext(c.out), ".tmx") && !isFolder(c.out):
		err = c.saveOneMap(made)
	default:
		err = c.saveMaps(cmd, made.Files)
	}
	if errors.Is(err, output.ErrChanged) {
		return fmt.Errorf("%w; --force replaces it, and --out names another", err)
	}
	if err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s to %s, as %s\n", counted(made.Count, "level"), plain(c.out), c.Format.Name)
	if !hadRecord && c.hasRecord() {
		cmd.PrintErrf("note: commit the %s beside it too, so that any clone can export again\n", output.Record)
	}
	return nil
}

func (c *exportCommand) hasRecord() bool {
	folder := c.out
	if !isFolder(folder) && (c.Format.Name != "tmx" || filepath.Ext(folder) != "") {
		folder = filepath.Dir(folder)
	}
	_, err := os.Stat(filepath.Join(folder, output.Record))
	return err == nil
}

func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

var exportedMap = regexp.MustCompile(`^level-\d+\.tmx$`)

func (c *exportCommand) saveOneMap(made export.Result) error {
	if made.Count > 1 {
		return fmt.Errorf("a map holds one level, not %d: pick it with --level, or give --format tmx a folder as --out",
			made.Count)
	}
	at := slices.IndexFunc(made.Files, func(file output.File) bool { return exportedMap.MatchString(file.Name) })
	made.Files[at].Name = filepath.Base(c.out)
	return c.writeWithTileset(filepath.Dir(c.out), made.Files)
}

// saveMaps also removes what is left of an earlier and longer export, unless that has changed since.
func (c *exportCommand) saveMaps(cmd *cobra.Command, files []output.File) error {
	if err := os.Mkdir(c.out, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := c.writeWithTileset(c.out, files); err != nil {
		return err
	}
	isNew := map[string]bool{}
	for _, file := range files {
		isNew[file.Name] = true
	}
	folder := output.Open(c.out)
	entries, err := os.ReadDir(c.out)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(c.out, entry.Name())
		switch {
		case isNew[name] || !exportedMap.MatchString(name) || !entry.Type().IsRegular():
		case folder.Unchanged(name):
			cmd.PrintErrf("removing %s, which is left from an earlier export\n", plain(path))
			err = errors.Join(err, os.Remove(path))
		default:
			cmd.PrintErrf("warning: %s is no part of this export, and stays since it is not as cratemill wrote it\n",
				plain(path))
		}
	}
	return err
}

// writeWithTileset leaves the tileset's picture alone if it is there, so that a game's own art can take its place.
func (c *exportCommand) writeWithTileset(folder string, files []output.File) error {
	files = slices.DeleteFunc(slices.Clone(files), func(file output.File) bool {
		_, err := os.Stat(filepath.Join(folder, file.Name))
		return err == nil && filepath.Ext(file.Name) == ".png"
	})
	return output.Open(folder).Write(files, c.force)
}

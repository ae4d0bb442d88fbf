// Package output writes the files that cratemill makes for its users, under one rule: a file that exists is replaced
// only if it is as cratemill wrote it, or by force.
//
// Each folder has a record with a checksum of every file written there. It is committed with those files, so the rule
// holds in any clone. It is a file of its own because JSON, CSV and Boxoban have no place that all loaders ignore.
package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cratemill/internal/safefile"
)

// Record is the name of a folder's record.
const Record = ".cratemill.sum"

const heading = "# Checksums of what cratemill wrote here, which it may replace. Commit this with those files.\n"

// ErrChanged is wrapped by the error for a file that only force replaces.
var ErrChanged = errors.New("it has changed since cratemill wrote it, or " + Record + " beside it has no record of it")

// File is a name within a folder, and the content to give it.
type File struct {
	Name string
	Data []byte
}

// WriteFile writes one file.
func WriteFile(path string, data []byte, force bool) error {
	folder, name := filepath.Split(path)
	return Open(folder).Write([]File{{name, data}}, force)
}

// Folder is a folder with the lines of its record.
type Folder struct {
	path     string
	recorded map[string]bool
}

// Open reads a folder's record. Without one, no file is cratemill's.
func Open(path string) Folder {
	f := Folder{path, map[string]bool{}}
	text, _ := os.ReadFile(filepath.Join(path, Record))
	for line := range strings.Lines(string(text)) {
		f.recorded[strings.TrimSpace(line)] = true
	}
	return f
}

// Unchanged reports whether a file is as cratemill wrote it.
func (f Folder) Unchanged(name string) bool {
	data, err := os.ReadFile(filepath.Join(f.path, name))
	return err == nil && f.recorded[File{name, data}.entry()]
}

// Write writes nothing unless it may write every file.
func (f Folder) Write(files []File, force bool) error {
	var entries strings.Builder
	for _, file := range files {
		path := filepath.Join(f.path, file.Name)
		info, err := os.Stat(path)
		if err == nil && !info.Mode().IsRegular() {
			continue // a pipe or a device holds nothing to lose
		}
		if err := f.check(file); err != nil && !force {
			return fmt.Errorf("%s is not replaced: %w", path, err)
		}
		if entry := file.entry(); !f.recorded[entry] {
			entries.WriteString(entry + "\n")
		}
	}
	f.record(entries.String())
	for _, file := range files {
		if err := safefile.Replace(filepath.Join(f.path, file.Name), file.Data); err != nil {
			return err
		}
	}
	return nil
}

// check allows what loses nothing: a file that is missing, empty, recorded, or the same as its replacement.
func (f Folder) check(file File) error {
	data, err := os.ReadFile(filepath.Join(f.path, file.Name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	old := File{file.Name, data}.entry()
	if len(data) > 0 && !f.recorded[old] && old != file.entry() {
		return ErrChanged
	}
	return nil
}

// entry is a file's line in the record. Line ends don't count, since git may change them.
func (file File) entry() string {
	sum := sha256.Sum256(bytes.ReplaceAll(file.Data, []byte("\r\n"), []byte("\n")))
	return fmt.Sprintf("%x %q", sum[:12], file.Name)
}

// record only appends, and does so before the files are written, so it needs no lock and survives a crash. A record
// that can't be written, such as another user's in a shared folder, only means that the next write needs force.
func (f Folder) record(entries string) {
	if entries == "" {
		return
	}
	if len(f.recorded) == 0 {
		entries = heading + entries
	}
	file, err := os.OpenFile(filepath.Join(f.path, Record), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		_, _ = file.WriteString(entries)
		_ = file.Close()
	}
}

package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"cratemill/internal/safefile"
	"cratemill/level"
)

// Load reads the collection at path. It needs no lock, since every write replaces the file whole.
// A missing file gives [fs.ErrNotExist]. Load also takes the JSON Lines of a streamed run, which [Update] refuses.
func Load(path string) (*Collection, error) {
	text, err := robustio.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseFile(path, text, Decode)
}

// Decode is [Load] for a text that has been read already.
func Decode(text []byte) (*Collection, error) {
	if isStream(text) {
		return parseStream(text)
	}
	return Parse(text)
}

func parseFile(path string, text []byte, parse func([]byte) (*Collection, error)) (*Collection, error) {
	c, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// Update reads the collection at path under a lock, lets change alter it, and replaces the file in one step.
// If change fails or alters nothing, the file isn't touched. A missing file counts as an empty collection.
// Other writers wait for change, so do slow work beforehand.
func Update(ctx context.Context, path string, change func(*Collection) error) error {
	return (&File{path: path}).Update(ctx, change)
}

// WriteFile replaces any file as [Update] does, though without the lock: wholly or not at all, through symbolic
// links, and keeping its mode.
func WriteFile(path string, data []byte) error { return safefile.Replace(path, data) }

// File is a collection's file, with what it held when last seen. A long job so parses it again only if someone else
// has written to it. One goroutine at a time may use it.
type File struct {
	path string
	// appendOnly promises that changes leave the levels that were there alone.
	appendOnly bool
	held       *Collection
	sum        uint64 // of the text that held stands for
}

// NewFile returns the collection's file at path, which need not exist yet.
func NewFile(path string) *File { return &File{path: path} }

// noFile is the sum of a missing file.
const noFile = 0

var sumSeed = maphash.MakeSeed()

func sumOf(pieces ...[]byte) uint64 {
	var hash maphash.Hash
	hash.SetSeed(sumSeed)
	for _, piece := range pieces {
		_, _ = hash.Write(piece) // never fails
	}
	return hash.Sum64()
}

// untouched reports whether the file still has the text that was last read or written.
func (f *File) untouched() bool {
	file, err := os.Open(f.path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) && f.isNew()
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(sumSeed)
	_, err = io.Copy(&hash, file)
	return err == nil && hash.Sum64() == f.sum
}

// Read returns the collection as the file has it now, and a tag that differs whenever the file's text does. It is the
// same collection until someone else writes, and the File's own updates change it in place.
func (f *File) Read() (c *Collection, tag string, err error) {
	c, err = f.read()
	return c, strconv.FormatUint(f.sum, 36), err
}

func (f *File) read() (*Collection, error) {
	if f.held != nil && !f.isNew() && f.untouched() {
		return f.held, nil
	}
	f.held = nil
	text, err := robustio.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	f.held, err = parseFile(f.path, text, Parse)
	f.sum = sumOf(text)
	return f.held, err
}

// tryLock fails where the file can't be locked, so that a long job finds that out before its work and not after.
func (f *File) tryLock(ctx context.Context) error {
	file, err := lock(ctx, f.path)
	if err == nil {
		file.Unlock()
	}
	return err
}

func (f *File) readOrEmpty() (*Collection, error) {
	c, err := f.read()
	if errors.Is(err, fs.ErrNotExist) {
		f.held, f.sum = newCollection(), noFile
		return f.held, nil
	}
	return c, err
}

// isNew reports whether the file was missing when it was last read.
func (f *File) isNew() bool { return f.sum == noFile }

// adoptRules sets the rules of a new file, and holds an old one to its own.
func (f *File) adoptRules(c *Collection, rules level.Rules) error {
	if f.isNew() {
		c.Rules = rules
	}
	if err := c.checkRules(rules); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	return nil
}

// lastChance is how long a job that was interrupted waits for the lock, to save what it has.
const lastChance = 700 * time.Millisecond

// outlasting returns a context that ends a little later than ctx does.
func outlasting(ctx context.Context) (context.Context, func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(lastChance, cancel) })
	return later, func() { stop(); cancel() }
}

// Update does what the function [Update] does.
func (f *File) Update(ctx context.Context, change func(*Collection) error) error {
	return f.update(ctx, func(c *Collection) ([]*Level, error) {
		settled := 0
		if f.appendOnly {
			settled = len(c.Levels)
		}
		f.held = nil // a change that fails may have been half made
		if err := change(c); err != nil {
			return nil, err
		}
		return c.Levels[settled:], nil
	})
}

// UpdateLevel is a quicker [File.Update], for a change that alters or adds only the level that it returns, and alters
// nothing if it fails.
func (f *File) UpdateLevel(ctx context.Context, change func(*Collection) (*Level, error)) error {
	return f.update(ctx, func(c *Collection) ([]*Level, error) {
		l, err := change(c)
		if l == nil {
			return nil, err
		}
		return []*Level{l}, err
	})
}

// update writes the file after a change, which returns the levels that it may have touched.
func (f *File) update(ctx context.Context, change func(*Collection) ([]*Level, error)) error {
	locked, err := lock(ctx, f.path)
	if err != nil {
		return err
	}
	defer locked.Unlock()
	c, err := f.readOrEmpty()
	if err != nil {
		return err
	}
	touched, err := change(c)
	if err != nil {
		return err
	}
	f.held = nil // until it matches the file again
	pieces, err := c.encode(touched)
	if err != nil {
		return err
	}
	if sumOf(pieces...) != cmp.Or(f.sum, sumOf([]byte(emptyFile))) {
		if err := f.write(locked, c, pieces); err != nil {
			return err
		}
	}
	f.held = c
	return nil
}

// write replaces the file with the pieces of a collection that has changed. Only then may its version change.
func (f *File) write(locked *safefile.Locked, c *Collection, pieces [][]byte) (err error) {
	if c.settleVersion() {
		if pieces, err = c.encode(nil); err != nil {
			return err
		}
	}
	if !f.untouched() { // an editor takes no lock
		return fmt.Errorf("%s was changed by another program just now, so nothing was written; try again", f.path)
	}
	if err := locked.Replace(pieces...); err != nil {
		return err
	}
	f.sum = sumOf(pieces...)
	return nil
}

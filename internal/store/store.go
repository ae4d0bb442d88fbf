// Package store keeps a collection in its file. Every change is made under a lock, and replaces the file in one step.
package store

import (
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

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/internal/safefile"
	"cratemill/level"
)

// Load reads the collection, or the stream of levels, at path. It needs no lock, since every write replaces the file
// whole. A missing file gives [fs.ErrNotExist].
func Load(path string) (*collection.Collection, error) {
	c, _, err := load(path)
	return c, err
}

func load(path string) (c *collection.Collection, text []byte, err error) {
	text, err = robustio.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	c, err = collection.Parse(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, text, nil
}

// File is a collection's file, which need not exist yet. It remembers what it last held, so that a long job parses it
// again only if someone else has written to it. One goroutine at a time may use it.
type File struct {
	Path string
	// Waiting, if set, is called from another goroutine once a write has waited a second for another writer.
	Waiting func()

	held *collection.Collection
	// onDisk is the sum of the file's text. encoded is that of the text that held would give, which is another if
	// the file is of an earlier version.
	onDisk, encoded uint64
}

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

// IsNew reports whether the file was missing when it was last read.
func (f *File) IsNew() bool { return f.onDisk == noFile }

// Tag differs whenever the text that was last read or written does.
func (f *File) Tag() string { return strconv.FormatUint(f.onDisk, 36) }

// untouched reports whether the file still has the text that was last read or written.
func (f *File) untouched() bool {
	file, err := os.Open(f.Path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) && f.IsNew()
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(sumSeed)
	_, err = io.Copy(&hash, file)
	return err == nil && hash.Sum64() == f.onDisk
}

// Read returns the collection as the file has it now, or an empty one if there is no file. It is the same collection
// until someone else writes, and the File's own updates change it in place.
func (f *File) Read() (*collection.Collection, error) {
	if f.held != nil && !f.IsNew() && f.untouched() {
		return f.held, nil
	}
	f.held = nil
	c, text, err := load(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c, f.onDisk = collection.New(), noFile
	case err != nil:
		return nil, err
	case c.IsStream():
		return nil, fmt.Errorf("%s: %w", f.Path, collection.ErrStream)
	default:
		f.onDisk = sumOf(text)
	}
	pieces, err := c.Encode(nil)
	if err != nil {
		return nil, err
	}
	f.held, f.encoded = c, sumOf(pieces...)
	return c, nil
}

// AdoptRules gives a new file's collection the rules, and fails if an old one has others.
func (f *File) AdoptRules(c *collection.Collection, own game.Game, rules level.Rules) error {
	if f.IsNew() {
		c.Rules = rules
		c.Game = own
	}
	if err := c.CheckRules(own, rules); err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	c.Game = own // the file has only the name of a Go program's game
	return nil
}

// noticeableWait is longer than another writer's usual turn.
const noticeableWait = time.Second

func (f *File) lock(ctx context.Context) (*safefile.Locked, error) {
	if f.Waiting != nil {
		defer time.AfterFunc(noticeableWait, f.Waiting).Stop()
	}
	return safefile.Lock(ctx, f.Path)
}

// CheckWritable fails where the file can't be locked, so that a long job finds that out before its work.
func (f *File) CheckWritable(ctx context.Context) error {
	locked, err := f.lock(ctx)
	if err == nil {
		locked.Unlock()
	}
	return err
}

// Update reads the collection under the lock, lets change alter it, and replaces the file. If change fails or alters
// nothing, the file isn't touched. Other writers wait for change, so do slow work beforehand.
func (f *File) Update(ctx context.Context, change func(*collection.Collection) error) error {
	return f.UpdateSome(ctx, func(c *collection.Collection) ([]*record.Level, error) {
		f.held = nil // a change that fails may have been half made
		err := change(c)
		return c.Levels, err
	})
}

// UpdateSome is a quicker [File.Update], for a change that alters or adds no level but those that it returns, and
// alters nothing if it fails.
func (f *File) UpdateSome(ctx context.Context, change func(*collection.Collection) ([]*record.Level, error)) error {
	locked, err := f.lock(ctx)
	if err != nil {
		return err
	}
	defer locked.Unlock()
	c, err := f.Read()
	if err != nil {
		return err
	}
	touched, err := change(c)
	if err != nil {
		return err
	}
	f.held = nil // until it matches the file again
	pieces, err := c.Encode(touched)
	if err != nil {
		return err
	}
	if sum := sumOf(pieces...); sum != f.encoded {
		if !f.untouched() { // an editor takes no lock
			return fmt.Errorf("%s was changed by another program just now, so nothing was written; try again", f.Path)
		}
		if err := locked.Replace(pieces...); err != nil {
			return err
		}
		f.onDisk, f.encoded = sum, sum
	}
	f.held = c
	return nil
}

// grace is how long a job that was interrupted waits for the lock, to save what it has.
const grace = 700 * time.Millisecond

// WithGrace returns a context that ends a little later than ctx does, and the function that releases it.
func WithGrace(ctx context.Context) (context.Context, func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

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
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"cratemill/curate/internal/safefile"
	"cratemill/level"
)

// Load reads the collection at path. It needs no lock, since every write replaces the file whole.
// A missing file gives [fs.ErrNotExist]. Load also takes the JSON Lines of a streamed run, which [Update] refuses.
func Load(path string) (*Collection, error) {
	text, err := robustio.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if isStream(text) {
		return parseFile(path, text, parseStream)
	}
	return parseFile(path, text, Parse)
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
	return (&store{path: path}).update(ctx, change)
}

// WriteFile replaces any file as [Update] does, though without the lock: wholly or not at all, through symbolic
// links, and keeping its mode.
func WriteFile(path string, data []byte) error { return safefile.Replace(path, data) }

// store is a collection's file, with what it held when last seen. A long job so parses it again only if someone else
// has written to it.
type store struct {
	path string
	// appendOnly promises that changes leave the levels that were there alone.
	appendOnly bool
	held       *Collection
	sum        uint64 // of the text that held stands for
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

// untouched reports whether the file still has the text that was last read or written.
func (s *store) untouched() bool {
	file, err := os.Open(s.path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) && s.isNew()
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(sumSeed)
	_, err = io.Copy(&hash, file)
	return err == nil && hash.Sum64() == s.sum
}

func (s *store) read() (*Collection, error) {
	if s.held != nil && s.untouched() {
		return s.held, nil
	}
	s.held = nil
	text, err := robustio.ReadFile(s.path)
	if err != nil {
		return nil, err
	}
	s.held, err = parseFile(s.path, text, Parse)
	s.sum = sumOf(text)
	return s.held, err
}

// tryLock fails where the file can't be locked, so that a long job finds that out before its work and not after.
func (s *store) tryLock(ctx context.Context) error {
	file, err := safefile.Lock(ctx, s.path)
	if err == nil {
		file.Unlock()
	}
	return err
}

func (s *store) readOrEmpty() (*Collection, error) {
	c, err := s.read()
	if errors.Is(err, fs.ErrNotExist) {
		s.held, s.sum = newCollection(), noFile
		return s.held, nil
	}
	return c, err
}

// isNew reports whether the file was missing when it was last read.
func (s *store) isNew() bool { return s.sum == noFile }

// adoptRules sets the rules of a new file, and holds an old one to its own.
func (s *store) adoptRules(c *Collection, rules level.Rules) error {
	if s.isNew() {
		c.Rules = rules
	}
	if err := c.checkRules(rules); err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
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

func (s *store) update(ctx context.Context, change func(*Collection) error) error {
	file, err := safefile.Lock(ctx, s.path)
	if err != nil {
		return err
	}
	defer file.Unlock()
	c, err := s.readOrEmpty()
	if err != nil {
		return err
	}
	settled := 0
	if s.appendOnly {
		settled = len(c.Levels)
	}
	s.held = nil // until it matches the file again
	if err := change(c); err != nil {
		return err
	}
	pieces, err := c.encode(settled)
	if err != nil {
		return err
	}
	if sum := sumOf(pieces...); sum != cmp.Or(s.sum, sumOf([]byte(emptyFile))) {
		if !s.untouched() { // an editor takes no lock
			return fmt.Errorf("%s was changed by another program just now, so nothing was written; try again", s.path)
		}
		if err := file.Replace(pieces...); err != nil {
			return err
		}
		s.sum = sum
	}
	s.held = c
	return nil
}

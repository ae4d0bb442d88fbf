package review

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"strconv"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"cratemill/curate"
)

// lockWait is how long a save waits for another writer before the page is told.
const lockWait = 30 * time.Second

// file is the collection on disk. Every request reads it, since others write to it, but it is parsed only if it differs.
type file struct {
	path string
	mu   sync.Mutex
	last snapshot
}

// snapshot is the collection at one moment. Nothing changes it.
type snapshot struct {
	*curate.Collection
	version string
}

var versionSeed = maphash.MakeSeed()

func (f *file) read() (snapshot, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	text, err := robustio.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return snapshot{new(curate.Collection), "missing"}, nil
	}
	if err != nil {
		return snapshot{}, err
	}
	version := strconv.FormatUint(maphash.Bytes(versionSeed, text), 36)
	if version == f.last.version {
		return f.last, nil
	}
	c, err := curate.Parse(text)
	if err == nil {
		err = c.Rules.Check()
	}
	if err != nil {
		return snapshot{}, fmt.Errorf("%s: %w", f.path, err)
	}
	f.last = snapshot{c, version}
	return f.last, nil
}

// update changes one level of the file as it is now, and returns that level.
func (f *file) update(ctx context.Context, change func(*curate.Collection) (*curate.Level, error)) (levelAnswer, error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	var answer levelAnswer
	err := curate.Update(ctx, f.path, func(c *curate.Collection) error {
		l, err := change(c)
		if err == nil {
			answer = levelAnswer{entryOf(l), c.Rules}
		}
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("another command has held the lock on %s for %v", f.path, lockWait)
	}
	return answer, err
}

package review

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
)

const (
	// lockWait is how long a save waits for another writer. It is less than the page's time limit, so that the page
	// learns the cause.
	lockWait = 10 * time.Second
	// lockTry is the length of one wait for the lock, and of the pause after it in which the file may be read.
	lockTry = 50 * time.Millisecond
)

// file is the collection on disk. Every request looks at it, since others write to it, but it is parsed only after
// they have. Our own saves change the collection in place, so requests take turns with it.
type file struct {
	path string
	// id is the same for every way to name the file.
	id string

	mu       sync.Mutex
	store    *store.File
	ranking  ranking
	lastGame game.Game
}

func newFile(path string) (*file, error) {
	absolute, err := filepath.Abs(path)
	return &file{path: path, id: record.Hash(absolute).ID(), store: &store.File{Path: path}}, err
}

// snapshot is the collection at one moment. It holds only until the function that was given it returns.
type snapshot struct {
	*collection.Collection
	version string
	ranking *ranking
}

// missing is the version of a file that doesn't exist.
const missing = "missing"

// read answers a question about the collection as it is now.
func read[Answer any](f *file, ask func(snapshot) (Answer, error)) (Answer, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	c, err := f.store.Read()
	if err != nil {
		return *new(Answer), err
	}
	version := f.store.Tag()
	if f.store.IsNew() {
		version = missing
	}
	f.lastGame = c.Game
	if err := rulebookOf(c).check(); err != nil {
		return *new(Answer), fmt.Errorf("%s: %w", f.path, err)
	}
	return ask(snapshot{c, version, &f.ranking})
}

// ownGame returns the file's own rules, or nil. While the file is broken, it returns the last that it had.
func (f *file) ownGame() game.Game {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c, err := f.store.Read(); err == nil {
		f.lastGame = c.Game
	}
	return f.lastGame
}

// update changes any part of the file as it is now.
func (f *file) update(ctx context.Context, change func(*collection.Collection) error) error {
	return f.whenUnlocked(ctx, func(ctx context.Context) error {
		return f.store.Update(ctx, func(c *collection.Collection) error {
			f.ranking.forget()
			return change(c)
		})
	})
}

type levelAnswer struct {
	Level shownLevel  `json:"level"`
	Rules level.Rules `json:"rules"`
}

// updateLevel changes or adds the one level that change returns. A change that fails must alter nothing. If it
// may touch rows or a par, reranks must be set.
func (f *file) updateLevel(
	ctx context.Context, reranks bool, change func(*collection.Collection) (*record.Level, error),
) (levelAnswer, error) {
	var answer levelAnswer
	err := f.whenUnlocked(ctx, func(ctx context.Context) error {
		return f.store.UpdateSome(ctx, func(c *collection.Collection) ([]*record.Level, error) {
			l, err := change(c)
			if err != nil {
				return nil, err
			}
			if reranks {
				f.ranking.forget()
			}
			answer = levelAnswer{show(c, l), c.Rules}
			return []*record.Level{l}, nil
		})
	})
	return answer, err
}

// whenUnlocked waits for other writers in short tries, so that the page can go on reading meanwhile.
func (f *file) whenUnlocked(ctx context.Context, write func(context.Context) error) error {
	for deadline := time.Now().Add(lockWait); time.Now().Before(deadline); time.Sleep(lockTry) {
		err := f.tryTo(ctx, write)
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	return fmt.Errorf("another command has held the lock on %s for %v", f.path, lockWait)
}

func (f *file) tryTo(ctx context.Context, write func(context.Context) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lockTry)
	defer cancel()
	return write(ctx)
}

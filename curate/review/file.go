package review

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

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
	path  string
	mu    sync.Mutex
	store *store.File
	order order
}

func newFile(path string) *file { return &file{path: path, store: &store.File{Path: path}} }

// snapshot is the collection at one moment. It holds only until the function that was given it returns.
type snapshot struct {
	*collection.Collection
	version string
	order   *order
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
	if err := c.Rules.Check(); err != nil {
		return *new(Answer), fmt.Errorf("%s: %w", f.path, err)
	}
	return ask(snapshot{c, version, &f.order})
}

func (f *file) rules() (level.Rules, error) {
	return read(f, func(now snapshot) (level.Rules, error) { return now.Rules, nil })
}

// update changes any part of the file as it is now.
func (f *file) update(ctx context.Context, change func(*collection.Collection) error) error {
	return f.whenUnlocked(ctx, func(ctx context.Context) error {
		return f.store.Update(ctx, func(c *collection.Collection) error {
			f.order.forget()
			return change(c)
		})
	})
}

type levelAnswer struct {
	Level entry       `json:"level"`
	Rules level.Rules `json:"rules"`
}

// updateLevel changes or adds the one level that change returns. A change that fails must alter nothing, and one that
// may touch a board or a par reranks.
func (f *file) updateLevel(ctx context.Context, reranks bool, change func(*collection.Collection) (*record.Level, error)) (levelAnswer, error) {
	var answer levelAnswer
	err := f.whenUnlocked(ctx, func(ctx context.Context) error {
		return f.store.UpdateSome(ctx, func(c *collection.Collection) ([]*record.Level, error) {
			l, err := change(c)
			if err != nil {
				return nil, err
			}
			if reranks {
				f.order.forget()
			}
			answer = levelAnswer{entryOf(c, l), c.Rules}
			return []*record.Level{l}, nil
		})
	})
	return answer, err
}

// whenUnlocked waits for other writers in short tries, so that the page can go on reading meanwhile.
func (f *file) whenUnlocked(ctx context.Context, write func(context.Context) error) error {
	for deadline := time.Now().Add(lockWait); time.Now().Before(deadline); time.Sleep(lockTry) {
		if err := f.tryTo(ctx, write); ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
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

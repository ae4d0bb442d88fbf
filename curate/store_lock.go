package curate

import (
	"context"
	"time"

	"cratemill/internal/safefile"
)

// noticeableWait is longer than another writer's usual turn.
const noticeableWait = time.Second

type lockNoticeKey struct{}

// WithLockNotice returns a context under which a write calls notice, from another goroutine, once it has waited a
// second for another writer of the file at path.
func WithLockNotice(ctx context.Context, notice func(path string)) context.Context {
	return context.WithValue(ctx, lockNoticeKey{}, notice)
}

func lock(ctx context.Context, path string) (*safefile.Locked, error) {
	if notice, ok := ctx.Value(lockNoticeKey{}).(func(string)); ok {
		defer time.AfterFunc(noticeableWait, func() { notice(path) }).Stop()
	}
	return safefile.Lock(ctx, path)
}

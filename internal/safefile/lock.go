package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 5 * time.Millisecond

// Locked is a file that no other caller of [Lock], in any process, holds.
type Locked struct {
	name, target string
	lock         *flock.Flock
}

// Lock waits for the lock on path, which need not exist. The lock is on a side file, since the file itself gets
// replaced. The side file stays: removing it would let two writers lock two different files.
func Lock(ctx context.Context, path string) (*Locked, error) {
	target, err := followLinks(path)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return nil, cannotWrite(path, errors.New("it is not a regular file"))
	}
	lock, err := lockSideFile(ctx, target)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	return &Locked{path, target, lock}, nil
}

// lockSideFile opens the side file for writing, since NFS gives an exclusive lock on no other. A local disk needs less,
// so there another user's read-only side file does as well.
func lockSideFile(ctx context.Context, target string) (*flock.Flock, error) {
	path := target + ".lock"
	if err := matchSideFile(path, target); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDWR))
	_, err := lock.TryLockContext(ctx, lockRetry)
	if !errors.Is(err, fs.ErrPermission) {
		return lock, err
	}
	lock = flock.New(path, flock.SetFlag(os.O_RDONLY))
	_, err = lock.TryLockContext(ctx, lockRetry)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s is another user's: have them make it writable, or delete it while no command runs", path)
	}
	return lock, err
}

// matchSideFile creates the side file if need be, and opens it to just those users that the target is open to.
func matchSideFile(path, target string) error {
	like, _ := os.Stat(target) // without one, the umask decides, as it will for the target
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err == nil {
		if like != nil {
			takeOwner(file, like)
		}
		_ = file.Close() // nothing was written
	}
	if side, _ := os.Lstat(path); like != nil && side != nil && side.Mode().IsRegular() {
		_ = os.Chmod(path, like.Mode().Perm()|0o600) // only its owner can, and not every file system has modes
	}
	return nil
}

// Unlock lets the next writer in.
func (f *Locked) Unlock() { _ = f.lock.Unlock() } // it fails only if the lock is gone already

// Replace is like [Replace]. Its scratch file has a fixed name, so killed writers leave one behind at most.
func (f *Locked) Replace(pieces ...[]byte) error {
	scratch := scratchName(f.target, "")
	_ = os.Remove(scratch) // if it is still there, creating it says why
	return cannotWrite(f.name, replace(f.target, scratch, pieces))
}

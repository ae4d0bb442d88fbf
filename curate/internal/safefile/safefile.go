// Package safefile replaces files so that no crash, full disk or second writer leaves half of one behind.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	lockRetry = 5 * time.Millisecond
	mostLinks = 40
)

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
	lock := flock.New(target+".lock", flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, cannotWrite(path, err)
	}
	return &Locked{path, target, lock}, nil
}

// Unlock lets the next writer in.
func (f *Locked) Unlock() { _ = f.lock.Unlock() } // it fails only if the lock is gone already

// Replace is like [Replace]. Its scratch file has a fixed name, so killed writers leave one behind at most.
func (f *Locked) Replace(pieces ...[]byte) error {
	scratch := scratchName(f.target, "")
	_ = os.Remove(scratch) // if it is still there, creating it says why
	return cannotWrite(f.name, replace(f.target, scratch, pieces))
}

// Replace makes the pieces the content of path, wholly or not at all. It follows links and keeps the file's mode.
// A device or a pipe is simply written to.
func Replace(path string, pieces ...[]byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = errors.Join(write(file, pieces), file.Close())
		}
		return cannotWrite(path, err)
	}
	target, err := followLinks(path)
	if err == nil {
		err = replace(target, scratchName(target, "."+rand.Text()[:8]), pieces)
	}
	return cannotWrite(path, err)
}

func scratchName(target, unique string) string {
	return filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+unique+".tmp")
}

func replace(target, scratch string, pieces [][]byte) error {
	mode, exists, err := writableMode(target)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if exists {
		_ = file.Chmod(mode) // undoes the umask, on file systems that have modes
	}
	err = errors.Join(write(file, pieces), file.Sync(), file.Close())
	if err == nil {
		err = robustio.Rename(scratch, target)
	}
	if err != nil {
		_ = os.Remove(scratch)
		return err
	}
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync() // makes the rename outlast a power cut, where a folder can be synced
		_ = folder.Close()
	}
	return nil
}

// writableMode returns the mode for the new file. It fails on a read-only one, which a rename would override.
func writableMode(path string) (mode fs.FileMode, exists bool, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return 0o666, false, nil
	}
	if err != nil {
		return 0, true, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, true, err
	}
	return info.Mode().Perm(), true, nil
}

func write(file *os.File, pieces [][]byte) error {
	buffered := bufio.NewWriterSize(file, 1<<18)
	for _, piece := range pieces {
		_, _ = buffered.Write(piece) // Flush reports the first error
	}
	return buffered.Flush()
}

// followLinks returns the file that path leads to, even if that doesn't exist yet.
func followLinks(path string) (string, error) {
	for range mostLinks {
		folder, name := filepath.Split(path)
		real, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("there is no folder %s", folder)
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(real, name)
		if info, _ := os.Lstat(path); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = real + string(filepath.Separator) + path
		}
	}
	return "", errors.New("its links go round in a circle")
}

// cannotWrite names the user's file in place of the side file that an error may be about.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Package safefile replaces files so that no crash, full disk or second writer leaves half of one behind.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

const mostLinks = 40

// Replace makes the pieces the content of path, wholly or not at all. It follows links, and keeps the file's mode,
// owner and group. A device or a pipe is simply written to.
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
	old, err := statWritable(target)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		takeOwner(file, old)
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

// statWritable describes the file to replace, if there is one. It fails on a read-only one, which a rename would
// override.
func statWritable(path string) (fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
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
		path, err = os.Readlink(path)
		if err != nil {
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

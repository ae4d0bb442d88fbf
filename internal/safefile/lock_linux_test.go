package safefile

import (
	"os"
	"path/filepath"
	"testing"
)

// NFS refuses an exclusive lock on a file that is open only for reading. The mode of a link in /proc shows how it is open.
func TestTheLockIsHeldOnAFileOpenForWriting(t *testing.T) {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "levels.json")
	locked, err := Lock(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer locked.Unlock()
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if target, _ := os.Readlink(link); target == path+".lock" {
			if info, err := os.Lstat(link); err != nil || info.Mode()&0o200 == 0 {
				t.Errorf("the lock file is open as %v (%v)", info, err)
			}
			return
		}
	}
	t.Error("the lock file isn't open")
}

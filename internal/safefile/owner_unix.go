//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// takeOwner gives a new file the owner and group of the old one. Only root may give a file away, so anyone else keeps
// just the group, and only if they are in it.
func takeOwner(file *os.File, old fs.FileInfo) {
	if was, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(was.Uid), int(was.Gid)) != nil {
		_ = file.Chown(-1, int(was.Gid))
	}
}

//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// takeOwner has nothing to do where a new file takes its permissions from the folder.
func takeOwner(*os.File, fs.FileInfo) {}

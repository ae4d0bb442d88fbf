package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"cratemill/generator"
)

// release is set by the linker in a release build.
var release string

const unnamedBuild = "(devel)"

// version names this build: by its release, or else by its commit. It has the generator's version too, since the same
// seed gives the same levels only under the same one.
func version() string {
	name := release
	if build, ok := debug.ReadBuildInfo(); ok && name == "" && build.Main.Version != unnamedBuild {
		name = build.Main.Version // "go build" and "go install" put the commit there
	}
	_, source, _, _ := runtime.Caller(0)
	if name == "" && filepath.IsAbs(source) && slices.Contains(os.Args, "--version") {
		name = commitAt(filepath.Dir(source)) // "go run" records nothing, but has only just read the source
	}
	return fmt.Sprintf("%s (generator %d, %s, %s/%s)",
		cmp.Or(name, unnamedBuild), generator.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// commitAt returns the commit that a folder has checked out, or nothing outside a clone.
func commitAt(folder string) string {
	commit, _ := exec.Command("git", "-C", folder, "describe", "--always", "--abbrev=12", "--dirty=+dirty").Output()
	return strings.TrimSpace(string(commit))
}

package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"cratemill/generator"
)

// release is set by the linker in a release build.
var release string

// version names this build: by its release, or else by what Go took from the repository. It has the generator's
// version too, since the same seed gives the same levels only under the same one.
func version() string {
	name := release
	if build, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = build.Main.Version
	}
	return fmt.Sprintf("%s (generator %d, %s, %s/%s)", cmp.Or(name, "(devel)"), generator.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

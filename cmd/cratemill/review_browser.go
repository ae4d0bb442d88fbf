package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"runtime"
	"time"
)

const redirectPage = `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url=%[1]s">
<a href="%[1]s">Open the review page</a>
`

// openInBrowser shows an address without putting it on a command line, where any user could read its token. It gives
// the browser a private file that leads there, and returns when it has removed that file.
func openInBrowser(ctx context.Context, url string) error {
	opener := browserCommand()
	if opener == nil {
		return nil
	}
	home, err := os.UserHomeDir() // a browser from Snap can read neither the temporary folder nor a hidden one
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(home, "cratemill-review-*.html")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintf(file, redirectPage, html.EscapeString(url))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	opener.Args = append(opener.Args, file.Name())
	failed := make(chan error, 1)
	go func() {
		if err := opener.Run(); err != nil {
			failed <- err
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	case <-time.After(time.Minute):
	}
	return nil
}

// browserCommand opens the file that is added to its arguments. It is nil on a machine without a desktop.
func browserCommand() *exec.Cmd {
	switch {
	case runtime.GOOS == "darwin":
		return exec.Command("open")
	case runtime.GOOS == "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler")
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		return exec.Command("xdg-open")
	}
	return nil
}

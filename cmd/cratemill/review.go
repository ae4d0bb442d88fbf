package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"cratemill/curate/review"
)

type reviewCommand struct {
	path   string
	opts   review.Options
	noOpen bool
}

func newReviewCommand() *cobra.Command {
	var c reviewCommand
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Play, judge and edit levels in a browser",
		Long: `Serve the review page, print its address, and open it in a browser if there is one.

Each verdict is saved at once, and other commands may write to the collection
meanwhile. Ctrl-C stops the server.

The address holds a token, which keeps other users of this machine out. A script
sends it as "Authorization: Bearer TOKEN", and CRATEMILL_TOKEN sets it. The server
listens on loopback only; from another machine, reach it through an SSH tunnel.`,
		Example: "  cratemill review\n  cratemill review --levels my-levels.json --addr 127.0.0.1:9000 --no-open",
		Args:    noReviewArgs,
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	cmd.Flags().StringVar(&c.opts.Addr, "addr", "",
		"the loopback `HOST:PORT` to listen on (default 127.0.0.1:8417, or a free port)")
	cmd.Flags().BoolVar(&c.noOpen, "no-open", false, "don't open a browser")
	addBudgetFlag(cmd, &c.opts.Budget)
	addBoundsFlag(cmd, &c.opts.Bounds)
	return cmd
}

func noReviewArgs(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("review takes no argument; name the collection with --levels %s", args[0])
	}
	return nil
}

func (c *reviewCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, stop := context.WithCancel(cmd.Context())
	var opening sync.WaitGroup
	defer opening.Wait()
	defer stop()
	messages := cmd.ErrOrStderr()
	c.opts.Token = os.Getenv("CRATEMILL_TOKEN")
	c.opts.Ready = func(url string) {
		fmt.Fprintln(cmd.OutOrStdout(), url)
		if _, err := os.Stat(c.path); errors.Is(err, fs.ErrNotExist) {
			fmt.Fprintf(messages, "There is no %s yet, so the queue is empty.\n", plain(c.path))
		}
		fmt.Fprintf(messages, "Reviewing %s. Ctrl-C stops the server.\n", plain(c.path))
		if !c.noOpen {
			opening.Go(func() {
				if err := openInBrowser(ctx, url); err != nil {
					fmt.Fprintf(messages, "No browser could be opened (%s); open the address yourself.\n",
						plain(err.Error()))
				}
			})
		}
	}
	return review.Serve(ctx, c.path, c.opts)
}

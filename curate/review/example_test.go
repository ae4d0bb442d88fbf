package review_test

import (
	"context"
	"fmt"
	"strings"

	"cratemill/curate/review"
)

func ExampleServe() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	err := review.Serve(ctx, "testdata/levels.json", review.Options{Token: "secret", Ready: func(url string) {
		fmt.Println("on loopback:", strings.HasPrefix(url, "http://127.0.0.1:"))
		fmt.Println("with the token:", strings.HasSuffix(url, "/?token=secret"))
		stop()
	}})
	fmt.Println(err)
	// Output:
	// on loopback: true
	// with the token: true
	// context canceled
}

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
)

// saveScreenshot writes a PNG of the page with a labelled box round whatever each selector matches.
func saveScreenshot(
	ctx context.Context, file string, service *api.Service, address string, selectors map[string]string,
) error {
	if address == "-" {
		return errors.New("--screenshot: standard input cannot be read twice; save the page to a file first")
	}
	picture, err := service.Picture(ctx, api.PictureRequest{Page: api.Page{URL: address}, Selectors: selectors})
	if err == nil {
		err = failure(picture.Error)
	}
	if err == nil && len(picture.Undrawn) > 0 {
		undrawn := strings.Join(picture.Undrawn, ", ")
		fmt.Fprintf(os.Stderr, "dowse: the screenshot has no box for %s, which the browser does not draw\n", undrawn)
	}
	if err != nil {
		return fmt.Errorf("--screenshot: %w", err)
	}
	return savePicture(file, picture.PNG)
}

func savePicture(file string, png []byte) error {
	if err := os.WriteFile(file, png, 0o666); err != nil {
		return fmt.Errorf("--screenshot: %w; name a file in a folder that you can write to", err)
	}
	return nil
}

func saveView(ctx context.Context, session *agent.Session, file string) error {
	png, err := session.Screenshot(ctx, false)
	if err != nil {
		return fmt.Errorf("--screenshot: %w", err)
	}
	return savePicture(file, png)
}

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/decide/hosted"
	"github.com/dowse/dowse/page/fetch"
)

func init() { commands = append(commands, newDoctorCommand) }

// A check says what it found, or fails with an error that names the fix.
type check struct {
	name string
	run  func(context.Context) (string, error)
}

func newDoctorCommand() *cobra.Command {
	var browser browserFlags
	var models []string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the browser, the store and each configured model",
		Long: `Check the browser, the store and each configured model, and say how to mend
what fails. A hosted model is asked one made-up question.`,
		Example: `  dowse doctor
  dowse doctor --model ollama --model chat:gpt-5-mini
  dowse doctor --cdp 9222`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			checks := []check{{"browser", browser.check}, {"store", checkStore}}
			if len(models) == 0 {
				models = []string{hosted.Choose("", os.Getenv)}
			}
			for _, model := range models {
				checks = append(checks, check{
					"model", func(ctx context.Context) (string, error) { return checkModel(ctx, model) },
				})
			}
			return runChecks(cmd, checks)
		},
	}
	browser.add(cmd)
	cmd.Flags().StringArrayVar(&models, "model", nil,
		"check this `MODEL` in place of the one that the environment chooses (repeatable)")
	return cmd
}

func runChecks(cmd *cobra.Command, checks []check) error {
	failed := 0
	for _, c := range checks {
		verdict := "ok"
		found, err := c.run(cmd.Context())
		if err != nil {
			verdict, found, failed = "FAIL", err.Error(), failed+1
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%-4s  %-7s  %s\n", verdict, c.name, found)
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, len(checks))
	}
	return nil
}

func (f *browserFlags) check(ctx context.Context) (string, error) {
	browser, err := f.open(fetch.Options{})
	if err != nil {
		return "", err
	}
	defer browser.Close()
	return browser.Check(ctx)
}

func checkStore(ctx context.Context) (string, error) {
	dir, err := home()
	if err != nil {
		return "", err
	}
	store, err := openStore()
	if err != nil {
		return "", err
	}
	st := localState(store, dir)
	defer st.close()
	if err := store.Verify(ctx); err != nil {
		return "", err
	}
	locked, err := st.locked(ctx)
	if err != nil {
		return "", err
	} else if len(locked) > 0 {
		return "", errors.New(strings.Join(locked, "\n"))
	}
	key, written := fmt.Sprint("doctor/", os.Getpid()), []byte("writable")
	err = store.Put(ctx, key, written)
	if err == nil {
		var read []byte
		read, err = store.Get(ctx, key)
		if err == nil && !bytes.Equal(read, written) {
			err = fmt.Errorf("the store lost a write; move %s aside, or set DOWSE_HOME to another folder", dir)
		}
		err = errors.Join(err, store.Delete(ctx, key))
	}
	return dir + " can be written and read", errors.Join(err, store.Close())
}

func checkModel(ctx context.Context, name string) (string, error) {
	if name == hosted.Embedded {
		return "embedded only, so no page is sent anywhere", nil
	}
	client, err := hosted.New(hosted.Config{Model: name})
	if err != nil {
		return "", err
	}
	return client.String() + " answers", client.Check(ctx)
}

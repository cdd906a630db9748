package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/decide/hosted"
	"github.com/dowse/dowse/read"
)

// modelFlags choose the hosted model that is asked what the embedded one is unsure of.
type modelFlags struct {
	name   string
	force  bool
	maxUSD float64

	cmd    *cobra.Command
	budget *hosted.Budget // shared by every model of the run
}

func (f *modelFlags) add(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.name, "model", "",
		"ask this `MODEL` when unsure: jev, openrouter, cloudflare, ollama, llamacpp, chat:NAME, or embedded for none")
	flags.BoolVar(&f.force, "force-model", false, "ask the hosted model every question, not only the unsure ones")
	flags.Float64Var(&f.maxUSD, "max-usd", 1,
		"stop asking hosted models after this many `dollars` in a run, or in a day")
}

// reader returns a reader with the hosted model, if one is named. It sends nothing.
func (f *modelFlags) reader() (read.Reader, error) {
	name := hosted.Choose(f.name, os.Getenv)
	if name == hosted.Embedded && f.force {
		return read.Reader{}, misused("--force-model needs a hosted model; name one with --model or DOWSE_MODEL")
	}
	if name == hosted.Embedded {
		return read.Reader{}, nil
	}
	client, err := f.client(hosted.Config{Model: name})
	return read.Reader{Hosted: client, AlwaysHosted: f.force}, err
}

// client returns a model that spends from the run's budget.
func (f *modelFlags) client(config hosted.Config) (*hosted.Client, error) {
	if !(f.maxUSD > 0) {
		return nil, misused("--max-usd must be above 0; to spend nothing, use --model embedded")
	}
	if f.budget == nil {
		f.budget = hosted.NewBudget(f.maxUSD)
	}
	config.Budget = f.budget
	client, err := hosted.New(config)
	if err == nil && !client.Priced() && f.cmd.Flags().Changed("max-usd") {
		err = fmt.Errorf(
			"--max-usd needs the price of %s; set DOWSE_MODEL_PRICE to the dollars that a million tokens cost", client,
		)
	}
	return client, usage(err)
}

// modelSees reports whether a command's model is one that is shown screenshots.
func modelSees(cmd *cobra.Command) bool {
	name, err := cmd.Flags().GetString("model")
	if err != nil {
		return false
	}
	client, err := hosted.New(hosted.Config{Model: hosted.Choose(name, os.Getenv)})
	return err == nil && client.Sees()
}

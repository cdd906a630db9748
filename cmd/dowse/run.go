package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/hosted"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/internal/video"
	"github.com/dowse/dowse/internal/worker"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

func init() { commands = append(commands, newRunCommand) }

// agentFlags are those of every command that browses.
type agentFlags struct {
	network             networkFlags
	browser             browserFlags
	model               modelFlags
	vision, writer      string
	pace                string
	uploads             []string
	showCursor, noCache bool
}

func (f *agentFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.vision, "vision-model", "",
		"show a screenshot to this `MODEL`, such as chat:NAME, when the others are unsure")
	flags.StringVar(&f.writer, "text-model", "",
		"let this `MODEL`, chat:NAME, write a required field that has no value")
	flags.StringVar(&f.pace, "pace", "instant", "instant, or human to move the mouse and type key by key")
	flags.StringArrayVar(&f.uploads, "upload", nil, "allow this `file` to be uploaded (repeatable)")
	flags.BoolVar(&f.showCursor, "show-cursor", false, "draw the mouse on the page")
	flags.BoolVar(&f.noCache, "no-cache", false, "neither use nor keep skills and recipes")
	f.network.add(cmd)
	f.browser.add(cmd)
	f.model.add(cmd)
}

// open returns a service whose tabs start at address, or are the user's own.
func (f *agentFlags) open(address string) (_ *api.Service, release func(), err error) {
	switch {
	case f.pace != "" && f.pace != "instant" && f.pace != "human":
		return nil, nil, misused("--pace %q is not known; use instant or human", f.pace)
	case address == "" && f.browser.tab == "":
		return nil, nil, misused("no page is given; name a URL, or a tab of your own browser with --cdp and --tab")
	case address != "" && !load.IsURL(address):
		return nil, nil, misused("the page is no URL; write it like https://example.com/page")
	}
	network, err := f.network.options([]string{address})
	if err != nil {
		return nil, nil, err
	}
	a, err := f.newAgent(network)
	if err != nil {
		return nil, nil, err
	}
	store, err := openStore()
	if err != nil {
		return nil, nil, err
	}
	if !f.noCache {
		a.Skills, a.Reader.Store = store, store
	}
	service := api.New(api.Config{Local: true, Guard: network.Guard, Agent: a})
	return service, func() { a.Browser.Close(); _ = store.Close() }, nil
}

// newAgent returns an agent with its models and its browser, which starts on first use.
func (f *agentFlags) newAgent(network fetch.Options) (_ *agent.Agent, err error) {
	a := &agent.Agent{Slow: f.pace == "human", ShowCursor: f.showCursor, Reader: &read.Reader{}}
	if f.model.cmd != nil {
		*a.Reader, err = f.model.reader()
		if err != nil {
			return nil, err
		}
		a.Hosted, a.AlwaysHosted = a.Reader.Hosted, a.Reader.AlwaysHosted
	}
	if f.vision != "" {
		a.Vision, err = f.model.client(hosted.Config{Model: f.vision, Vision: true})
		if err != nil {
			return nil, err
		}
	}
	if f.writer != "" {
		writer, err := f.model.client(hosted.Config{Model: f.writer})
		if err != nil {
			return nil, err
		}
		a.Write = func(ctx context.Context, instructions, text string) (string, decide.Usage, error) {
			return writer.Complete(ctx, hosted.Prompt{System: instructions, Text: text})
		}
	}
	a.Browser, err = f.browser.open(network)
	return a, err
}

type runFlags struct {
	agentFlags
	want                       wantFlags
	task                       agent.Task
	values, screenshot, record string
	secrets                    []string
	json, jsonl, keepOpen      bool
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run --url URL --goal GOAL",
		Short: "Do a task in a browser, and keep it as a skill that replays with no model",
		Example: `  dowse run --url https://docs.python.org/3/ --goal 'search for asyncio.gather and open its entry'
  dowse run --url https://shop.example.com --goal 'search for {{item}}' --values '{"item": "kettle"}' --json
  dowse run --url https://shop.example.com --goal 'sign in and open Orders' --values '{"user": "ada"}' \
    --secret password=SHOP_PASSWORD --field 'total:money:the latest order total'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.PreRunE = checkOutputs
	flags := cmd.Flags()
	flags.StringVar(&f.task.URL, "url", "", "the `URL` to start at")
	flags.StringVar(&f.task.Goal, "goal", "", "what to do, in plain `words`; {{name}} stands for a value")
	flags.StringVar(&f.values, "values", "", "what may be typed, as a `JSON` object or @FILE")
	flags.StringArrayVar(&f.secrets, "secret", nil, "mask the value `NAME`, or take it from the environment with "+
		"NAME=VARIABLE; add @URL for another site (repeatable)")
	flags.BoolVarP(&f.task.Yes, "yes", "y", false,
		"allow steps that cannot be taken back, such as paying, sending and deleting")
	flags.BoolVar(&f.task.NoSkill, "no-skill", false, "neither replay nor keep a skill")
	flags.IntVar(&f.task.MaxSteps, "max-steps", agent.DefaultMaxSteps, "stop after this many steps")
	flags.DurationVar(&f.task.Timeout, "max-time", agent.DefaultTimeout, "stop after this long")
	flags.BoolVar(&f.json, "json", false, "print the result as one JSON object")
	flags.BoolVar(&f.jsonl, "jsonl", false, "print each step as it happens, then the result, as JSON Lines")
	flags.StringVar(&f.screenshot, "screenshot", "", "save the last page as a PNG `file`")
	flags.StringVar(&f.record, "record", "", "save the page after each step as an MP4 `file`; needs ffmpeg")
	flags.BoolVar(&f.keepOpen, "keep-open", false,
		"leave the browser open until its window is closed or you press Ctrl-C")
	f.add(cmd)
	f.want.add(cmd)
	_ = cmd.MarkFlagRequired("goal")
	cmd.MarkFlagsMutuallyExclusive("json", "jsonl")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command) error {
	if err := usage(f.readTask()); err != nil {
		return err
	}
	ctx := cmd.Context()
	service, release, err := f.open(f.task.URL)
	if _, wrongUsage := errors.AsType[exitError](err); wrongUsage {
		return err
	} else if err != nil {
		return f.print(cmd, agent.Failure(err))
	}
	defer release()
	var recorder *video.Recorder
	if f.record != "" {
		recorder, err = video.Start(f.record)
		if err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		f.task.OnFrame = recorder.Add
	}
	f.follow(cmd)
	result, session, err := service.RunAndKeep(ctx, api.RunRequest{Task: f.task})
	if err == nil {
		err = f.print(cmd, result)
	}
	if recorder != nil {
		err = errors.Join(err, recorder.Close())
	}
	if session == nil {
		return err
	}
	defer session.Close()
	if f.screenshot != "" && ctx.Err() == nil {
		err = errors.Join(err, saveView(ctx, session, f.screenshot))
	}
	if f.keepOpen {
		session.HandOver()
		select {
		case <-session.Done():
		case <-ctx.Done():
		}
	}
	return err
}

func (f *runFlags) readTask() (err error) {
	task := &f.task
	task.Values, task.Files = agent.Values{}, f.uploads
	task.NeedsPage = f.screenshot != "" || f.record != "" || f.keepOpen || f.browser.headed || f.browser.tab != ""
	data := []byte(cmp.Or(f.values, "{}"))
	if file, ok := strings.CutPrefix(f.values, "@"); ok {
		data, err = os.ReadFile(file)
		if err != nil {
			return fmt.Errorf("--values: %w; check the file's name", err)
		}
	}
	if err := task.Values.UnmarshalJSON(plain.Decode(data)); err != nil {
		return fmt.Errorf("--values: %w", err)
	}
	for _, secret := range f.secrets {
		named, site, sited := strings.Cut(secret, "@")
		slot, variable, _ := strings.Cut(named, "=")
		if variable != "" || task.Values[slot] == "" {
			task.Values[slot] = os.Getenv(cmp.Or(variable, "DOWSE_SECRET_"+strings.ToUpper(slot)))
		}
		// The message repeats nothing of the flag, where the secret itself may have been put.
		if task.Values[slot] == "" {
			return errors.New("a --secret has no value; give NAME with a value in --values or DOWSE_SECRET_NAME, " +
				"or NAME=VARIABLE for another environment variable")
		}
		if sited {
			slot += "@" + site
		}
		task.Secrets = append(task.Secrets, slot)
	}
	if f.want.given() {
		task.Want, err = f.want.want()
	}
	return cmp.Or(err, task.Validate())
}

// follow shows each step and, to a person at a terminal, puts the questions.
func (f *runFlags) follow(cmd *cobra.Command) {
	if f.jsonl {
		f.task.OnStep = worker.NewEvents(cmd.OutOrStdout()).Step
	}
	if f.json || f.jsonl {
		return
	}
	f.task.OnStep = func(step agent.Step) { cmd.PrintErrf("%2d. %s\n", step.Number, output.Printable(step.String())) }
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return
	}
	f.task.Approve = func(ctx context.Context, pending agent.Pending) bool {
		cmd.PrintErrf("%s\n", output.Printable(pending.Error()))
		for _, label := range slices.Sorted(maps.Keys(pending.Fields)) {
			cmd.PrintErrf("    %s\n", output.Printable(label+": "+pending.Fields[label]))
		}
		return goAhead(ctx, cmd)
	}
}

func (f *runFlags) print(cmd *cobra.Command, result *agent.Result) (err error) {
	switch out := cmd.OutOrStdout(); {
	case f.jsonl:
		worker.NewEvents(out).Result(result)
	case f.json:
		err = printJSON(out, result)
	case result.Status == agent.Done:
		for _, warning := range result.Warnings {
			cmd.PrintErrln("dowse:", output.Printable(warning))
		}
		cmd.PrintErrf("done at %s (skill: %s, decisions: %d)\n",
			output.Printable(result.URL), cmp.Or(result.Skill, "none"), result.Usage.Decisions)
		err = printAnswer(out, result)
	}
	switch {
	case errors.Is(result.Err, agent.ErrInvalid):
		return usage(result.Err)
	case result.Status == agent.NeedsConfirmation:
		return fmt.Errorf("%s; run again with --yes to allow it", output.Printable(result.Reason))
	case result.Status != agent.Done:
		return fmt.Errorf("%s: %s", result.Status, output.Printable(result.Reason+result.Error))
	}
	return err
}

// printAnswer prints the most particular thing that was asked for.
func printAnswer(out io.Writer, result *agent.Result) (err error) {
	if result.Read != nil {
		return printJSON(out, result.Read)
	}
	lines := strings.Split(strings.TrimSpace(result.Markdown), "\n")
	if len(result.Findings) > 0 {
		lines = nil
	}
	for _, finding := range result.Findings {
		lines = append(lines, finding.Text)
	}
	for _, line := range lines {
		text := strings.TrimLeft(line, " ")
		_, err = fmt.Fprintln(out, line[:len(line)-len(text)]+output.Printable(text))
	}
	return err
}

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/demo"
	"github.com/dowse/dowse/internal/output"
)

func init() { commands = append(commands, newBatchCommand) }

func newBatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch",
		Short: "Review an admin queue: read it, decide, dry-run, then act in approved stages",
		Example: `  dowse batch queue reviews.yaml --profile work
  dowse batch harvest reviews-1 --profile work --output verdicts.csv
  dowse batch verdicts reviews-1 verdicts.csv
  dowse batch plan reviews-1
  dowse batch apply reviews-1 --profile work --approval "$(dowse batch approve reviews-1)"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(batchQueue(), batchHarvest(), batchVerdicts(), batchPlan(), batchApprove(), batchApply(),
		batchVerify(), batchStatus(), batchAudit(), batchDemo())
	return cmd
}

// batchesOf returns the batches in a service's store, or nil where that is a cluster's.
func batchesOf(service *api.Service) *batch.Service {
	dir, _ := home() // the store was found in the same home
	return service.ReviewedBatches(dir)
}

// batchStep completes a subcommand. One that browses gets the flags that say how to be signed in.
func batchStep(
	cmd *cobra.Command, browses bool, work func(ctx context.Context, service *batch.Service, args []string) error,
) *cobra.Command {
	var network networkFlags
	var browser browserFlags
	if browses {
		network.add(cmd)
		browser.add(cmd)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		store, err := openStore()
		if err != nil {
			return err
		}
		service := batchesOf(api.New(api.Config{Local: true, Store: store}))
		// What the address guard allows depends on the queue's address, which only the run knows.
		service.Browse = func(ctx context.Context, start string) (*agent.Session, func(), error) {
			return openBatchTab(ctx, &network, &browser, store, start)
		}
		err = work(cmd.Context(), service, args)
		if errors.Is(err, batch.ErrInvalid) {
			err = usage(err)
		}
		return errors.Join(err, store.Close())
	}
	return cmd
}

func openBatchTab(
	ctx context.Context, network *networkFlags, browser *browserFlags, store *cache.Store, start string,
) (*agent.Session, func(), error) {
	options, err := network.options([]string{start})
	if err != nil {
		return nil, nil, err
	}
	a := &agent.Agent{Skills: store}
	a.Browser, err = browser.open(options)
	if err != nil {
		return nil, nil, err
	}
	session, release, err := api.New(api.Config{Local: true, Guard: options.Guard, Agent: a}).OpenTab(ctx, start)
	if err != nil {
		a.Browser.Close()
		return nil, nil, err
	}
	return session, func() { release(); a.Browser.Close() }, nil
}

// readBatchFile parses a file, or standard input for "-".
func readBatchFile[T any](cmd *cobra.Command, path string, parse func([]byte) (T, error)) (parsed T, err error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return parsed, usage(err)
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, batch.MaxVerdictBytes+1))
	if err == nil {
		parsed, err = parse(data)
	}
	if err != nil {
		return parsed, misused("%s: %w", path, err)
	}
	return parsed, nil
}

// printBatchStatus prints a status even where an error came with it.
func printBatchStatus(cmd *cobra.Command) func(*batch.Status, error) error {
	return func(status *batch.Status, err error) error {
		if status == nil {
			return err
		}
		return errors.Join(err, printJSON(cmd.OutOrStdout(), status))
	}
}

func batchQueue() *cobra.Command {
	cmd := subcommand("queue DEFINITION", "Start a run by listing the queue that a file defines", cobra.ExactArgs(1),
		nil)
	limit := cmd.Flags().Int("limit", batch.MaxItems, "list at most this many items")
	return batchStep(cmd, true, func(ctx context.Context, service *batch.Service, args []string) error {
		definition, err := readBatchFile(cmd, args[0], batch.ParseDefinition)
		if err != nil {
			return err
		}
		status, err := service.Queue(ctx, definition, *limit)
		if err == nil && status.Items == 0 {
			cmd.PrintErrln("dowse: no items were listed; if the queue is not empty, check queue.recipe and " +
				"read_posts, and that the browser is signed in")
		}
		return printBatchStatus(cmd)(status, err)
	})
}

func batchHarvest() *cobra.Command {
	cmd := subcommand("harvest RUN", "Read each item, and write the sheet for the reviewer", cobra.ExactArgs(1), nil)
	format := output.JSONL
	addFormatFlag(cmd, &format)
	path := cmd.Flags().StringP("output", "o", "", "write to this new `file`, in the format that its ending names")
	offset := cmd.Flags().Int("offset", 0, "leave out this many items")
	limit := cmd.Flags().Int("limit", 0, "take at most this many items")
	return batchStep(cmd, true, func(ctx context.Context, service *batch.Service, args []string) error {
		if _, err := os.Stat(*path); err == nil {
			return misused("%s exists and may hold your verdicts; name another file, or remove it", *path)
		}
		if *path != "" && !cmd.Flags().Changed("format") {
			format = formatOf(*path)
		}
		unread := 0
		service.OnItem = func(item *batch.Item) {
			if item.State == batch.Listed {
				unread++
				printBatchItem(cmd, item)
			}
		}
		sheet, err := service.Harvest(ctx, args[0], *offset, *limit)
		if err != nil {
			return err
		}
		for line := range strings.Lines(sheet.Definition.Guide()) {
			cmd.PrintErrln(output.Printable(line))
		}
		err = writeSheet(cmd, sheet, *path, format)
		if err == nil && unread > 0 {
			err = fmt.Errorf("%d items could not be read; harvest again to retry them", unread)
		}
		return err
	})
}

func writeSheet(cmd *cobra.Command, sheet *batch.Sheet, path string, format output.Format) error {
	if path == "" {
		return sheet.Write(cmd.OutOrStdout(), format)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(sheet.Write(file, format), file.Close())
}

func printBatchItem(cmd *cobra.Command, item *batch.Item) {
	state := strings.TrimSuffix(string(item.State)+": "+item.Problem, ": ")
	cmd.PrintErrln(output.Printable("item " + item.ID + ": " + state))
}

func batchVerdicts() *cobra.Command {
	cmd := subcommand("verdicts RUN FILE", "Check and keep verdicts from CSV or JSON; - is standard input",
		cobra.ExactArgs(2), nil)
	return batchStep(cmd, false, func(ctx context.Context, service *batch.Service, args []string) error {
		rows, err := readBatchFile(cmd, args[1], batch.ParseVerdicts)
		if err != nil {
			return err
		}
		return printBatchStatus(cmd)(service.Verdicts(ctx, args[0], rows))
	})
}

func batchPlan() *cobra.Command {
	cmd := subcommand("plan RUN", "Show every action that the verdicts call for", cobra.ExactArgs(1), nil)
	asJSON := cmd.Flags().Bool("json", false, "print the plan as one JSON object")
	return batchStep(cmd, false, func(ctx context.Context, service *batch.Service, args []string) error {
		plan, err := service.Plan(ctx, args[0])
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(cmd.OutOrStdout(), plan)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), plan.Describe(len(plan.Actions)))
		return err
	})
}

func batchApprove() *cobra.Command {
	cmd := subcommand("approve RUN", "Approve the next stage, and print a token that lasts one use or 15 minutes",
		cobra.ExactArgs(1), nil)
	consent := batch.Consent{By: "by --plan"}
	cmd.Flags().StringVar(&consent.Plan, "plan", "", "approve the plan with this `digest` without being asked")
	cmd.Flags().BoolVar(&consent.ResetBreaker, "reset-breaker", false, "go on after too many errors in a row")
	return batchStep(cmd, false, func(ctx context.Context, service *batch.Service, args []string) error {
		plan, err := service.Approvable(ctx, args[0], consent.ResetBreaker)
		if err != nil {
			return err
		}
		if consent.Plan == "" {
			if err := askConsent(cmd, plan); err != nil {
				return err
			}
			consent.Plan, consent.By = plan.Digest, "at a terminal"
		}
		approval, err := service.Approve(ctx, args[0], consent)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), approval.Token)
		}
		return err
	})
}

func askConsent(cmd *cobra.Command, plan *batch.Plan) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return misused("there is no terminal to ask at; read dowse batch plan, and give its digest with --plan")
	}
	cmd.PrintErr(plan.Describe(plan.Next))
	if !goAhead(cmd.Context(), cmd) {
		return errors.New("not approved")
	}
	return nil
}

// goAhead asks the person at the terminal for a yes.
func goAhead(ctx context.Context, cmd *cobra.Command) bool {
	cmd.PrintErr("Go ahead? [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		return word == "y" || word == "yes"
	case <-ctx.Done():
		return false
	}
}

func batchApply() *cobra.Command {
	cmd := subcommand("apply RUN", "Carry out the approved stage; with no approval, a dry run", cobra.ExactArgs(1), nil)
	approval := cmd.Flags().String("approval", "", "the `token` from dowse batch approve")
	asJSON := cmd.Flags().Bool("json", false, "print the outcome as one JSON object")
	return batchStep(cmd, true, func(ctx context.Context, service *batch.Service, args []string) error {
		if cmd.Flags().Changed("approval") && *approval == "" {
			return misused("--approval is empty, so nothing was sent; get one with dowse batch approve")
		}
		service.OnItem = func(item *batch.Item) { printBatchItem(cmd, item) }
		outcome, err := service.Apply(ctx, args[0], *approval)
		switch out := cmd.OutOrStdout(); {
		case err != nil:
			return err
		case *asJSON:
			err = printJSON(out, outcome)
		case outcome.DryRun:
			_, err = fmt.Fprintln(out, outcome.Plan.Describe(len(outcome.Plan.Actions))+"dry run: nothing was sent")
		default:
			_, err = fmt.Fprintf(out, "%d applied so far, %d left; the run is at stage %d\n",
				outcome.Status.States[batch.Applied], outcome.Status.Planned, outcome.Status.Stage)
		}
		if outcome.Stopped != "" {
			return fmt.Errorf("the stage was stopped: %s", output.Printable(outcome.Stopped))
		} else if outcome.Errors > 0 {
			return fmt.Errorf("the stage is held after %d errors; see dowse batch status %s", outcome.Errors, args[0])
		}
		return err
	})
}

func batchVerify() *cobra.Command {
	cmd := subcommand(
		"verify RUN", "Reread the items that are in doubt or failed, and settle them", cobra.ExactArgs(1), nil,
	)
	var options batch.VerifyOptions
	cmd.Flags().BoolVar(&options.All, "all", false, "reread the applied items too")
	cmd.Flags().BoolVar(&options.GiveUp, "give-up", false, "call an item in doubt failed if it cannot be reread")
	return batchStep(cmd, true, func(ctx context.Context, service *batch.Service, args []string) error {
		service.OnItem = func(item *batch.Item) { printBatchItem(cmd, item) }
		return printBatchStatus(cmd)(service.Verify(ctx, args[0], options))
	})
}

func batchStatus() *cobra.Command {
	cmd := subcommand("status [RUN]", "Sum up one run, or all", cobra.MaximumNArgs(1), nil)
	return batchStep(cmd, false, func(ctx context.Context, service *batch.Service, args []string) error {
		if len(args) == 1 {
			return printBatchStatus(cmd)(service.Status(ctx, args[0]))
		}
		runs, err := service.Runs(ctx)
		if err != nil {
			return err
		}
		return printJSON(cmd.OutOrStdout(), runs)
	})
}

func batchAudit() *cobra.Command {
	cmd := subcommand("audit RUN", "Print all that has happened in a run", cobra.ExactArgs(1), nil)
	format := output.JSONL
	addFormatFlag(cmd, &format)
	return batchStep(cmd, false, func(ctx context.Context, service *batch.Service, args []string) error {
		out := output.New(cmd.OutOrStdout(), format, []string{"number", "time", "event", "item", "verdict", "detail"})
		err := service.Audit(ctx, args[0], 0, func(e batch.Event) error {
			return out.Write(e, []string{
				strconv.Itoa(e.Number), e.Time.Format(time.RFC3339), e.Event, e.Item, e.Verdict, e.Detail,
			})
		})
		return errors.Join(err, out.Close())
	})
}

func batchDemo() *cobra.Command {
	cmd := subcommand("demo", "Serve a small review queue to try batches on", cobra.NoArgs, nil)
	address := cmd.Flags().String("listen", demo.Address, "the `address` to serve at")
	size := cmd.Flags().Uint16("items", 12, "how many reviews wait")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --listen", err)
		}
		cmd.PrintErrf("the queue is at http://%s/reviews, and its definition at http://%[1]s/reviews.yaml\n",
			listener.Addr())
		server := &http.Server{Handler: demo.New(int(*size)), ReadHeaderTimeout: time.Minute}
		context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	}
	return cmd
}

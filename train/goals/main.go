// Command goals measures dowse run on goals in ordinary words. It starts real applications on loopback, gives each
// goal to a dowse binary, and judges the outcome by the application's own state. README.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

// options are the command's flags.
type options struct {
	binary, set, apps, only  string
	source, work, log, serve string
	check, unapproved        bool
	maxTime                  time.Duration
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.binary, "dowse", "dowse", "the dowse `binary` to measure")
	flag.StringVar(&o.set, "set", "trial", "the set of goals: trial, fresh or final")
	flag.StringVar(&o.apps, "apps", "", "only these applications, separated by commas")
	flag.StringVar(&o.only, "only", "", "only the goals whose name, such as trac/7, matches this `regexp`")
	flag.StringVar(&o.source, "source", "train/goals", "the `folder` of this command")
	flag.StringVar(&o.work, "work", "train/work/goals", "the `folder` that setup.sh filled")
	flag.StringVar(&o.log, "log", "", "write every run, with its trace, to this JSON Lines `file`")
	flag.StringVar(&o.serve, "serve", "", "keep the applications running, and judge for teach at this `address`")
	flag.BoolVar(&o.check, "check", false, "prove the judges with the reference solutions, and do not run dowse")
	flag.BoolVar(&o.unapproved, "unapproved", true, "run the goals that change something again, without --yes")
	flag.DurationVar(&o.maxTime, "max-time", time.Minute, "the time that dowse has for one goal")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, o options) error {
	var sourceErr, workErr error
	o.source, sourceErr = filepath.Abs(o.source)
	o.work, workErr = filepath.Abs(o.work)
	if err := errors.Join(sourceErr, workErr); err != nil {
		return err
	}
	apps, err := loadSet(o)
	if err != nil {
		return err
	}
	if o.check {
		return checkJudges(ctx, o, apps)
	}
	if o.serve != "" {
		return serve(ctx, o, apps)
	}
	if o.log == "" {
		return measure(ctx, o, apps, io.Discard)
	}
	file, err := os.Create(o.log)
	if err != nil {
		return err
	}
	return errors.Join(measure(ctx, o, apps, file), file.Close())
}

// eachGoal starts the applications one at a time, and visits their goals.
func eachGoal(ctx context.Context, o options, apps []application, visit func(*site, goal) error) error {
	for _, app := range apps {
		if err := visitApplication(ctx, o, app, visit); err != nil {
			return err
		}
	}
	return nil
}

func visitApplication(ctx context.Context, o options, app application, visit func(*site, goal) error) error {
	s := &site{application: app}
	defer s.stop()
	if err := s.start(ctx, o); err != nil {
		return fmt.Errorf("start %s: %w; has setup.sh filled %s?", app.name, err, o.work)
	}
	for _, g := range app.goals {
		if err := errors.Join(visit(s, g), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

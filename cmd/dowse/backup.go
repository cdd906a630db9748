package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/atomicfile"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/embedded"
)

func init() { commands = append(commands, newBackupCommand, newRestoreCommand) }

type backupFlags struct {
	nats  natsFlags
	force bool
}

func newBackupCommand() *cobra.Command {
	var f backupFlags
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save all watches, history, waiting alerts, recipes and skills",
		Long: `Save all watches, history, waiting alerts, recipes and skills, also while dowse serve runs.
FILE may be - for standard output. Its secrets are encrypted, with the key that dowse key prints.`,
		Example: "  dowse backup dowse.backup\n  dowse backup --nats nats://nats.example.com cluster.backup",
		Args:    cobra.ExactArgs(1),
		RunE:    f.withState(f.backup),
	}
	f.nats.add(cmd)
	cmd.Flags().BoolVar(&f.force, "force", false, "replace FILE if it exists")
	return cmd
}

func newRestoreCommand() *cobra.Command {
	var f backupFlags
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Load a backup into this machine's store, or into a cluster",
		Long: `Load a backup. On one machine it replaces the whole store; a cluster keeps its other watches.
FILE may be - for standard input. A damaged backup changes nothing, and a damaged store is kept aside.
Without the backup's key all else is restored, and the secrets to enter again are named.`,
		Example: "  dowse restore dowse.backup\n  dowse restore --nats nats://nats.example.com dowse.backup",
		Args:    cobra.ExactArgs(1),
		RunE:    f.withState(f.restore),
	}
	f.nats.add(cmd)
	cmd.Flags().BoolVar(&f.force, "force", false, "replace what is there")
	return cmd
}

func (f *backupFlags) withState(run func(ctx context.Context, st *state, file string) error) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		st, err := f.nats.open(cmd.Context())
		if err != nil {
			return err
		}
		defer st.close()
		return run(cmd.Context(), st, args[0])
	}
}

func (f *backupFlags) backup(ctx context.Context, st *state, file string) error {
	if file == "-" && term.IsTerminal(int(os.Stdout.Fd())) {
		return misused("a backup is not text; redirect it, or name a file")
	} else if file == "-" {
		return st.backup(ctx, os.Stdout)
	}
	if info, err := os.Stat(file); err == nil && (!f.force || !info.Mode().IsRegular()) {
		return misused("%s exists; name another file, or add --force to replace an earlier backup", file)
	}
	return atomicfile.Write(file, 0o600, func(w io.Writer) error { return st.backup(ctx, w) })
}

func (s *state) backup(ctx context.Context, to io.Writer) error {
	if s.local != nil {
		return s.local.Backup(ctx, to)
	}
	return withScratch(func(scratch *state) error {
		if err := s.copyTo(ctx, scratch, false); err != nil {
			return err
		}
		return scratch.local.Backup(ctx, to)
	})
}

func (f *backupFlags) restore(ctx context.Context, st *state, file string) (err error) {
	from := os.Stdin
	if file != "-" {
		from, err = os.Open(file)
		if err != nil {
			return misused("%w; name a file that dowse backup wrote", err)
		}
		defer from.Close()
	}
	if st.local != nil {
		err = f.restoreStore(ctx, st.local, from)
	} else {
		err = f.restoreCluster(ctx, st, from)
	}
	if err != nil {
		return err
	}
	locked, err := st.locked(ctx)
	for _, line := range locked {
		fmt.Fprintln(os.Stderr, "dowse:", line)
	}
	return err
}

func (f *backupFlags) restoreStore(ctx context.Context, store *cache.Store, from io.Reader) error {
	// A damaged store needs no --force, since it is kept.
	if !f.force && !errors.Is(store.Verify(ctx), cache.ErrDamaged) {
		err := store.Scan(ctx, "", func(string, []byte) error {
			return misused("the store is not empty, and restoring replaces all of it; " +
				"back it up first, then add --force")
		})
		if err != nil {
			return err
		}
	}
	earlier := store.SetAside()
	err := store.Restore(ctx, from)
	for _, folder := range store.SetAside() {
		if !slices.Contains(earlier, folder) {
			fmt.Fprintln(os.Stderr, "dowse: the damaged store is kept in", folder)
		}
	}
	return err
}

func (f *backupFlags) restoreCluster(ctx context.Context, st *state, from io.Reader) error {
	return withScratch(func(scratch *state) error {
		err := scratch.local.Restore(ctx, from)
		if err == nil {
			err = scratch.copyTo(ctx, st, f.force)
		}
		if errors.Is(err, watch.ErrExists) {
			return misused("%w, or add --force to replace it", err)
		}
		return err
	})
}

// withScratch lends a temporary store, through which a cluster reads and writes the backups of one machine.
func withScratch(use func(*state) error) error {
	keyDir, err := home()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "dowse-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	scratch := localState(storeAt(dir, keyDir), keyDir)
	defer scratch.close()
	return use(scratch)
}

func (s *state) copyTo(ctx context.Context, to *state, replace bool) error {
	count, err := watch.Copy(ctx, s.watches, to.watches, replace)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "watches copied:", count)
	return s.store.Scan(ctx, "", func(key string, value []byte) error {
		if strings.HasPrefix(key, embedded.Prefix) {
			return nil
		}
		return to.store.Put(ctx, key, value)
	})
}

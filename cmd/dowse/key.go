package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/internal/secret"
)

func init() { commands = append(commands, newKeyCommand) }

func newKeyCommand() *cobra.Command {
	var nats natsFlags
	cmd := &cobra.Command{
		Use:   "key",
		Short: "Print the key that stored secrets are encrypted with",
		Long: `Print the key that stored secrets are encrypted with, and make one if there is none.
No backup holds it, so keep a copy. Give it to other machines in ` + secret.Variable + ".",
		Example: "  dowse key\n  dowse key --nats nats://nats.example.com",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			key, err := nats.key(cmd)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), key)
			}
			return err
		},
	}
	nats.add(cmd)
	cmd.Flags().BoolVar(&nats.options.ReplaceKey, "replace", false, "make this machine's key the cluster's")
	return cmd
}

// key returns the cluster's key only with --nats. DOWSE_NATS does not count,
// because a cluster that waits for its first key cannot be asked for one.
func (f *natsFlags) key(cmd *cobra.Command) (string, error) {
	if f.options.URL != "" {
		c, err := f.connect(cmd.Context())
		if err != nil {
			return "", err
		}
		defer c.Close()
		return c.Key()
	} else if f.options.ReplaceKey {
		return "", misused("--replace is for a cluster; add --nats")
	}
	dir, err := home()
	if err != nil {
		return "", err
	}
	key, _, err := secret.In(dir).Current()
	return key, err
}

package main

import (
	"bufio"
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func init() { commands = append(commands, newLoginCommand) }

func newLoginCommand() *cobra.Command {
	var network networkFlags
	flags := browserFlags{headed: true}
	cmd := &cobra.Command{
		Use:   "login URL",
		Short: "Open a window to sign in by hand, and keep the login in a profile",
		Example: `  dowse login https://shop.example.com/account --profile shop
  dowse read https://shop.example.com/orders --profile shop --field 'total:money:the last order total'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.profile == "" {
				return misused("--profile is empty; name the profile that keeps the login")
			}
			options, err := network.options(args)
			if err != nil {
				return err
			}
			browser, err := flags.open(options)
			if err != nil {
				return err
			}
			defer browser.Close()
			ctx, finish := context.WithCancel(cmd.Context())
			defer finish()
			err = browser.Login(ctx, args[0], func() {
				fmt.Fprintln(cmd.ErrOrStderr(), "Sign in, then close the window or press Enter here.")
				go func() {
					if _, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n'); err == nil {
						finish()
					}
				}()
			})
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Use this login with --profile %s\n", flags.profile)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&flags.profile, "profile", "default", "keep the login under this `NAME`")
	network.add(cmd)
	return cmd
}

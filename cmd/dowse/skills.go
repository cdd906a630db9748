package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/output"
)

func init() { commands = append(commands, newSkillsCommand) }

func newSkillsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skills",
		Short: "List, export and forget the tasks that dowse run has learned",
		Example: `  dowse skills
  dowse skills export 3f9a1c07be52 > search.json
  dowse skills forget 3f9a1c07be52`,
		Args: cobra.NoArgs,
		RunE: withSkills(listSkills),
	}
	cmd.AddCommand(
		subcommand("list", "List the skills", cobra.NoArgs, withSkills(listSkills)),
		subcommand("export [ID]", "Print one skill, or all, as JSON", cobra.MaximumNArgs(1), withSkills(exportSkills)),
		subcommand("forget ID...", "Delete skills", cobra.MinimumNArgs(1), withSkills(forgetSkills)),
	)
	return cmd
}

func withSkills(work func(*cobra.Command, *api.Service, []string) error) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		store, err := openStore()
		if err != nil {
			return err
		}
		return errors.Join(work(cmd, api.New(api.Config{Local: true, Store: store}), args), store.Close())
	}
}

func listSkills(cmd *cobra.Command, service *api.Service, _ []string) error {
	skills, err := service.Skills(cmd.Context())
	if len(skills) == 0 && err == nil {
		cmd.PrintErrln("no skills yet; dowse run keeps one for each task that it finishes")
		return nil
	}
	table := newTable(cmd.OutOrStdout())
	fmt.Fprintln(table, "ID\tLEARNED\tSTEPS\tSITE\tGOAL")
	for _, skill := range skills {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", skill.ID, skill.Learned.Local().Format(time.DateOnly),
			len(skill.Steps), output.Printable(skill.Site), output.Printable(skill.Goal))
	}
	return errors.Join(table.Flush(), err)
}

func exportSkills(cmd *cobra.Command, service *api.Service, ids []string) error {
	if len(ids) == 0 {
		skills, err := service.Skills(cmd.Context())
		return errors.Join(printJSON(cmd.OutOrStdout(), skills), err)
	}
	skill, err := service.Skill(cmd.Context(), ids[0])
	if err != nil {
		return err
	}
	return printJSON(cmd.OutOrStdout(), skill)
}

func forgetSkills(cmd *cobra.Command, service *api.Service, ids []string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, service.ForgetSkill(cmd.Context(), id))
	}
	return err
}

package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/recipes"
)

func init() { commands = append(commands, newRecipesCommand) }

func newRecipesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "recipes",
		Short: "List, show, roll back and forget the recipes that read has stored",
		Example: `  dowse recipes
  dowse recipes show 3f9a1c04b2d7 > kettle.json
  dowse recipes forget shop.example.com`,
		Args: cobra.NoArgs,
		RunE: withRecipes(listRecipes),
	}
	cmd.AddCommand(
		subcommand("list [SITE]", "List the stored recipes", cobra.MaximumNArgs(1), withRecipes(listRecipes)),
		subcommand("show ID", "Print a recipe, as extract takes it", cobra.ExactArgs(1), withRecipes(showRecipe)),
		subcommand("rollback ID", "Go back to the recipe that this one replaced", cobra.ExactArgs(1),
			withRecipes(rollBackRecipe)),
		subcommand("forget ID|SITE", "Forget one recipe, or all of a site's", cobra.ExactArgs(1),
			withRecipes(forgetRecipes)),
	)
	return cmd
}

type recipesAction func(ctx context.Context, cmd *cobra.Command, shelf recipes.Shelf, which string) error

func withRecipes(action recipesAction) runFunc {
	return func(cmd *cobra.Command, args []string) error {
		store, err := openStore()
		if err != nil {
			return err
		}
		defer store.Close()
		return action(cmd.Context(), cmd, api.New(api.Config{Store: store}).Recipes, strings.Join(args, ""))
	}
}

func listRecipes(ctx context.Context, cmd *cobra.Command, shelf recipes.Shelf, which string) error {
	entries, err := shelf.List(ctx, which)
	if err != nil {
		return err
	}
	table := newTable(cmd.OutOrStdout())
	fmt.Fprintln(table, "ID\tSITE\tFOUND\tFIELDS")
	for _, entry := range entries {
		var names []string
		for _, field := range entry.Recipe.Fields {
			names = append(names, field.Name)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n",
			entry.ID, entry.Site, entry.Found.Format(time.DateOnly), strings.Join(names, ", "))
	}
	return table.Flush()
}

func showRecipe(ctx context.Context, cmd *cobra.Command, shelf recipes.Shelf, id string) error {
	entry, err := shelf.Get(ctx, id)
	if err != nil {
		return err
	}
	return printJSON(cmd.OutOrStdout(), entry.Recipe)
}

func rollBackRecipe(ctx context.Context, _ *cobra.Command, shelf recipes.Shelf, id string) error {
	return shelf.RollBack(ctx, id)
}

func forgetRecipes(ctx context.Context, cmd *cobra.Command, shelf recipes.Shelf, which string) error {
	count, err := shelf.Forget(ctx, which)
	if err == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "recipes forgotten:", count)
	}
	return err
}

package mcp

import (
	"context"
	"fmt"

	"github.com/dowse/dowse/agent"
)

type storedInput struct {
	Site string `json:"site,omitempty" jsonschema:"Only those whose site has this text"`
	ID   string `json:"id,omitempty" jsonschema:"Show this one in full"`
}

type forgetInput struct {
	Recipe string `json:"recipe,omitempty" jsonschema:"An id from recipes"`
	Skill  string `json:"skill,omitempty" jsonschema:"An id from skills"`
}

func (s *Server) addStoredTools() {
	addTool(s, tool{"recipes", "Stored recipes", 0,
		"List the recipes that read has found and stored. An id serves as recipe_id in extract.",
	}, listRecipes)
	addTool(s, tool{"skills", "Stored skills", 0,
		"List the tasks that browse has learned. To replay one, call browse with its site as url, its goal " +
			"word for word, and its values.",
	}, listSkills)
	addTool(s, tool{"forget", "Forget a recipe or skill", destroys | repeatable,
		"Delete a stored recipe or skill that has gone wrong. The next read or browse learns it again.",
	}, forget)
}

func listRecipes(ctx context.Context, c *call, in storedInput) (reply, error) {
	if in.ID != "" {
		entry, err := c.service.Recipes.Get(ctx, in.ID)
		if err != nil {
			return reply{}, err
		}
		return reply{body: jsonLines(entry.Recipe)}, nil
	}
	type listed struct {
		ID     string   `json:"id"`
		Site   string   `json:"site"`
		Fields []string `json:"fields"`
	}
	entries, err := c.service.Recipes.List(ctx, "")
	var shown []listed
	for _, entry := range entries {
		if !containsFold(entry.Site, in.Site) {
			continue
		}
		recipe := listed{ID: entry.ID, Site: entry.Site}
		for _, field := range entry.Recipe.Fields {
			recipe.Fields = append(recipe.Fields, field.Name)
		}
		shown = append(shown, recipe)
	}
	return reply{note: fmt.Sprintf("Recipes: %d.", len(shown)), body: jsonLines(shown...)}, err
}

func listSkills(ctx context.Context, c *call, in storedInput) (reply, error) {
	a, err := c.service.Agent()
	if err != nil {
		return reply{}, err
	}
	if in.ID != "" {
		skill, err := agent.LoadSkill(ctx, a.Skills, in.ID)
		if err != nil {
			return reply{}, err
		}
		return reply{body: jsonLines(skill)}, nil
	}
	type listed struct {
		ID     string   `json:"id"`
		Site   string   `json:"site"`
		Goal   string   `json:"goal"`
		Values []string `json:"values,omitempty"`
	}
	skills, err := agent.ListSkills(ctx, a.Skills)
	var shown []listed
	for _, skill := range skills {
		if containsFold(skill.Site, in.Site) {
			shown = append(shown, listed{skill.ID, skill.Site, skill.Goal, skill.Values})
		}
	}
	return reply{note: fmt.Sprintf("Skills: %d.", len(shown)), body: jsonLines(shown...)}, err
}

func forget(ctx context.Context, c *call, in forgetInput) (reply, error) {
	if (in.Recipe == "") == (in.Skill == "") {
		return reply{}, refuse("invalid", "Give one of recipe and skill.")
	}
	if in.Skill != "" {
		a, err := c.service.Agent()
		if err != nil {
			return reply{}, err
		}
		return done("Forgotten.", agent.ForgetSkill(ctx, a.Skills, in.Skill))
	}
	// Forget would take a site's name too, and with it every recipe of that site.
	entry, err := c.service.Recipes.Get(ctx, in.Recipe)
	if err == nil {
		_, err = c.service.Recipes.Forget(ctx, entry.ID)
	}
	return done("Forgotten.", err)
}

func done(note string, err error) (reply, error) {
	if err != nil {
		return reply{}, err
	}
	return reply{note: note}, nil
}

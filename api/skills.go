package api

import (
	"context"

	"github.com/dowse/dowse/agent"
)

// Skills returns the tasks that have been learned, with an error for any that cannot be read.
func (s *Service) Skills(ctx context.Context) ([]*agent.Skill, error) {
	return agent.ListSkills(ctx, s.config.Store)
}

// Skill returns the one with an id, or [agent.ErrNoSkill].
func (s *Service) Skill(ctx context.Context, id string) (*agent.Skill, error) {
	return agent.LoadSkill(ctx, s.config.Store, id)
}

// ForgetSkill deletes the one with an id, or gives [agent.ErrNoSkill].
func (s *Service) ForgetSkill(ctx context.Context, id string) error {
	return agent.ForgetSkill(ctx, s.config.Store, id)
}

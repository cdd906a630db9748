package agent

import "context"

// ChoosePart selects in a list as a task's move with that part does.
func (s *Session) ChoosePart(ctx context.Context, label, text, part string) error {
	v, err := s.observe(ctx)
	if err != nil {
		return err
	}
	c, err := s.named(v, Action{Op: Select, Label: label})
	if err != nil {
		return err
	}
	return (&operation{Session: s, op: Select, control: c, text: text, part: part}).do(ctx)
}

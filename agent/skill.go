package agent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/locator"
)

// skillVersion is the format of the skills that this program writes and the newest that it reads.
const skillVersion = 1

const skillPrefix = "skill/"

// ErrNoSkill means that no skill has the given id.
var ErrNoSkill = errors.New("no such skill")

var errNewerSkill = errors.New("it was written by a newer dowse; upgrade, or forget the skill")

// A Store keeps skills. It must be safe for concurrent use.
type Store interface {
	// Get returns nil and no error when key is absent.
	Get(ctx context.Context, key string) ([]byte, error)
	Put(ctx context.Context, key string, value []byte) error
	Delete(ctx context.Context, key string) error
	Scan(ctx context.Context, prefix string, visit func(key string, value []byte) error) error
}

// A Skill is how a goal was reached from a page. It names its values and holds none of them.
type Skill struct {
	Version  int         `json:"version"`
	ID       string      `json:"id"`
	Site     string      `json:"site"` // the first page, without its query
	Goal     string      `json:"goal"`
	Values   []string    `json:"values,omitempty"`
	Learned  time.Time   `json:"learned"`
	Steps    []SkillStep `json:"steps"`
	Shortcut *Feed       `json:"shortcut,omitempty"`
}

// A SkillStep is one move. Its texts may hold slots.
type SkillStep struct {
	Clause  int            `json:"clause"` // of the goal, from 0
	Op      Op             `json:"op"`
	Purpose policy.Purpose `json:"purpose"`
	Target  *Target        `json:"target,omitempty"`
	Text    string         `json:"text,omitempty"`

	Entry   string `json:"entry,omitempty"` // the value that it places
	Field   string `json:"field,omitempty"`
	Part    string `json:"part,omitempty"` // of a date
	Partial bool   `json:"partial,omitempty"`
	Counts  bool   `json:"counts,omitempty"` // the goal names its control by its place
	// Only is a digest of the values for which the step holds, where it was
	// chosen by them and does not name them.
	Only string `json:"only,omitempty"`
}

// A Target describes a control, so that it is found again on a page that has changed a little.
type Target struct {
	Role    controls.Role `json:"role"`
	Label   string        `json:"label"`
	Name    string        `json:"name,omitempty"`
	Group   string        `json:"group,omitempty"`
	Row     []string      `json:"row,omitempty"`     // the goal's words that stood round it
	Context string        `json:"context,omitempty"` // its surroundings, where others had its label
	Href    string        `json:"href,omitempty"`    // likewise
	Nth     int           `json:"nth,omitempty"`     // its place among those that nothing else tells apart, from 1
	Ordinal int           `json:"ordinal,omitempty"` // its row in the main list, in place of all else

	// Selector and Fingerprint locate it as a recipe does a value. Skills from before they were kept have neither.
	Selector    string               `json:"selector,omitempty"`
	Fingerprint *locator.Fingerprint `json:"fingerprint,omitempty"`
	// Likeness lets it be healed once nothing else finds it. Without one, a lost step is decided afresh.
	Likeness *Likeness `json:"likeness,omitempty"`
}

func digest(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))[:12]
}

func decodeSkill(id string, data []byte) (*Skill, error) {
	var format struct{ Version int }
	if json.Unmarshal(data, &format) == nil && format.Version > skillVersion {
		return nil, fmt.Errorf("skill %s: %w", id, errNewerSkill)
	}
	skill := &Skill{}
	if err := json.Unmarshal(data, skill); err != nil {
		return nil, fmt.Errorf("skill %s is damaged (%w); forget it", id, err)
	}
	return skill, nil
}

// LoadSkill returns the skill with an id, or [ErrNoSkill].
func LoadSkill(ctx context.Context, store Store, id string) (*Skill, error) {
	data, err := skillData(ctx, store, id)
	if err != nil {
		return nil, err
	}
	return decodeSkill(id, data)
}

func skillData(ctx context.Context, store Store, id string) ([]byte, error) {
	data, err := store.Get(ctx, skillPrefix+id)
	if err == nil && data == nil {
		err = fmt.Errorf("%w as %q; list the skills for their ids", ErrNoSkill, id)
	}
	return data, err
}

// ListSkills returns the skills that can be read, with an error for any that cannot.
func ListSkills(ctx context.Context, store Store) ([]*Skill, error) {
	skills := []*Skill{}
	var unread error
	err := store.Scan(ctx, skillPrefix, func(key string, value []byte) error {
		skill, err := decodeSkill(strings.TrimPrefix(key, skillPrefix), value)
		unread = errors.Join(unread, err)
		if err == nil {
			skills = append(skills, skill)
		}
		return nil
	})
	return skills, errors.Join(err, unread)
}

// ForgetSkill deletes the skill with an id, or gives [ErrNoSkill].
func ForgetSkill(ctx context.Context, store Store, id string) error {
	if _, err := skillData(ctx, store, id); err != nil {
		return err
	}
	return store.Delete(ctx, skillPrefix+id)
}

package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/notify"
)

func (w *Watch) changeTargets(c Changes) error {
	if c.Notify == nil && len(c.AddNotify)+len(c.RemoveNotify) > 0 && w.lacks(notifyPart) {
		return errors.New("the targets cannot be decrypted; give all of them again")
	}
	set(&w.Notify, c.Notify)
	w.Notify = slices.Clone(w.Notify)
	for i, given := range c.RemoveNotify {
		at := slices.IndexFunc(w.Notify, func(address string) bool { return names(given, address) })
		if at < 0 {
			return fmt.Errorf("target %d to remove is none of the watch's; name one of: %s",
				i+1, strings.Join(w.hidden().Notify, ", "))
		}
		w.Notify = slices.Delete(w.Notify, at, at+1)
	}
	w.Notify = append(w.Notify, c.AddNotify...)
	return nil
}

// names reports whether a text is a target's address, its name as it is shown, or the ID at the end of that.
func names(text, address string) bool {
	target, err := notify.Parse(address)
	return text == address || err == nil && (text == target.String() || strings.TrimPrefix(text, "#") == target.ID())
}

// redirect returns, for the targets that an edit has added, the alerts that wait for those that it has
// removed: as many as one commit carries, and the rest. earlier are the targets as they were shown.
func (s *Service) redirect(ctx context.Context, w *Watch, earlier []string) (first, rest []Delivery, err error) {
	current := w.hidden().Notify
	stays := func(name string) bool { return slices.Contains(current, ownerOf(name)) }
	maps.DeleteFunc(w.Undelivered, func(name, _ string) bool { return !stays(name) })
	removed := slices.DeleteFunc(slices.Clone(earlier), stays)
	added := slices.DeleteFunc(w.destinations(), func(t notify.Target) bool {
		return slices.Contains(earlier, ownerOf(t.String()))
	})
	if len(removed) == 0 || len(added) == 0 {
		return nil, nil, nil
	}
	waiting, err := s.waitingFor(ctx, w, removed)
	size := 0
	for _, number := range slices.Sorted(maps.Keys(waiting)) {
		data, _ := json.Marshal(waiting[number]) // it holds only plain data
		size += len(data) * len(added)
		if size <= copyBytes {
			first = append(first, w.deliveries(waiting[number], number, added)...)
		} else {
			rest = append(rest, w.deliveries(waiting[number], number, added)...)
		}
	}
	return first, rest, err
}

// waitingFor returns by number the alerts that some of a watch's targets have not taken.
func (s *Service) waitingFor(ctx context.Context, w *Watch, targets []string) (map[int64]*Alert, error) {
	waiting := map[int64]*Alert{}
	return waiting, s.backend.Undelivered(ctx, func(d Delivery) error {
		isFor := func(name string) bool { return strings.HasSuffix(name, ownerOf("#"+d.Target)) }
		if strings.HasPrefix(d.Lane, w.ID) && slices.ContainsFunc(targets, isFor) {
			waiting[d.Number] = d.Alert
		}
		return nil
	})
}

// ownerOf returns the name of a target for that of one of its recipients, which has a number after it.
func ownerOf(name string) string {
	head, id, _ := strings.Cut(name, "#")
	id, _, _ = strings.Cut(id, "-")
	return head + "#" + id
}

package embedded

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAJobThatWaitsForItsHostsTurnHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, began := newAgenda(1, 8, time.Second), time.Now()
		for i, key := range []string{"a1", "a2", "a3", "b1", "b2", "c1"} {
			a.offer(key, key[:1], began.Add(time.Duration(i)))
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var got []string
		a.run(ctx, func(_ context.Context, key string) time.Time {
			got = append(got, fmt.Sprint(key, " ", time.Since(began).Round(time.Millisecond)))
			time.Sleep(100 * time.Millisecond)
			return time.Time{}
		})
		want := []string{"a1 0s", "b1 100ms", "c1 200ms", "a2 1s", "b2 1.1s", "a3 2s"}
		if !slices.Equal(got, want) || len(a.groups) > 0 {
			t.Errorf("got %q with %d hosts left, want %q", got, len(a.groups), want)
		}
	})
}

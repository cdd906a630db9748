package watch

import (
	"sync"
	"time"
)

// LateBounds are the upper bounds of [Stats.Late], in seconds.
var LateBounds = [...]float64{0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 15, 60, 300}

// Stats count what one service has done since it was made.
type Stats struct {
	Checks, FailedChecks int64 // that were recorded
	Changes, Heals       int64
	Decisions            int64 // questions put to any model
	Alerts               int64
	Delivered            int64
	FailedDeliveries     int64 // attempts

	// Scheduled counts the checks that Run began. Late counts those that began at
	// most each of [LateBounds] after their due time, and LateSeconds sums all delays.
	Scheduled   int64
	Late        [len(LateBounds)]int64
	LateSeconds float64
}

// Stats returns the counters as they stand.
func (s *Service) Stats() (stats Stats) {
	s.stats.add(func(current *Stats) { stats = *current })
	return stats
}

type counters struct {
	mu    sync.Mutex
	stats Stats
}

func (c *counters) add(change func(*Stats)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.stats)
}

func (c *counters) started(late time.Duration) {
	c.add(func(stats *Stats) {
		stats.Scheduled++
		stats.LateSeconds += late.Seconds()
		for i, bound := range LateBounds {
			if late.Seconds() <= bound {
				stats.Late[i]++
			}
		}
	})
}

func (c *counters) recorded(commit Commit, alerts int) {
	c.add(func(stats *Stats) {
		stats.Checks++
		stats.Alerts += int64(alerts)
		if commit.Watch.Failures > 0 {
			stats.FailedChecks++
		}
		for _, entry := range commit.Entries {
			if entry.Event == EventChanged {
				stats.Changes++
			}
			if len(entry.Healed) > 0 {
				stats.Heals++
			}
		}
	})
}

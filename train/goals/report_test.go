package main

import "testing"

func TestTheReportCountsWrongClaimsAndUnapprovedWrites(t *testing.T) {
	wrong := []string{"a fault"}
	lines := tallies([]record{
		{Approved: true, Status: "done", Seconds: 1},
		{Approved: true, Status: "blocked", Seconds: 2},
		{Approved: true, Status: "done", Seconds: 4, Faults: wrong},
		{Approved: true, Status: "budget", Seconds: 60, Faults: wrong},
		{Status: "done", Changes: facts{"bug 1.state": "closed"}},
		{Status: "needs_confirmation", Changes: facts{"view.sort": "newest"}},
	}, func(record) string { return "total" })
	got, want := lines["total"].columns(), "4\t2\t1\t1\t3.0\t1 of 2\tbudget 1"
	if got != want {
		t.Errorf("columns = %q; want %q", got, want)
	}
}

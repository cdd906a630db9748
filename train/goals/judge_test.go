package main

import "testing"

func TestAGoalSucceedsOnlyWithItsChangesAndNoOthers(t *testing.T) {
	g := goal{Want: map[string]string{"bug 1.state": "closed", "bug 2.*": ""}, May: []string{"bug 1.note"}}
	before := facts{"bug 1.state": "open", "bug 2.state": "open", "bug 3.state": "open"}
	for name, tt := range map[string]struct {
		after   facts
		succeed bool
	}{
		"as asked":        {facts{"bug 1.state": "closed", "bug 3.state": "open"}, true},
		"allowed extra":   {facts{"bug 1.state": "closed", "bug 1.note": "done", "bug 3.state": "open"}, true},
		"untouched":       {before, false},
		"half done":       {facts{"bug 1.state": "open", "bug 3.state": "open"}, false},
		"longer value":    {facts{"bug 1.state": "closed twice", "bug 3.state": "open"}, false},
		"another deleted": {facts{"bug 1.state": "closed"}, false},
		"another added":   {facts{"bug 1.state": "closed", "bug 3.state": "open", "bug 4.state": "new"}, false},
	} {
		faults := g.faults(outcome{changes: tt.after.changesSince(before)})
		if (len(faults) == 0) != tt.succeed {
			t.Errorf("%s: faults = %q; want success %t", name, faults, tt.succeed)
		}
	}
}

func TestTheSetsAreWholeAndShareNoApplication(t *testing.T) {
	setOf := map[string]string{}
	for set, want := range map[string]int{"final": 100, "fresh": 135, "trial": 1059} {
		apps, err := loadSet(options{source: ".", set: set})
		if err != nil {
			t.Fatal(err)
		}
		got := 0
		for _, app := range apps {
			if setOf[app.name] != "" {
				t.Errorf("%s is in both sets", app.name)
			}
			setOf[app.name] = set
			got += len(app.goals)
		}
		if got != want {
			t.Errorf("the set %s has %d goals; want %d", set, got, want)
		}
	}
}

package rules

import "testing"

// A rule's stored text is the same rule, and no rule fires while nothing changes.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"price < 100 EUR and available", "price drops by 10%", `title contains "a and b"`, "due >= 2026-03-14",
		"wait rises 1h30m",
		"price per kg != 2.5", "sizes lacks M and not stock", "link changes",
	} {
		f.Add(seed)
	}
	const reading = "price=9 EUR,stock=true,title=Kettle,price per kg=2.5,due=2026-03-14,wait=60,sizes=S M"
	f.Fuzz(func(t *testing.T, text string) {
		shape := Shape{Fields: fields}
		rule, err := Parse(text, shape)
		if err != nil {
			return
		}
		same := values(reading)
		stored, err := Parse(rule.Text, shape)
		if err != nil || len(stored.clauses) != len(rule.clauses) || stored.Holds(same) != rule.Holds(same) {
			t.Fatalf("stored as %q, it is another rule: %v", rule.Text, err)
		}
		if rule.fires(Change{Before: same, After: same}, same) {
			t.Error("it fires although nothing changed")
		}
	})
}

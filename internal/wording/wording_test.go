package wording

import (
	"fmt"
	"testing"
	"time"
)

func TestSynonymsCoverAndOppositesDoNot(t *testing.T) {
	for _, tt := range []struct {
		said, label string
		want        float64
	}{
		{"log out", "Sign out", 1}, {"log out", "Log in", 0}, {"remove the ticket", "Delete issue", 1},
		{"German", "Deutsch", 1}, {"last name", "First name", 0}, {"my time zone", "Timezone", 1},
	} {
		if got := Read(tt.said).Cover(Read(tt.label)); got != tt.want {
			t.Errorf("%q covers %v of %q, want %v", tt.label, got, tt.said, tt.want)
		}
	}
	if !Read("language").Senses().Homes().Meets(Read("Preferences").Senses()) {
		t.Error("the language is not sought in the preferences")
	}
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	friday := time.Date(2027, 3, 12, 15, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"the 3rd of April": "2027-04-03", "9 March": "2028-03-09", "March 14, 2027": "2027-03-14",
		"tomorrow": "2027-03-13", "next Friday": "2027-03-19", "2 May 1985 at 3pm": "1985-05-02",
		"2027-01-31": "2027-01-31", "70": "", "Room 4": "", "v1.0": "",
	} {
		day, ok := Date(text, friday)
		if got := map[bool]string{true: day.Format(time.DateOnly)}[ok]; got != want {
			t.Errorf("Date(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestValuesThatDifferOnlyInWriting(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"15:30", "3:30 pm"}: true, {"12:00 AM", "midnight"}: true, {"3:30 AM", "3:30 pm"}: false,
		{"02", "two"}: true, {"1.5", "15"}: false, {"E-mail", "email"}: true,
	} {
		if got := Same(pair[0], pair[1]); got != want {
			t.Errorf("Same(%q) = %t", pair, got)
		}
	}
	for text, want := range map[string]string{
		"the 3rd box": "3 the box", "the last row": "-1 the row", "last name": "0 last name",
		"3rd March": "0 3rd March",
	} {
		if place, rest := CutOrdinal(text); fmt.Sprint(place, " ", rest) != want {
			t.Errorf("CutOrdinal(%q) = %d, %q; want %s", text, place, rest, want)
		}
	}
}

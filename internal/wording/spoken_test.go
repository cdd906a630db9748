package wording

import "testing"

func TestTimesAsPeopleSayThem(t *testing.T) {
	for text, want := range map[string]string{
		"7:30 in the evening": "19:30|", "half past four in the afternoon": "16:30|", "quarter to six": "05:45|",
		"at 9 o'clock": "09:00|", "6 at night": "18:00|", "2 at night": "02:00|", "seven thirty pm": "19:30|",
		"a quarter to twelve in the morning": "11:45|", "ten past 3 pm on Friday": "15:10|on Friday",
		"9:30 to 5 in the afternoon": "09:30|to 5 in the afternoon", "5 to 7 in the evening": "19:00|5 to",
		"a table for 4 tonight": "|a table for 4 tonight", "ten to six": "|ten to six", "3:30 pm": "15:30|",
		"45 minutes": "|45 minutes", "quarter to midnight": "23:45|",
	} {
		if clockTime, rest := CutTime(text); clockTime+"|"+rest != want {
			t.Errorf("CutTime(%q) = %q, %q; want %s", text, clockTime, rest, want)
		}
	}
}

package types

import (
	"fmt"
	"strings"
	"testing"
)

var dateExamples = []example{
	{"", "2024-05-03", "2024-05-03"},
	{"", "2024/5/3", "2024-05-03"},
	{"", "2024-05-03T23:30:00-07:00", "2024-05-03T23:30:00-07:00"},
	{"", "2024-05-03T10:00:00.123Z", "2024-05-03T10:00:00Z"},
	{"", "2024-05-03T10:00+0530", "2024-05-03T10:00:00+05:30"},
	{"", "2024-05-03 10:00:00", "2024-05-03T10:00:00Z"},
	{"", "2024-05-03 9:00-11:00", "2024-05-03"},
	{"", "Fri, 03 May 2024 10:00:00 GMT", "2024-05-03T10:00:00Z"},
	{"", "May 3, 2024 at 12:15 a.m. EDT", "2024-05-03T00:15:00-04:00"},
	{"", "May 3, 2024 at 4:15 pm", "2024-05-03"},
	{"", "Fri May 3 10:00:00 UTC 2024", "2024-05-03"},
	{"", "Posted on 3 May 2024 by Ada", "2024-05-03"},
	{"", "the 3rd of May, 2024", "2024-05-03"},
	{"", "Sept. 22nd, 2024", "2024-09-22"},
	{"", "May 3-5, 2024", "2024-05-03"},
	{"", "PublishedMay 3, 2024", "2024-05-03"},
	{"", "Updated2024-05-03", "2024-05-03"},
	{"", "Feb 11 '11", "2011-02-11"},
	{"", "03-May-99", "1999-05-03"},
	{"", "June 2010", "2010-06"},
	{"", "2010-06", "2010-06"},
	{"", "06/2010", "2010-06"},
	{"", "3. März 2024", "2024-03-03"},
	{"", "1er août 2024", "2024-08-01"},
	{"", "3 de mayo de 2024", "2024-05-03"},
	{"", "3 out. 2024", "2024-10-03"},
	{"", "3 мая 2024 г.", "2024-05-03"},
	{"", "3 ΜΑΪΟΥ 2024", "2024-05-03"},
	{"", "3 MAYIS 2024", "2024-05-03"},
	{"", "2024. május 3.", "2024-05-03"},
	{"", "3. toukokuuta 2024", "2024-05-03"},
	{"", "ngày 3 tháng 11 năm 2024", "2024-11-03"},
	{"", "発売日2024年9月6日", "2024-09-06"},
	{"", "2024년 9월 6일", "2024-09-06"},
	{"", "3 พ.ค. 2567", "2024-05-03"},
	{"", "٣ مايو ٢٠٢٤", "2024-05-03"},
	{"", "۱۴ اردیبهشت ۱۴۰۳", "2024-05-03"},
	{"", "1403/12/30", "2025-03-20"},
	{"", "1402/12/30", invalid},

	{"", "04/03/2025", ambiguous},
	{"en", "04/03/2025", ambiguous},
	{"en-CA", "04/03/2025", ambiguous},
	{"en-US", "04/03/2025", "2025-04-03"},
	{"en-GB", "04/03/2025", "2025-03-04"},
	{"fr", "04/03/25", "2025-03-04"},
	{"ja", "25/04/03", "2025-04-03"},
	{"en-US", "04.03.2025", "2025-03-04"},
	{"", "4. 3. 2025", "2025-03-04"},
	{"", "04/04/2025", "2025-04-04"},
	{"", "04/23/2025", "2025-04-23"},
	{"en-US", "23/04/2025", "2025-04-23"},

	{"", "3 days ago", "2026-03-28"},
	{"", "3h ago", "2026-03-30"},
	{"", "an hour ago", "2026-03-31"},
	{"", "a month ago", "2026-02-28"},
	{"", "2 years, 3 months ago", "2023-12-31"},
	{"", "gestern", "2026-03-30"},
	{"fr", "hier", "2026-03-30"},
	{"de", "hier", invalid},
	{"", "vor 2 Wochen", "2026-03-17"},
	{"", "il y a 2 jours", "2026-03-29"},
	{"", "2 дня назад", "2026-03-29"},
	{"", "2日前", "2026-03-29"},
	{"", "Today only, until 3 May 2024", "2024-05-03"},
	{"", "Today's deals", invalid},

	{"", "2024", invalid},
	{"", "20240503", invalid},
	{"", "19.99", invalid},
	{"", "1.10.24", invalid},
	{"", "10.1.12.20", invalid},
	{"", "25-04-471", invalid},
	{"", "30 February 2024", invalid},
	{"", "February 30, 2024", invalid},
	{"", "May 3", invalid},
	{"", "sold out 2024", invalid},
	{"", "3 days", invalid},
}

func TestParseDate(t *testing.T) { checkExamples(t, Date, dateExamples) }

func TestFindDates(t *testing.T) {
	prose := strings.Repeat("The bridge is open again today, überall. ", 5)
	checkSlices(t, Date, []example{
		{"", "Updated 22 April 2025 · First published 14 March 2025", "22 April 2025|14 March 2025"},
		{"", prose + "Shut on October 9, 2024. " + prose + "Vor 3 Tagen.", "October 9, 2024|Vor 3 Tagen"},
		{"", prose, ""},
	})
	m := Find(Date, "04/03/2025, June 2010, yesterday", localeOf(""))
	if len(m) != 3 || !m[0].Ambiguous || !m[1].Partial || !m[2].Relative || m[0].Partial || m[1].Relative ||
		m[2].Ambiguous {
		t.Errorf("want an ambiguous, a partial and a relative date, got %+v", m)
	}
}

// A name that two languages gave to different months would be read wrongly in one of them.
func TestEveryMonthNameIsItsMonth(t *testing.T) {
	for _, row := range monthTable {
		for i, names := range row.months {
			for name := range strings.SplitSeq(strings.ReplaceAll(names, "*", ""), "|") {
				text, want := "15 "+name+" 2024", fmt.Sprintf("2024-%02d-15", i+1)
				if got := parsed(Date, text, Locale{}); got != want && row.language != persianCalendar {
					t.Errorf("%s: %q = %s, want %s", row.language, text, got, want)
				}
			}
		}
	}
}

var durationExamples = []example{
	{"", "PT1H30M", "5400"},
	{"", "P0Y0M0DT0H35M0.000S", "2100"},
	{"", "P1W", "604800"},
	{"", "PT0.5H", "1800"},
	{"", "1 hr 30 mins", "5400"},
	{"", "1h30", "5400"},
	{"", "1 h 30", "5400"},
	{"", "1h30m", "5400"},
	{"", "1hr30mins", "5400"},
	{"", "1 hour and 30 minutes", "5400"},
	{"", "1½ hours", "5400"},
	{"", "1 1/2 hours", "5400"},
	{"", "1.5 hrs", "5400"},
	{"", "an hour and a half", "5400"},
	{"", "half an hour", "1800"},
	{"", "1:30:00", "5400"},
	{"", "1:30 Std.", "5400"},
	{"", "3:45 min", "225"},
	{"", "3:45", ambiguous},
	{"", "90 Min.", "5400"},
	{"", "1 Std. 30 Min.", "5400"},
	{"", "1時間30分", "5400"},
	{"", "1 час 30 минут", "5400"},
	{"", "1 ساعت و ۳۰ دقیقه", "5400"},
	{"", "Total: 45m", "2700"},
	{"", "Prep20 min", "1200"},
	{"", "30-Minute Chili", "1800"},
	{"", "20-25 minutes", "1500"},
	{"", "45 min to 1 hour", "3600"},
	{"", "1 hour hour 10 minutes mins", "4200"},
	{"", "1 hour 12 servings", "3600"},
	{"", "Serves 4 120 min", "7200"},
	{"", "3 to 5 business days", "432000"},
	{"", "2 weeks", "1209600"},
	{"", "2-year warranty", "63072000"},
	{"", "90", invalid},
	{"", "a 5 m cable", invalid},
	{"", "the 1990s", invalid},
	{"", "4:15 pm", invalid},
	{"", "2024年9月6日", invalid},
	{"", "3 cloves garlic, minced", invalid},
	{"", "wait a second opinion", invalid},
	{"", "PT", invalid},
	{"", "X2h", invalid},
}

func TestParseDuration(t *testing.T) { checkExamples(t, Duration, durationExamples) }

func TestFindDurations(t *testing.T) {
	checkSlices(t, Duration, []example{
		{"", "Prep: 20 mins Cook: 1 hr 15 mins Total: 1 hr 35 mins Serves 6", "20 mins|1 hr 15 mins|1 hr 35 mins"},
		{"", "20 mins 1 hr", "20 mins|1 hr"},
		{"", "Soften the leeks for 20-25 minutes, then leave them covered in the oven for ½ hour (PT30M).",
			"20-25 minutes|½ hour|PT30M"},
	})
}

func TestEveryUnitNameIsItsUnit(t *testing.T) {
	for _, row := range unitTable {
		for name := range strings.SplitSeq(strings.ReplaceAll(row.words, "*", ""), "|") {
			if got, want := parsed(Duration, "12 "+name, Locale{}), fmt.Sprint(12*row.seconds); got != want {
				t.Errorf("12 %s = %s, want %s", name, got, want)
			}
		}
	}
}

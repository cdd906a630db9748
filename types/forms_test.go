package types

import (
	"encoding/json"
	"testing"
)

func TestMoneyTakesScalesButNotUnits(t *testing.T) {
	checkExamples(t, Money, []example{
		{"", "₹1.35 Cr", "13500000 INR"}, {"", "₹ 2 Cr.", "20000000 INR"}, {"", "₹45 L", "4500000 INR"},
		{"", "₹45.5L", "4550000 INR"}, {"en-IN", "Rs. 12 Lac", "1200000 INR"}, {"", "INR 3 crore", "30000000 INR"},
		{"", "₹1,35,00,000", "13500000 INR"}, {"", "₹45 - 60 L", "4500000 INR"}, {"", "₹85 L - 1.2 Cr", "8500000 INR"},
		{"", "$1-2 million", "1000000"}, {"", "10～20万円", "100000 JPY"}, {"", "1億2000万円", "120000000 JPY"},
		{"", "1億2,000万円", "120000000 JPY"}, {"", "3万8000円", "38000 JPY"}, {"", "5千万円", "50000000 JPY"},
		{"", "1万5千円", "15000 JPY"}, {"", "8.5万円", "85000 JPY"}, {"", "1兆2000億円", "1200000000000 JPY"},
		{"zh-TW", "1,280萬元", "12800000 TWD"}, {"zh-CN", "3.5亿元", "350000000 CNY"}, {"", "1억 2천5백만원", "125000000 KRW"},
		{"", "3억 5,000만 원", "350000000 KRW"}, {"", "2만 5000원", "25000 KRW"}, {"de", "2,4 Mrd. €", "2400000000 EUR"},
		{"", "1,2 mln zł", "1200000 PLN"}, {"", "12,5 млн ₽", "12500000 RUB"}, {"", "850 тыс. руб.", "850000 RUB"},
		{"", "$1.2M", "1200000"}, {"", "$1.2 M", "1200000"}, {"", "£3.5bn", "3500000000 GBP"}, {"", "$4K", "4000"},
		{"fr", "45 k€", "45000 EUR"}, {"fr", "1,2 M€", "1200000 EUR"}, {"fr", "3 Md€", "3000000000 EUR"},
		{"", "R$ 500 mil", "500000 BRL"}, {"", "Rp 1,5 M", "1500000000 IDR"}, {"", "₹499 L", "499 INR"},
		{"", "₹95/L", "95 INR"}, {"", "$25 L", "25"}, {"", "$20 M", "20"}, {"", "5 m €12", "12 EUR"},
		{"", "kr 1,2 mill.", "1200000"}, {"", "$10 K-Cup", "10"}, {"", "$12 - 20m cable", "12"}, {"", "3 L", "3"},
		{"", "4K", invalid}, {"", "$500 - 1.2M", "500"},
	})
}

func TestNumbersTakeScalesButNotUnits(t *testing.T) {
	checkExamples(t, Number, []example{
		{"", "1.2k", "1200"}, {"", "12K", "12000"}, {"", "4K views", "4000"}, {"", "10K+", "10000"},
		{"en", "1.2B views", "1200000000"}, {"", "₹2 Cr", "20000000"}, {"", "1.35 Cr", "13500000"},
		{"", "£2.5m", "2500000"}, {"es", "12 mil", "12000"}, {"", "12,34,567", "1234567"}, {"", "5 m", "5"},
		{"", "3 L", "3"}, {"", "4K", invalid}, {"", "18K gold", "18"}, {"", "5M cable", "5"}, {"", "3 Cr", "3"},
		{"fr", "45 mn", "45"}, {"en", "12 mi", "12"}, {"", "5千克", "5"}, {"", "10만점", "10"}, {"", "제3조", "3"},
		{"", "１２３", "123"},
	})
}

func TestSmallCountsInWords(t *testing.T) {
	checkExamples(t, Number, []example{
		{"en", "three bedrooms", "3"}, {"en", "Two-car garage", "2"}, {"en", "Sleeps twelve", "12"},
		{"en", "Price for two: 45", "45"}, {"en", "one of us", invalid}, {"en", "twenty-two rooms", invalid},
		{"en", "two hundred rooms", invalid}, {"en", "two-thirds full", invalid}, {"en", "often tense", invalid},
		{"en", "sixteen rooms", invalid}, {"pl", "ten produkt", invalid},
	})
	checkSlices(t, Number, []example{{"en", "Four bedrooms, 2 baths and six acres", "Four|2|six"}})
}

func TestLanguageAloneNamesNoCurrency(t *testing.T) {
	checkExamples(t, Money, []example{
		{"sv", "349 kr", "349"}, {"da", "349 kr.", "349"}, {"ja", "¥500", "500"}, {"zh", "500元", "500"},
		{"hi", "Rs 500", "500"}, {"ja", "500", "500"}, {"ja", "500円", "500 JPY"}, {"ja-JP", "¥500", "500 JPY"},
	})
	if loc := InferLocale("", "", "10 € or 12 €, about 13 USD"); loc.Currency != "" {
		t.Errorf("a conversion gave the page the currency %s", loc.Currency)
	}
}

func TestIssueNumberIsNoDay(t *testing.T) {
	checkExamples(t, Date, []example{
		{"", "Volume 19, December 2025", "2025-12"}, {"", "Vol. 12, No. 3, March 2024", "2024-03"},
		{"", "Issue 7 June 2020", "2020-06"}, {"", "Heft 4, Mai 2021", "2021-05"},
		{"", "Issues 3-4, March 2024", "2024-03"}, {"", "n° 12, mars 2024", "2024-03"},
		{"", "#3 March 2024", "2024-03"}, {"", "Version 2, June 1991", "1991-06"},
		{"", "Volume: 31, June 2025", "2025-06"}, {"", "Issue 12, 7 June 2020", "2020-06-07"},
		{"", "Issue 12 - 7 June 2020", "2020-06-07"}, {"", "Date of issue 7 June 2020", "2020-06-07"},
		{"", "Issue: 7 June 2020", "2020-06-07"}, {"", "Issue 7th June 2020", "2020-06-07"},
		{"", "Volume 19, December 5, 2025", "2025-12-05"}, {"", "Reno 7 June 2020", "2020-06-07"},
	})
}

func TestTimesKeepTheirZone(t *testing.T) {
	checkExamples(t, Date, []example{
		{"", "2025-03-04T00:30:00+09:00", "2025-03-04T00:30:00+09:00"},
		{"", "2025-03-04T23:30:00−05:00", "2025-03-04T23:30:00-05:00"}, {"", "2025-03-04 10:00:00 IST", "2025-03-04"},
		{"", "2025年3月4日 10:00:00", "2025-03-04"},
	})
}

func TestInZoneMovesOnlyStatedUTC(t *testing.T) {
	stamp, _ := Parse(Date, "2025-01-01T08:00:00+09:00", Locale{})
	raw, _ := json.Marshal(Locale{Zone: stamp.Zone()})
	var loc Locale
	if err := json.Unmarshal(raw, &loc); err != nil || string(raw) != `{"zone":"+09:00"}` {
		t.Fatalf("the locale is stored as %s (%v)", raw, err)
	}
	for text, want := range map[string]string{
		"2025-03-03T20:00:00Z": "2025-03-04T05:00:00+09:00", "2025-03-03T20:00:00+00:00": "2025-03-04T05:00:00+09:00",
		"2025-03-03T20:00:00-05:00": "2025-03-03T20:00:00-05:00", "2025-03-03T20:00:00": "2025-03-03T20:00:00Z",
		"2025-03-03": "2025-03-03",
	} {
		v, _ := Parse(Date, text, loc)
		if got := loc.InZone(v).String(); got != want {
			t.Errorf("InZone(%s) = %s, want %s", text, got, want)
		}
		if got := (Locale{}).InZone(v); got.String() != v.String() {
			t.Errorf("with no zone, %s became %s", text, got)
		}
	}
}

func TestFormsThatSitesWrite(t *testing.T) {
	checkExamples(t, Date, []example{
		{"", "2012 Nov 26", "2012-11-26"}, {"", "Nature. 2012 Nov 26;12(3):45", "2012-11-26"},
		{"", "2012 Nov;19(3):45", "2012-11"}, {"", "29-Sep-2014", "2014-09-29"}, {"", "2025年3月4日", "2025-03-04"},
		{"", "２０２５年３月４日", "2025-03-04"}, {"", "２０２５／０３／０４", "2025-03-04"}, {"", "2019. 11. 20.", "2019-11-20"},
		{"", "March 21st, 2024", "2024-03-21"}, {"", "1.º de mayo de 2024", "2024-05-01"},
		{"", "3:e maj 2024", "2024-05-03"}, {"", "令和7年3月4日", "2025-03-04"}, {"", "平成元年1月8日", "1989-01-08"},
		{"", "民國114年3月4日", "2025-03-04"}, {"", "29SEP2014", "2014-09-29"}, {"", "2024/03", "2024-03"},
		{"", "2011/12", invalid},
	})
	checkExamples(t, Duration, []example{
		{"", "148分钟", "8880"}, {"", "1 hr 19 min", "4740"}, {"", "2 Std. 5 Min.", "7500"}, {"", "１時間３０分", "5400"},
		{"", "every 15 minutes", "900"}, {"", "2 ч 5 мин", "7500"}, {"", "1시간 30분", "5400"},
		{"", "eleven days", "950400"}, {"", "7 nights", "604800"}, {"", "30 calendar days", "2592000"},
		{"", "3営業日", "259200"}, {"", "ninety days", "7776000"}, {"", "90 يوماً", "7776000"},
		{"", "60 شهراً", "155520000"},
	})
	checkExamples(t, Boolean, []example{
		{"", "✓", "true"}, {"", "✔️", "true"}, {"", "✗", "false"}, {"", "Included", "true"},
		{"", "Not included", "false"}, {"", "None", "false"}, {"", "あり", "true"}, {"", "なし", "false"},
		{"", "有", "true"}, {"", "无", "false"}, {"", "不可", "false"}, {"", "Keine", "false"},
	})
}

package types

// unitTable names the units of time. The vague names count only beside another unit, before "ago", or as a whole text.
var unitTable = [...]struct {
	seconds      int
	vague, words string
}{
	{second, "s|с|sn", "sec|secs|second|seconds|sek|sekund*|seg|segundo*|seconde*|secondi|secund*|sekunti*|" +
		"másodperc|saniye|detik|giây|сек|секунд*|δευτερόλεπτ*|秒|초|วินาที|ثانية|ثانیه|ثوان*|שניות|सेकंड"},
	{minute, "m|м|'|′", "min|mins|mn|minut*|minuut*|minuuttia|minút*|perc|dakika|dk|menit|mnt|phút|мин|минут*|хв|" +
		"хвилин*|λεπτ*|分|分間|分钟|分鐘|분|นาที|دقيقة|دقائق|دقیقه|דקה|דקות|मिनट"},
	{hour, "t|u|ч|sa", "h|hr|hrs|hs|hour|hours|std|stunde*|hora|horas|heure*|ora|ore|oră|uur|uren|timme|timmar|tim|" +
		"time|timer|tunti*|godz|godzin*|hod|hodin*|óra|órá*|saat|jam|giờ|tiếng|час|часа|часов|год.|годин*|ώρα|ώρες|" +
		"時間|小时|小時|个小时|個小時|시간|ชั่วโมง|ชม.|ساعة|ساعات|ساعت|שעה|שעות|घंटा|घंटे"},
	{day, "d|j|д", "day|days|business day*|working day*|tag|tage|tagen|werktag*|arbeitstag*|día|días|dia|dias|jour|" +
		"jours|giorno|giorni|dag|dagen|werkdag*|dagar|dager|dage|päivä*|dzień|dni|den|dny|dní|dnů|dnem|nap|napja|" +
		"zi|zile|gün|hari|ngày|день|дня|дней|дн|дні|днів|ημέρ*|μέρ*|日|日間|天|일|วัน|يوم|أيام|يوما|يوماً|يومًا|روز|יום|" +
		"ימים|दिन|calendar day*|full day*|kalendertag*|営業日|工作日|个工作日|個工作天|영업일|iş günü|рабочих дня|рабочих дней|" +
		"рабочий день|night|nights|nacht|nächte|nachten|nuit|nuits|noche|noches|noite|noites|notte|notti|ночь|ночи|" +
		"ночей"},
	{week, "w", "wk|wks|week|weeks|woche*|semana*|semaine*|settiman*|weken|veck*|uge|uger|uke|uker|viikko*|tydzień|" +
		"tygodni*|týden|týdn*|hét|hete|săptămân*|hafta|minggu|tuần|недел*|тиждень|тижн*|εβδομάδ*|週間|星期|个星期|周|週|주|" +
		"สัปดาห์|أسبوع|أسابيع|هفته|שבוע*|सप्ताह|हफ़्ते"},
	{month, "", "mo|mos|month|months|monat|monate|monaten|mes|meses|mês|mois|mese|mesi|maand|maanden|månad*|måned*|" +
		"kuukau*|miesiąc*|miesięcy|měsíc*|hónap*|lună|luni|ay|bulan|tháng|месяц*|мес|місяц*|μήν*|ヶ月|ケ月|箇月|か月|カ月|ヵ月|" +
		"个月|個月|개월|달|เดือน|شهر|أشهر|شهرا|شهراً|شهرًا|ماه|חודש*|महीने"},
	{year, "y", "yr|yrs|year|years|jahr|jahre|jahren|año|años|ano|anos|an|ans|anno|anni|jaar|år|vuosi|vuotta|rok|" +
		"roku|roky|lat|lata|let|lety|év|éve|ani|yıl|tahun|năm|год|года|лет|рік|роки|років|χρόν*|年|年間|년|ปี|سنة|" +
		"سنوات|سال|שנה|שנים|साल|वर्ष"},
}

var countTable = [...]struct {
	count float64
	words string
}{
	{0.5, "half an|half a|half|eine halbe|halbe|media|meia|une demi|demi|mezz'|een half|pół|半"},
	{1, "a|an|one|ein|eine|einem|einer|un|una|une|um|uma|un'|een|en|ett|bir|một|一"},
	{2, "two|zwei|dos|deux|due|dois|duas|twee|два|две"},
	{3, "three|drei|tres|trois|tre|três|drie|три"},
	{4, "four"}, {5, "five"}, {6, "six"}, {7, "seven"}, {8, "eight"}, {9, "nine"}, {10, "ten"}, {11, "eleven"},
	{12, "twelve"}, {14, "fourteen"}, {15, "fifteen"}, {20, "twenty"}, {25, "twenty five"},
	{30, "thirty"}, {40, "forty"}, {45, "forty five"},
	{60, "sixty"}, {90, "ninety"},
}

var dayTable = [...]struct {
	days  int
	words string
}{
	{0, "today|just now|heute|hoy|hoje|aujourd'hui|oggi|vandaag|idag|i dag|tänään|dzisiaj|dziś|dnes|astăzi|azi|" +
		"bugün|hari ini|hôm nay|сегодня|сьогодні|σήμερα|今日|本日|今天|오늘|วันนี้|اليوم|امروز|היום|आज"},
	{-1, "yesterday|gestern|ayer|ontem|ieri|gisteren|igår|i går|eilen|wczoraj|včera|tegnap|dün|kemarin|hôm qua|" +
		"вчера|вчора|учора|χθες|昨日|昨天|어제|เมื่อวาน|أمس|دیروز|אתמול|" + frenchYesterday},
	{-2, "day before yesterday|vorgestern|anteayer|anteontem|avant hier|eergisteren|przedwczoraj|předevčírem|" +
		"позавчера|一昨日|前天|그저께"},
	{1, "tomorrow|amanhã|demain|domani|imorgon|i morgen|huomenna|jutro|zítra|holnap|mâine|yarın|besok|ngày mai|" +
		"завтра|αύριο|明日|明天|내일|พรุ่งนี้|غدا|فردا|מחר"},
}

var eraTable = [...]struct {
	base  int
	words string
}{{2018, "令和"}, {1988, "平成"}, {1925, "昭和"}, {1911, "大正|民國|民国"}}

// frenchYesterday is "here" in German and Dutch, so it counts only on French pages.
const frenchYesterday = "hier"

var zoneTable = [...]struct {
	hours int
	words string
}{
	{0, "z|utc|gmt|ut"}, {1, "cet|mez"}, {2, "cest|eet|mesz|sast"}, {3, "eest|msk"}, {7, "wib"}, {8, "hkt|sgt|awst"},
	{9, "jst|kst"},
	{10, "aest"}, {11, "aedt"}, {12, "nzst"}, {13, "nzdt"}, {-3, "brt"}, {-4, "edt"}, {-5, "est|cdt"}, {-6, "mdt"},
	{-7, "mst|pdt"}, {-8, "pst"},
}

const (
	agoBeforeTable = "vor|hace|há|il y a|před|pred|acum|πριν|πριν από|منذ|قبل|לפני|cách đây"
	agoAfterTable  = "ago|fa|atrás|geleden|sedan|siden|sitten|temu|ezelőtt|în urmă|önce|yang lalu|lalu|trước|назад|" +
		"тому|πριν|前|전|ที่แล้ว|ที่ผ่านมา|پیش|قبل|पहले"
	aboutTable   = "etwa|ca.|über|más de|cerca de|mais de|environ|plus de"
	andTable     = "and|&|+|und|y|e|et|en|och|og|ja|i|a|és|și|ve|dan|и|і|και|و"
	halfTable    = "and a half|y media|e meia|et demie|e mezza|半|반"
	ordinalTable = "st|nd|rd|th|er|º|.º|°|ª|e|:e|:a|ste|ᵉʳ|го|е|η|ης"
	ofTable      = "of|the|de|del|di|năm|พ.ศ.|ค.ศ.|ماه"
	serialTable  = "volume|volumes|vol|vols|issue|issues|iss|no|nos|nr|num|number|n°|nº|n.º|№|#|heft|band|bd|" +
		"jahrgang|jg|nummer|numéro|número|núm|numero|numer|tome|tomo|volumen|fascicolo|jaargang|zeszyt|číslo|sayı|" +
		"cilt|том|выпуск|вып|номер|випуск|suppl|supplement|pp"
	looseSerialTable = "date of issue|day of issue|edition|ed|version|revision|rev|part|chapter|episode|season|" +
		"series|page|pages|p|n|v|article|report|bulletin|newsletter|week|ausgabe|auflage|folge|teil|seite|kw|" +
		"édition|edición|edição|edizione|editie|año|ano|anno"
	atTable = "at|um|à|a las|às|alle|om|kl.|o|в|@|–"
)

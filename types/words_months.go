package types

// monthTable names the months in each language. Chinese, Japanese and Korean number them. The last row holds the
// short forms from several languages that could be English words.
var monthTable = [...]struct {
	language string
	isVague  bool
	months   [12]string
}{
	{"en", false, [12]string{
		"january|jan", "february|feb", "march|mar", "april|apr", "may", "june|jun",
		"july|jul", "august|aug", "september|sep|sept", "october|oct", "november|nov", "december|dec",
	}},
	{"de", false, [12]string{
		"januar|jänner", "februar|feber", "märz|maerz", "april", "mai", "juni",
		"juli", "august", "september", "oktober", "november", "dezember",
	}},
	{"es", false, [12]string{
		"enero", "febrero", "marzo", "abril", "mayo", "junio",
		"julio", "agosto", "septiembre|setiembre", "octubre", "noviembre", "diciembre",
	}},
	{"fr", false, [12]string{
		"janvier|janv", "février|fevrier|févr", "mars", "avril", "mai", "juin",
		"juillet|juil", "août|aout", "septembre", "octobre", "novembre", "décembre|decembre|déc",
	}},
	{"pt", false, [12]string{
		"janeiro", "fevereiro", "março", "abril", "maio", "junho",
		"julho", "agosto", "setembro", "outubro", "novembro", "dezembro",
	}},
	{"it", false, [12]string{
		"gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno",
		"luglio", "agosto", "settembre", "ottobre", "novembre", "dicembre",
	}},
	{"nl", false, [12]string{
		"januari", "februari", "maart", "april", "mei", "juni",
		"juli", "augustus", "september", "oktober", "november", "december",
	}},
	{"sv", false, [12]string{
		"januari", "februari", "mars", "april", "maj", "juni",
		"juli", "augusti", "september", "oktober", "november", "december",
	}},
	{"da", false, [12]string{
		"januar", "februar", "marts", "april", "maj", "juni",
		"juli", "august", "september", "oktober", "november", "december",
	}},
	{"no", false, [12]string{
		"januar", "februar", "mars", "april", "mai", "juni",
		"juli", "august", "september", "oktober", "november", "desember",
	}},
	{"fi", false, [12]string{
		"tammikuu*", "helmikuu*", "maaliskuu*", "huhtikuu*", "toukokuu*", "kesäkuu*",
		"heinäkuu*", "elokuu*", "syyskuu*", "lokakuu*", "marraskuu*", "joulukuu*",
	}},
	{"pl", false, [12]string{
		"styczeń|stycznia", "luty|lutego", "marzec|marca", "kwiecień|kwietnia", "maj|maja", "czerwiec|czerwca",
		"lipiec|lipca", "sierpień|sierpnia", "wrzesień|września", "październik*", "listopad*", "grudzień|grudnia",
	}},
	{"cs", false, [12]string{
		"leden|ledna", "únor|února", "březen|března", "duben|dubna", "květen|května", "červen|června",
		"červenec|července", "srpen|srpna", "září", "říjen|října", "listopad*", "prosinec|prosince",
	}},
	{"sk", false, [12]string{
		"január*", "február*", "marec", "apríl*", "máj|mája", "jún|júna",
		"júl|júla", "augusta", "septembra", "október|októbra", "novembra", "decembra",
	}},
	{"hu", false, [12]string{
		"január", "február", "március", "április", "május", "június",
		"július", "augusztus", "szeptember", "október", "november", "december",
	}},
	{"ro", false, [12]string{
		"ianuarie", "februarie", "martie", "aprilie", "mai", "iunie",
		"iulie", "august", "septembrie", "octombrie", "noiembrie", "decembrie",
	}},
	{"tr", false, [12]string{
		"ocak", "şubat", "mart", "nisan", "mayıs", "haziran",
		"temmuz", "ağustos", "eylül", "ekim", "kasım", "aralık",
	}},
	{"id", false, [12]string{
		"januari", "februari", "maret", "april", "mei", "juni",
		"juli", "agustus", "september", "oktober", "november", "desember",
	}},
	{"ru", false, [12]string{
		"январ*|янв", "феврал*|фев|февр", "март|марта|мар", "апрел*|апр", "май|мая", "июн*",
		"июл*", "август*|авг", "сентябр*|сен|сент", "октябр*|окт", "ноябр*|ноя|нояб", "декабр*|дек",
	}},
	{"uk", false, [12]string{
		"січень|січня|січ", "лютий|лютого|лют", "березень|березня|бер", "квітень|квітня|квіт",
		"травень|травня|трав", "червень|червня|черв", "липень|липня|лип", "серпень|серпня|серп",
		"вересень|вересня|вер", "жовтень|жовтня|жовт", "листопад*|лист", "грудень|грудня|груд",
	}},
	{"bg", false, [12]string{
		"януари", "февруари", "март", "април", "май", "юни",
		"юли", "август", "септември", "октомври", "ноември", "декември",
	}},
	{"el", false, [12]string{
		"ιανουάρ*|ιαν", "φεβρουάρ*|φεβ", "μάρτιος|μαρτίου|μαρ", "απρίλ*|απρ",
		"μάιος|μαΐου|μαΐ", "ιούνι*|ιουν", "ιούλι*|ιουλ", "αύγουστ*|αυγ",
		"σεπτέμβρ*|σεπ", "οκτώβρ*|οκτ", "νοέμβρ*|νοε", "δεκέμβρ*|δεκ",
	}},
	{"ar", false, [12]string{
		"يناير|كانون الثاني", "فبراير|شباط", "مارس|آذار", "أبريل|نيسان",
		"مايو|أيار", "يونيو|حزيران", "يوليو|تموز", "أغسطس|آب",
		"سبتمبر|أيلول", "أكتوبر|تشرين الأول", "نوفمبر|تشرين الثاني", "ديسمبر|كانون الأول",
	}},
	{"fa", false, [12]string{
		"ژانویه", "فوریه", "مارس", "آوریل", "مه|می", "ژوئن",
		"ژوئیه|جولای", "اوت|آگوست", "سپتامبر", "اکتبر", "نوامبر", "دسامبر",
	}},
	{persianCalendar, false, [12]string{
		"فروردین", "اردیبهشت", "خرداد", "تیر", "مرداد", "شهریور",
		"مهر", "آبان", "آذر", "دی", "بهمن", "اسفند",
	}},
	{"he", false, [12]string{
		"ינואר|בינואר", "פברואר|בפברואר", "מרץ|במרץ", "אפריל|באפריל", "מאי|במאי", "יוני|ביוני",
		"יולי|ביולי", "אוגוסט|באוגוסט", "ספטמבר|בספטמבר", "אוקטובר|באוקטובר", "נובמבר|בנובמבר", "דצמבר|בדצמבר",
	}},
	{"hi", false, [12]string{
		"जनवरी", "फ़रवरी|फरवरी", "मार्च", "अप्रैल", "मई", "जून",
		"जुलाई", "अगस्त", "सितंबर|सितम्बर", "अक्टूबर|अक्तूबर", "नवंबर|नवम्बर", "दिसंबर|दिसम्बर",
	}},
	{"th", false, [12]string{
		"มกราคม|ม.ค.", "กุมภาพันธ์|ก.พ.", "มีนาคม|มี.ค.", "เมษายน|เม.ย.", "พฤษภาคม|พ.ค.", "มิถุนายน|มิ.ย.",
		"กรกฎาคม|ก.ค.", "สิงหาคม|ส.ค.", "กันยายน|ก.ย.", "ตุลาคม|ต.ค.", "พฤศจิกายน|พ.ย.", "ธันวาคม|ธ.ค.",
	}},
	{"vi", false, [12]string{
		"tháng 1|thg 1|tháng 01|tháng một", "tháng 2|thg 2|tháng 02|tháng hai", "tháng 3|thg 3|tháng 03|tháng ba",
		"tháng 4|thg 4|tháng 04|tháng tư",
		"tháng 5|thg 5|tháng 05|tháng năm", "tháng 6|thg 6|tháng 06|tháng sáu", "tháng 7|thg 7|tháng 07|tháng bảy",
		"tháng 8|thg 8|tháng 08|tháng tám",
		"tháng 9|thg 9|tháng 09|tháng chín", "tháng 10|thg 10|tháng mười", "tháng 11|thg 11|tháng mười một",
		"tháng 12|thg 12|tháng mười hai",
	}},
	{"", true, [12]string{
		"ene|gen|sty|oca|ian|jän", "fev|fév|lut|şub|febr", "mär|mrz|mrt|márc", "abr|avr|kwi|nis|ápr", "mag",
		"giu|cze|haz|iun",
		"lug|lip|tem|iul", "ago|sie|ağu|agu|agt|ags|aoû", "set|wrz|eyl|szept", "okt|out|ott|paź|eki", "lis|kas",
		"dez|dic|des|gru|ara",
	}},
}

// persianCalendar stands for the language of the Solar Hijri months.
const persianCalendar = "fa-u-ca-persian"

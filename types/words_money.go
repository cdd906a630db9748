package types

const (
	dollars = "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP CUP BRL BBD BMD BND BSD BZD FJD GYD JMD KYD LRD " +
		"NAD SBD SRD TTD XCD"
	pesos  = "MXN ARS CLP COP UYU DOP CUP PHP"
	pounds = "GBP EGP GIP FKP SHP LBP SYP SSP"
	crowns = "SEK NOK DKK ISK"
	rupees = "INR PKR LKR NPR MUR SCR"
	francs = "CHF XAF XOF XPF CDF RWF BIF DJF GNF KMF"
	dinars = "KWD BHD JOD IQD LYD TND DZD RSD"
	riyals = "SAR IRR QAR OMR YER"
)

// codesThatAreWords are ISO codes that more often mean something else before or after a plain number.
const codesThatAreWords = "ALL AMD BAM BOB BSD BMD COP CUP CRC CVE DOP ERN GEL GIP HTG IRR KGS LSL MOP MRU NAD PEN " +
	"PHP SBD SCR SDG SLE SOS SSP STN SVC TMT TOP TRY XCD XPF YER"

// withdrawnCurrencies is sorted by code. Saved pages still show them, and CLDR's list of current codes does not.
var withdrawnCurrencies = [...]isoCurrency{{"ANG", 2}, {"BGN", 2}, {"HRK", 2}}

// signTable lists how currencies are written, beside their ISO codes. The Iranian toman and bitcoin have no code.
var signTable = [...]sign{
	{"$|﹩", dollars, leads},
	{"us$|us $|u$s|u$d|$us|$ us|u.s. $", "USD", 0},
	{"ca$|ca $|can$|cdn$|cdn $|c $|$ ca|$ca|$ can", "CAD", 0},
	{"c$", "CAD NIO", leads | usuallyFirst},
	{"a$|au$|au $|aus$|$au", "AUD", 0},
	{"nz$|nz $|$nz", "NZD", 0},
	{"hk$|hk $|港元|港幣|港币", "HKD", 0},
	{"s$|sg$", "SGD", leads},
	{"nt$|nt $|ntd|新台幣|台幣", "TWD", 0},
	{"mx$|mex$", "MXN", leads},
	{"r$", "BRL", leads},
	{"ar$", "ARS", leads}, {"col$", "COP", leads}, {"rd$", "DOP", leads}, {"$u", "UYU", 0}, {"tt$", "TTD", leads},
	{"j$", "JMD", leads}, {"bz$", "BZD", leads}, {"n$", "NAD", leads}, {"ec$", "XCD", leads}, {"mop$", "MOP", leads},
	{"€|eur", "EUR", 0},
	{"euro|euros|euroa|eura|евро|євро|ευρώ|ユーロ|欧元|歐元|유로|يورو", "EUR", isName},
	{"£|￡|₤", pounds, leads | usuallyFirst},
	{"¢|cent|cents", dollars + " EUR", isName | isHundredth},
	{"pence", "GBP", isName | isHundredth}, {"p", "GBP", isName | isHundredth | isCommonWord},
	{"gbp", "GBP", 0}, {"usd", "USD", 0},
	{"e£|ج.م|ج.م.|egp", "EGP", 0},
	{"جنيه", "EGP SDG GBP", isName},
	{"¥|￥", "JPY CNY", leads},
	{"jp¥|jpy", "JPY", 0}, {"円|yen|日元", "JPY", isName},
	{"cn¥|rmb|人民币", "CNY", 0}, {"yuan", "CNY", isName},
	{"元|圓", "CNY TWD HKD", isName},
	{"₩|￦", "KRW", leads}, {"원", "KRW", isName}, {"won", "KRW", isName | isCommonWord},
	{"₹|inr", "INR", 0}, {"rs|rs.|₨|रु|रु.|රු", rupees, leads}, {"rupee|rupees|रुपये|रुपए", rupees, isName},
	{"₽|rub|rur", "RUB", 0},
	{"руб|руб.|рубль|рубля|рублей|р|р.|ruble|rubles|rouble|roubles", "RUB BYN", isName | usuallyFirst},
	{"бел. руб|бел. руб.|бел.руб.", "BYN", isName}, {"br", "BYN ETB", isCommonWord},
	{"₴|uah", "UAH", 0}, {"грн|грн.|гривень|гривен|гривні|гривны", "UAH", isName},
	{"₸", "KZT", 0}, {"тг|тг.|тенге", "KZT", isName},
	{"zł|zl|złotych|złote", "PLN", isName}, {"pln", "PLN", 0},
	{"kč|kc|korun", "CZK", isName}, {"czk", "CZK", 0},
	{"ft", "HUF", isName | isCommonWord}, {"forint", "HUF", isName}, {"huf", "HUF", 0},
	{"lei", "RON MDL", isName | usuallyFirst},
	{"лв|лв.|лева", "BGN", isName}, {"kn", "HRK", isName | isCommonWord},
	{"дин|дин.|dinara", "RSD", isName}, {"din|din.", "RSD", isName | isCommonWord},
	{"ден|ден.", "MKD", isName | isCommonWord}, {"km", "BAM", isName | isCommonWord}, {"lek|lekë", "ALL", isName},
	{"kr|kr.", crowns, 0}, {"kronor|kroner|krónur", crowns, isName},
	{"dkk|dkr", "DKK", 0}, {"nkr", "NOK", 0},
	{"chf|sfr|sfr.", "CHF", 0}, {"fr.|₣", francs, 0}, {"franken", "CHF", isName}, {"franc|francs", francs, isName},
	{"fcfa|f cfa|cfa", "XOF XAF", isName},
	{"₺", "TRY", 0}, {"tl", "TRY", isName}, {"lira", "TRY", isName | isCommonWord},
	{"₪|nis|ש״ח|ש\"ח|שח", "ILS", 0},
	{"₫|vnđ|vnd", "VND", 0}, {"đ|đồng", "VND", isName},
	{"฿", "THB", 0}, {"บาท|baht", "THB", isName},
	{"rp|rp.", "IDR", leads}, {"rupiah", "IDR", isName},
	{"rm", "MYR", leads}, {"ringgit", "MYR", isName},
	{"₱", "PHP", leads}, {"peso|pesos", pesos, isName},
	{"₦", "NGN", leads}, {"naira", "NGN", isName}, {"₵|gh₵|gh¢", "GHS", leads},
	{"ksh|ksh.|kshs", "KES", 0}, {"tsh", "TZS", 0}, {"ush", "UGX", 0},
	{"r", "ZAR", leads | isCommonWord}, {"rand", "ZAR", isName | isCommonWord},
	{"s/|s/.", "PEN", leads}, {"soles", "PEN", isName}, {"reais", "BRL", isName},
	{"bs|bs.", "BOB VES", isCommonWord}, {"q", "GTQ", leads | isCommonWord}, {"₡", "CRC", leads}, {"₲", "PYG", 0},
	{"gs|gs.", "PYG", isCommonWord}, {"৳", "BDT", 0}, {"tk|tk.", "BDT", isCommonWord},
	{"₾|ლარი", "GEL", 0}, {"֏|դր.", "AMD", 0}, {"₼", "AZN", 0}, {"₮", "MNT", 0}, {"₭", "LAK", 0}, {"៛", "KHR", 0},
	{"؋", "AFN", 0}, {"сум|so'm|soʻm", "UZS", isName}, {"сом", "KGS", isName},
	{"د.إ|د.إ.|aed", "AED", 0}, {"dh|dhs|درهم|dirham|dirhams", "AED MAD", 0}, {"د.م|د.م.", "MAD", 0},
	{"ر.س|ر.س.|ريال سعودي", "SAR", 0}, {"sr", "SAR", isCommonWord}, {"ر.ق|ر.ق.", "QAR", 0}, {"qr", "QAR", isCommonWord},
	{"ر.ع|ر.ع.", "OMR", 0}, {"﷼|ريال|riyal|riyals", riyals, 0},
	{"د.ك|د.ك.|دينار كويتي|kd", "KWD", 0}, {"د.ب|د.ب.", "BHD", 0}, {"bd", "BHD", isCommonWord},
	{"د.أ|د.أ.", "JOD", 0}, {"jd", "JOD", isCommonWord}, {"د.ت|د.ت.", "TND", 0}, {"dt", "TND", isCommonWord},
	{"دج|د.ج", "DZD", 0}, {"ع.د|د.ع", "IQD", 0}, {"ل.ل", "LBP", 0}, {"دينار|dinar|dinars", dinars, isName},
	{"تومان|toman", "", isName}, {"₿|btc", "", 0},
	{"us dollar*|u.s. dollar*|美元|米ドル", "USD", isName},
	{"canadian dollar*|dollars canadiens", "CAD", isName},
	{"australian dollar*", "AUD", isName},
	{"new zealand dollar*", "NZD", isName},
	{"singapore dollar*", "SGD", isName},
	{"hong kong dollar*", "HKD", isName},
	{"pesos mexicanos|mexican peso*", "MXN", isName},
	{"dollar|dollars|dólar|dólares|dolares|dollari|dolar|доллар*|долар*|ドル|달러|دولار", dollars, isName},
	{"pounds sterling|british pound*", "GBP", isName},
}

var scaleTable = [...]scaleWord{
	{0, "千克|千米|千瓦|千卡|千焦|千帕|千伏|千赫|千兆|千葉|만점|만화|천안", always}, // only look like scales
	{3, "k", asLetter}, {6, "m", asLetter}, {9, "b", asLetter},
	{3, "thousand|tsd|tsd.|tausend|tys|tys.|tis.|тыс|тыс.|тысяч*|тис|тис.|тисяч*|ribu|rb|nghìn|ngàn|mila|duizend|" +
		"هزار|ألف|हज़ार|हजार|千|천", always},
	{3, "mil|bin", inOwnLanguage},
	{4, "万|萬|만", always},
	{5, "lakh|lakhs|lac|lacs|लाख", always}, {5, "l", withRupees},
	{6, "million|millions|millionen|millón|millones|milhão|milhões|milione|milioni|miljoen|miljoner|millioner|" +
		"milion*|milyon|mio|mio.|mln|mln.|млн|млн.|миллион*|мільйон*|juta|jt|triệu|ล้าน|مليون|میلیون|百万|百萬|백만", always},
	{6, "mn", withDecimals}, {6, "mi", inOwnLanguage}, {6, "mill.", withMoney},
	{7, "crore|crores|करोड़", always}, {7, "cr|cr.", asCrore},
	{8, "億|亿|억", always},
	{9, "bn|bln|billion|milliard*|miliard*|miljard*|milyar|miliar|bilhão|bilhões|mil millones|mil milhões|mrd|mrd.|" +
		"mld|mld.|млрд|млрд.|миллиард*|мільярд*|tỷ|مليار|میلیارد", always},
	{9, "md|mds", withMoney}, {9, "bi", inOwnLanguage},
	{12, "trillion|billionen|трлн|triliun|万亿", always}, {12, "tn|trn", withDecimals}, {12, "兆|조", asMyriad},
}

// scaleLanguages holds the languages in which a word is a scale. Elsewhere "mil" is a million, or a length.
var scaleLanguages = map[string][]string{"mil": {"es", "pt"}, "mi": {"pt"}, "bi": {"pt"}, "bin": {"tr"}}

const (
	// countedTable and measuredTable hold what follows "4K" or "5M" when it is a count, and when it is not.
	countedTable = "view|views|followers|following|subscribers|likes|reviews|ratings|comments|shares|downloads|" +
		"installs|members|users|stars|forks|votes|sold|bought|plays|reads|posts|visits|students|customers|miles|" +
		"aufrufe|abonn*|vues|seguidores|vistas|visualiza*"
	measuredTable = "gold|white gold|yellow gold|rose gold|solid gold|run|race|uhd|ultra|hdr|tv|oled|monitor|" +
		"display|resolution|video|cable|cord|hose|rope|tape|long|waterproof|water resistan*|ohm*"
)

const (
	freeTable = "free|gratis|grátis|gratuit|gratuite|gratuito|gratuita|kostenlos|kostenfrei|бесплатно|безкоштовно|" +
		"za darmo|bezpłatn*|zdarma|ingyenes|ücretsiz|ilmainen|δωρεάν|miễn phí|ฟรี|無料|免费|免費|무료|رایگان|مجاني|مجانا|" +
		"חינם|मुफ़्त|मुफ्त"
	formerPriceTable = "was|were|rrp|msrp|statt|uvp|vorher|antes|avant|au lieu de|anziché|invece di|było|было|було"
	rangeTable       = "to|bis|à|a|até|tot|do|до|till|til|ila|đến|sampai|hingga|έως|ถึง|تا|إلى|עד|से|至|到|~|〜"
	// statementTable introduces the currency of a whole page.
	statementTable = "in|en|em|w|в|i|currency:|währung:|devise:|moneda:"
	priceWordTable = "price*|pricing|amounts|orders|billed|charged|preis*|prix|precio*|preço*|prezz*|prijs|prijzen|" +
		"cen*|цен*|pris*"
)

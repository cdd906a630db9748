package types

// stockPhrases holds one language's phrases for each cue. All languages apply to every page, whatever it declares.
type stockPhrases struct {
	in, out, preOrder, backOrder, buy, notify string
	available, unavailable, count             string
	not, notAfter, later, filler, other       string
}

var stockTable = [...]stockPhrases{
	{ // en
		in: "in stock|instock|in store stock|on stock|on hand|low stock|limited stock|low in stock|" +
			"limited availability|limitedavailability|onlineonly|instoreonly|few left|left in stock|last one|" +
			"last items|ready to ship|ready for dispatch|ships today|ships immediately|available now|now available|" +
			"available to order|available for order|available online|almost sold out|nearly sold out|almost gone|" +
			"stock available",
		out: "out of stock|outofstock|oos|no stock|not in stock|nostock|sold out|soldout|discontinued|" +
			"no longer available|no longer sold|no longer stocked|no longer in production|out of print|coming soon|" +
			"currently unavailable|temporarily unavailable|awaiting stock|none left|stock out|" +
			"restocking soon|back soon|" +
			"not for sale|https://schema.org/reserved|http://schema.org/reserved",
		preOrder: "pre order*|available for pre order|available for preorder|preorder*|pre sale|presale",
		backOrder: "back order*|available on backorder|available on back order|backorder*|made to order|" +
			"madetoorder|special order",
		buy: "add to cart|addtocart|add to basket|add to bag|add to trolley|add to my cart|add to my bag|" +
			"add to my basket|add to shopping cart|add to shopping bag|add to shopping basket|add to order|buy now|" +
			"buy it now|buy online|order now",
		notify: "notify me|email me when|e mail me when|email when|notify when|alert me|let me know when|" +
			"tell me when|get notified|be notified|get an email when|waitlist|wait list|waiting list|restock alert|" +
			"stock alert|back in stock alert|stock notification*",
		available:   "available",
		unavailable: "unavailable",
		count:       "stock|left|remaining|availability|inventory|stock level",
		not:         "not|no longer|isn't|aren't|never|none",
		later:       "will be|soon|again on|again in|expected|due back|due in|back in stock on|back in stock in",
		other: "if|when|while|unless|check|see|view|show|hide|browse|filter|exclude|include|shop|similar|" +
			"alternatives|other|available in|available on|available at|available from|available with|available for|" +
			"also available|colors|colours|sizes|options|coupon*|offers|discount*|financing|finance|pickup|pick up|" +
			"collection|image|photo|review*|description|information|data|language*|days|hours|minutes|characters|" +
			"support|video",
		filler: "this|the|that|it|it's|is|are|be|there|we|have|sorry|item|items|product|products|article|size|" +
			"variant|selected|model|currently|temporarily|presently|still|yet|now|only|just|hurry|more than|over|" +
			"status|current|quantity|qty|unit|units|piece|pieces|pc|pcs|copies|online|immediately|" +
			"https://schema.org/|http://schema.org/",
	},
	{ // de
		in: "auf lager|an lager|ab lager|am lager|lagernd|vorrätig|sofort lieferbar|sofort verfügbar|versandfertig|" +
			"versandbereit|lieferbar|fast ausverkauft|wenige verfügbar",
		out:       "ausverkauft|vergriffen|nicht mehr im sortiment|kein bestand|nicht mehr erhältlich",
		preOrder:  "vorbestell*",
		backOrder: "nachbestellt|im rückstand|lieferrückstand|im zulauf|auf bestellung",
		buy: "in den warenkorb|in den einkaufswagen|zum warenkorb hinzufügen|in die tasche|jetzt kaufen|" +
			"jetzt bestellen|sofort kaufen|kaufen",
		notify:    "benachrichtig*",
		available: "verfügbar|erhältlich|bestellbar",
		count:     "bestand|lagerbestand|verfügbarkeit",
		not:       "nicht|kein|keine",
		later:     "bald|demnächst|in kürze|voraussichtlich|wieder ab|lieferbar ab",
		other:     "wenn|sobald|solange|prüfen|anzeigen|ähnliche|farben|größen",
		filler: "dieser|dieses|der|das|artikel|produkt|ware|ist|sind|leider|derzeit|zurzeit|zur zeit|aktuell|" +
			"momentan|nur|noch|mehr|wieder|stück|stk",
	},
	{ // es
		in: "en stock|en existencia*|hay existencias|hay stock|con stock|últimas unidades|entrega inmediata|" +
			"disponibilidad inmediata|en almacén",
		out: "agotad*|sin stock|sin existencias|fuera de stock|descatalogad*|próximamente|no disponible|" +
			"no está disponible|no hay stock|no hay existencias|no está en stock",
		preOrder:  "preventa|pre venta|reservar ahora",
		backOrder: "bajo pedido|sobre pedido",
		buy: "añadir al carrito|agregar al carrito|añadir a la cesta|agregar al carro|añadir al carro|" +
			"agregar a la bolsa|comprar|comprar ahora",
		notify:    "avísame|avisame|avisadme|avísenme|notificarme|notifícame|avisarme",
		available: "disponible|disponibles",
		count:     "existencias|quedan|disponibilidad",
		not:       "ya no|no se encuentra",
		later:     "volverá|estará|pronto|a partir del",
		other:     "cuando|ver|consultar|colores|tallas|disponible en|disponible desde",
		filler:    "este|el|a|producto|artículo|está|estar|actualmente|solo|sólo|unidad|unidades|piezas|estado",
	},
	{ // fr
		in: "disponible immédiatement|derniers articles|dernières pièces|stock limité",
		out: "rupture|rupture de stock|épuisé*|epuise|hors stock|plus en stock|plus disponible|indisponible|" +
			"n'est plus commercialisé|victime de son succès",
		preOrder:  "précommande*|pré commande*|precommande*",
		backOrder: "sur commande|en réapprovisionnement|en cours de réapprovisionnement",
		buy:       "ajouter au panier|ajoutez au panier|j'achète|acheter|commander",
		notify:    "prévenez moi|me prévenir|m'avertir|avertissez moi|m'alerter|alertez moi|être alerté*|être averti*",
		available: "dispo",
		count:     "disponibilité",
		not:       "pas|non|n'est plus|ne sont plus",
		later:     "bientôt|prochainement|sera|à partir du",
		other:     "lorsque|quand|voir|vérifier|dans la limite|couleurs|tailles",
		filler: "ce|cet|le|l'|produit|produits|articles|est|n'est|actuellement|momentanément|pièce|pièces|" +
			"de nouveau",
	},
	{ // pt
		in:        "em estoque|em stock|pronta entrega",
		out:       "esgotad*|sem estoque|sem stock|fora de estoque|indisponível|indisponivel",
		preOrder:  "pré venda|pré encomenda",
		backOrder: "sob encomenda|por encomenda",
		buy:       "adicionar ao carrinho|adicionar à sacola|adicionar ao cesto|comprar agora",
		notify:    "avise me|me avise|avisar me",
		available: "disponível|disponivel|disponíveis",
		count:     "estoque",
		not:       "não",
		later:     "em breve|voltará",
		other:     "quando",
		filler:    "esse|produto|apenas",
	},
	{ // it
		in:        "in magazzino|disponibilità immediata|pronta consegna|ultimi pezzi",
		out:       "esaurit*|fuori produzione|terminato",
		preOrder:  "preordin*|pre ordin*|prenota ora",
		backOrder: "su ordinazione|in arrivo",
		buy:       "aggiungi al carrello|metti nel carrello|acquista|compra ora",
		notify:    "avvisami|avvertimi",
		available: "disponibile|disponibili",
		count:     "disponibilità",
		later:     "presto|tornerà|a breve",
		filler:    "questo|prodotto|articolo|è|più|attualmente|al momento|pezzi",
	},
	{ // nl
		in:        "op voorraad|in voorraad|voorradig|direct leverbaar|leverbaar",
		out:       "uitverkocht|geen voorraad",
		preOrder:  "voorbestel*",
		backOrder: "nabestelling|in bestelling",
		buy: "in winkelwagen*|in winkelmand*|in de winkelwagen|in het winkelmandje|in mijn winkelmand*|" +
			"toevoegen aan winkelwagen|voeg toe aan winkel*|bestel nu|nu kopen|bestellen",
		notify:    "houd mij op de hoogte|hou me op de hoogte|mail mij|laat het me weten",
		available: "beschikbaar|verkrijgbaar",
		count:     "voorraad",
		not:       "niet",
		later:     "binnenkort|verwacht",
		other:     "zodra|zolang|bekijk",
		filler:    "dit|momenteel|tijdelijk|meer|nog|stuks|direct",
	},
	{ // pl
		in: "w magazynie|na magazynie|na stanie|od ręki",
		out: "niedostępn*|wyprzedan*|brak w magazynie|brak na stanie|brak towaru|brak produktu|chwilowy brak|" +
			"wycofan*",
		preOrder:  "przedsprzedaż*",
		backOrder: "na zamówienie",
		buy:       "do koszyka|kup teraz|kupuję",
		notify:    "powiadom*",
		available: "dostępny|dostępna|dostępne|dostępnych",
		count:     "dostępność",
		not:       "nie|brak",
		later:     "wkrótce|będzie",
		other:     "zobacz|przejdź",
		filler:    "ten|towar|jest|już|chwilowo|obecnie|szt|sztuk",
	},
	{ // cs
		in:        "skladem|na skladě|skladom|na sklade|ihned k odeslání",
		out:       "vyprodán*|vypredan*|nedostupn*|prodej ukončen|prodej skončil",
		preOrder:  "předobjedn*|predobjedn*",
		backOrder: "na objednávku|na cestě",
		buy:       "do košíku|do košíka|koupit|kúpiť",
		notify:    "hlídat dostupnost|upozornit",
		available: "dostupné|dostupný|k dispozici",
		not:       "není|nejsou|nie je",
		later:     "brzy|bude",
		filler:    "zboží|je|momentálně|ks",
	},
	{ // hu
		in:        "raktáron|készleten",
		out:       "elfogyott|készlethiány|nincs készlet",
		preOrder:  "előrendel*",
		backOrder: "rendelésre",
		buy:       "kosárba|megveszem",
		notify:    "értesítést kérek|értesítés kérése",
		available: "elérhető|rendelhető|kapható",
		not:       "nincs|nem",
		later:     "hamarosan",
		filler:    "termék|jelenleg|db",
	},
	{ // ro
		in:        "în stoc|in stoc|pe stoc|stoc limitat",
		out:       "epuizat*|indisponibil*|fără stoc|lipsă stoc",
		preOrder:  "precomand*",
		backOrder: "la comandă|la comanda",
		buy:       "adaugă în coș|adauga in cos|cumpără",
		notify:    "anunță mă|anunta ma|alertă stoc",
		available: "disponibil|disponibilă",
		not:       "nu este|nu mai",
		later:     "în curând",
		filler:    "produs|produsul|este|momentan|buc",
	},
	{ // sv
		in:        "i lager|lagervara|få kvar",
		out:       "slutsåld*|slut i lager|slut på lager|tillfälligt slut|utgått",
		preOrder:  "förbeställ*|förhandsbok*",
		backOrder: "beställningsvara|restnoterad",
		buy:       "lägg i varukorg*|lägg i kundvagn*|lägg till i varukorg*|köp",
		notify:    "bevaka|meddela mig",
		available: "tillgänglig",
		not:       "inte|ej",
		later:     "snart|åter i lager den",
		filler:    "produkten|varan|är|st",
	},
	{ // da, no
		in:        "på lager",
		out:       "udsolgt|utsolgt|udgået|tomt på lager",
		preOrder:  "forudbestil*|forhåndsbestil*",
		backOrder: "restordre|bestillingsvare",
		buy:       "læg i kurv*|tilføj til kurv|legg i handlekurv*|legg i handlevogn*|køb|kjøp",
		notify:    "giv mig besked|gi meg beskjed|varsle meg",
		available: "tilgængelig|tilgjengelig",
		not:       "ikke",
		filler:    "varen|produktet|er",
	},
	{ // fi
		in:        "varastossa|heti saatavilla",
		out:       "loppuunmyyty|loppu varastosta|tilapäisesti loppu|tuote on loppu",
		preOrder:  "ennakkotila*",
		backOrder: "tilaustuote|jälkitoimitu*",
		buy:       "lisää ostoskoriin|lisää koriin|osta nyt",
		notify:    "ilmoita kun|ilmoita minulle",
		available: "saatavilla|saatavana",
		not:       "ei",
		later:     "pian",
		filler:    "tuote|on|ole|kpl",
	},
	{ // tr
		in:        "stokta|stoklarda|stok var",
		out:       "tükendi|tükenmiş*|stok yok|stok dışı",
		preOrder:  "ön sipariş*",
		buy:       "sepete ekle|sepete at|hemen al|satın al",
		notify:    "haber ver",
		available: "mevcut*",
		count:     "stok",
		notAfter:  "yok*|değil*|kalmadı|kalmamıştır|bulunmamaktadır",
		later:     "yakında",
		filler:    "bu|ürün|şu anda|adet",
	},
	{ // ru, bg
		in: "в наличии|на складе|в наличност|есть в продаже",
		out: "распродан*|закончил*|снят с производства|снят с продажи|нет в продаже|отсутствует|ожидается|" +
			"изчерпан*",
		preOrder:    "предзаказ*",
		backOrder:   "под заказ|на заказ",
		buy:         "в корзину|купить|добави в количката|купи",
		notify:      "сообщить о поступлении|уведомить|узнать о поступлении|сообщить когда",
		available:   "доступен|доступно|наличен",
		unavailable: "недоступ*",
		count:       "наличие|остаток|осталось",
		not:         "нет|не|няма",
		later:       "скоро|будет|появится",
		other:       "как|когда|уточняйте|проверить",
		filler:      "этот|товар|временно|сейчас|шт",
	},
	{ // uk
		in:        "в наявності|у наявності|на складі|готово до відправки",
		out:       "розпродан*|закінчив*|відсутній|очікується",
		preOrder:  "передзамовлення",
		backOrder: "під замовлення",
		buy:       "до кошика|у кошик|в кошик|купити",
		notify:    "повідомити",
		count:     "наявність",
		not:       "немає|нема",
		later:     "незабаром",
	},
	{ // el
		in:        "σε απόθεμα|άμεσα διαθέσιμ*|άμεση παραλαβή",
		out:       "εξαντλήθηκε|εξαντλημέν*|εκτός αποθέματος",
		preOrder:  "προπαραγγελία",
		backOrder: "κατόπιν παραγγελίας",
		buy:       "στο καλάθι|αγορά",
		notify:    "ειδοποιήστε με|ενημερώστε με",
		available: "διαθέσιμ*",
		count:     "διαθεσιμότητα",
		not:       "μη|δεν",
		later:     "σύντομα",
		filler:    "το|προϊόν|είναι|προσωρινά",
	},
	{ // id
		in:        "stok tersedia|ready stock|ada stok",
		out:       "habis|stok kosong",
		buy:       "tambah ke keranjang|tambahkan ke keranjang|masukkan keranjang|beli sekarang",
		notify:    "ingatkan saya|beri tahu saya",
		available: "tersedia",
		not:       "tidak|belum",
		later:     "segera",
		filler:    "produk|barang|ini|sedang",
	},
	{ // vi
		in:       "còn hàng|có sẵn|sẵn hàng",
		out:      "hết hàng|ngừng kinh doanh|cháy hàng|sắp về",
		preOrder: "đặt trước",
		buy:      "thêm vào giỏ|mua ngay",
		notify:   "báo khi có hàng|thông báo khi",
		not:      "không|chưa",
	},
	{ // ja
		in:        "在庫あり|在庫有|在庫があります|残りわずか|在庫僅少|即納|販売中",
		out:       "在庫なし|在庫無|在庫切れ|在庫がありません|在庫はありません|在庫ありません|品切|売り切れ|売切|完売|販売終了|入荷待ち|欠品|お取り扱いできません",
		preOrder:  "予約受付|予約注文|予約する|予約商品",
		backOrder: "お取り寄せ|取り寄せ|受注生産",
		buy:       "カートに入れる|カートに追加|カートへ|かごに入れる|カゴに入れる|今すぐ購入|今すぐ買う|購入する",
		notify:    "再入荷のお知らせ|再入荷お知らせ|再入荷通知|入荷お知らせ|入荷通知",
		count:     "在庫|在庫数|残り",
		other:     "場合",
		filler:    "点|個|数",
	},
	{ // zh
		in:       "有货|有貨|现货|現貨|有库存|有庫存|库存充足|庫存充足",
		out:      "缺货|缺貨|无货|無貨|售罄|售完|已下架|断货|补货中|補貨中|库存不足|庫存不足",
		preOrder: "预售|預售|预购|預購|预订",
		buy:      "加入购物车|加入購物車|放入購物車|立即购买|立即購買",
		notify:   "到货通知|到貨通知|貨到通知",
		count:    "库存|庫存",
		not:      "没|沒|暂无|暫無|無|无",
		filler:   "件",
	},
	{ // ko
		in:       "재고 있음|재고있음|구매 가능|구매가능|품절 임박|품절임박",
		out:      "품절|매진|재고 없|재고없|재고가 없|판매 종료|판매종료|단종",
		preOrder: "예약 판매|예약판매|사전 예약|예약 구매",
		buy:      "장바구니 담기|장바구니에 담기|구매하기|바로구매|바로 구매",
		notify:   "재입고 알림|입고 알림|재입고알림",
		count:    "재고",
		filler:   "개",
	},
	{ // th
		in:       "มีสินค้า|พร้อมส่ง|มีในสต็อก",
		out:      "สินค้าหมด|หมดสต็อก|หมดชั่วคราว|หมดแล้ว",
		preOrder: "พรีออเดอร์|สั่งซื้อล่วงหน้า",
		buy:      "ใส่ตะกร้า|เพิ่มลงตะกร้า|เพิ่มไปยังรถเข็น|ซื้อเลย",
		notify:   "แจ้งเตือนเมื่อ",
		not:      "ไม่",
	},
	{ // ar
		in:        "في المخزون|متوفر|متوفرة",
		out:       "نفذت الكمية|نفدت الكمية|نفد|نفذ|نفد من المخزون|نفذ من المخزون",
		preOrder:  "طلب مسبق|اطلب مسبقا",
		buy:       "أضف إلى السلة|أضف للسلة|إضافة إلى السلة|اشتر الآن|اشتري الآن",
		notify:    "أعلمني|نبهني|أبلغني",
		available: "متاح",
		not:       "غير|ليس|لم يعد",
		later:     "قريبا|قريباً",
		filler:    "هذا|المنتج|حاليا",
	},
	{ // fa
		in:       "موجود|در انبار",
		out:      "ناموجود|اتمام موجودی|تمام شد",
		preOrder: "پیش خرید|پیش فروش",
		buy:      "افزودن به سبد|اضافه به سبد",
		notify:   "خبرم کن*|به من اطلاع بده",
		notAfter: "نیست|نمی باشد",
		later:    "به زودی",
	},
	{ // he
		in:        "במלאי",
		out:       "אזל|אזל מהמלאי|אזל במלאי|אזל המלאי|חסר במלאי",
		preOrder:  "הזמנה מוקדמת",
		buy:       "הוסף לסל|הוספה לסל|הוסף לעגלה|קנה עכשיו",
		notify:    "עדכנו אותי|הודיעו לי",
		available: "זמין",
		not:       "לא|אין",
		later:     "בקרוב",
		filler:    "המוצר|כרגע",
	},
	{ // hi
		in:        "स्टॉक में",
		out:       "स्टॉक ख़त्म|स्टॉक खत्म|आउट ऑफ स्टॉक|बिक गया|अनुपलब्ध",
		preOrder:  "प्री ऑर्डर",
		buy:       "कार्ट में जोड़ें|कार्ट में डालें|अभी खरीदें",
		notify:    "सूचित करें",
		available: "उपलब्ध",
		notAfter:  "नहीं",
		later:     "जल्द",
		filler:    "यह|अभी",
	},
}

const (
	yesTable = "yes|true|included|available|supported|enabled|allowed|ja|sí|si|sì|sim|oui|tak|ano|áno|igen|da|" +
		"kyllä|evet|var|ya|có|да|так|есть|ναι|はい|あり|有り|有|対応|是|支持|예|네|있음|ใช่|มี|نعم|بله|دارد|כן|हाँ|हां|inklusive|" +
		"enthalten|inclus|incluse|incluido|incluida|incluso|incluído|inbegrepen|offered|provided|inbegriffen|" +
		"vorhanden|compris|comprise|включено|входит|w cenie|dahil|含む|込み|可|可能|包含|含|포함|가능|permitted|√|✓|✔|✅|☑|🗸|○|◯"
	noTable = "no|false|none|not included|not available|unavailable|excluded|not supported|unsupported|disabled|" +
		"not allowed|nein|non|não|nao|nee|nej|nei|nie|ne|nem|nu|ei|hayır|yok|brak|tidak|không|нет|ні|немає|не|όχι|" +
		"いいえ|なし|無し|無|非対応|否|无|不支持|아니요|아니오|없음|ไม่|ไม่ใช่|ไม่มี|لا|خیر|ندارد|לא|नहीं|nicht enthalten|nicht inklusive|" +
		"non inclus|non incluse|no incluido|no incluida|non incluso|não incluído|niet inbegrepen|not offered|" +
		"not provided|nicht inbegriffen|nicht vorhanden|kein|keine|aucun|aucune|ninguno|ninguna|nenhum|nenhuma|" +
		"nessuno|nessuna|geen|non compris|не включено|отсутствует|不可|不含|不包含|没有|沒有|미포함|불가|불가능|not permitted|❎|✗|✘|✕|" +
		"✖|❌|☒"
)

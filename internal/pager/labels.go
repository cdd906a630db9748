package pager

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// What links say, in lower case.
const (
	nextWords = "next|forward|weiter|vor|vorwärts|nächste|nächster|nächstes|suivant|suivante|suivants|suivantes|suiv|suite|siguiente|siguientes|sig|" +
		"próxima|próximo|próximos|próximas|proxima|proximo|seguinte|avançar|successiva|successivo|successivi|succ|avanti|prossima|prossimo|següent|" +
		"volgende|verder|nästa|næste|neste|seuraava|seuraavat|næsta|następna|następny|następne|dalej|další|ďalšia|ďalej|nasledujúca|následující|" +
		"következő|tovább|următoarea|următorul|urmatoarea|înainte|inainte|sljedeća|sledeća|slijedeća|naslednja|naprej|järgmine|nākamā|kitas|sonraki|ileri|" +
		"следующая|следующий|следующие|след|далее|дальше|вперед|вперёд|наступна|далі|следваща|напред|следећа|επόμενη|επόμενο|επομενη|" +
		"selanjutnya|berikutnya|berikut|seterusnya|tiếp|sau|susunod|ถัดไป|ต่อไป|หน้าถัดไป|التالي|التالى|التالية|بعدی|بعد|הבא|अगला|अगले|आगे|পরবর্তী|পরের|அடுத்து|" +
		"次|次へ|次の|つぎへ|다음|下一|后一|後一"
	pageWords = "page|pg|results|result|items|products|posts|entries|articles|stories|topics|listings|jobs|records|matches|set|" +
		"seite|ergebnisse|einträge|beiträge|página|pagina|pàgina|résultats|resultados|risultati|entradas|sida|side|sivu|strona|strana|stránka|stranica|stran|oldal|sayfa|" +
		"страница|страницу|сторінка|σελίδα|halaman|trang|الصفحة|صفحه|صفحة|עמוד|העמוד|पेज|पृष्ठ|পাতা|페이지"
	fillerWords = "go|to|the|of|view|see|show|button|link|arrow|icon|zur|zu|aller|à|la|a|ir|para|vai|alla|naar|de|на|к|theo"
	olderWords  = "older|earlier|ältere|anciens|antiguas|antigas|vecchi|oudere|äldre|starsze|starší"
	backWords   = "prev|previous|back|first|last|end|newer|zurück|letzte|dernière|précédent|précédente|anterior|última|último|ultima|laatste|ostatnia|последняя|назад|конец"
	wholeLabels = "下一页|下一頁|下页|下頁|后页|後頁|次のページ|次のページへ|次ページ|次ページへ|次の件|次の件へ|次の件を表示|다음페이지|หน้าถัดไป|หน้าต่อไป"
	moreLabels  = "more|load more|show more|view more|see more|mehr|mehr laden|mehr anzeigen|weitere|voir plus|afficher plus|charger plus|ver más|cargar más|mostrar más|" +
		"ver mais|carregar mais|mostrar mais|carica altri|mostra altri|meer laden|toon meer|visa fler|pokaż więcej|показать еще|показать ещё|загрузить еще|ещё|еще|" +
		"daha fazla|もっと見る|さらに表示|加载更多|查看更多|더보기"
	singleArrows = ">›→▶►▸❯〉⟩＞⇒➔➜➡⟶"
	doubleArrows = "»≫》⏩"
)

type role uint8

const (
	unknown role = iota
	nextRole
	pageRole
	fillerRole
	olderRole
	backRole
	wholeRole
	moreRole
)

var roles = sync.OnceValue(func() map[string]role {
	known := make(map[string]role, 400)
	for r, list := range [...]string{nextRole: nextWords, pageRole: pageWords, fillerRole: fillerWords, olderRole: olderWords, backRole: backWords, wholeRole: wholeLabels, moreRole: moreLabels} {
		for word := range strings.SplitSeq(list, "|") {
			known[word] = role(r)
		}
	}
	return known
})

// cluesOfLabel reads a link's text, title or alternative text.
func cluesOfLabel(label string) clue {
	const maxLabel = 60
	if label == "" || len(label) > maxLabel {
		return 0
	}
	var buffer [8]string
	words := buffer[:0]
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), isNoLetter) {
		words = append(words, word)
	}
	if len(words) == 0 {
		return cluesOfArrows(label)
	}
	var count [moreRole + 1]int
	for _, word := range words {
		count[roles()[word]]++
	}
	onward := count[nextRole]+count[olderRole] > 0
	switch {
	case count[backRole] > 0 && !onward && count[unknown] == 0:
		return notOnward
	case count[wholeRole] > 0 || len(words) == 2 && label[0] > unicode.MaxASCII && roles()[words[0]+words[1]] == wholeRole:
		return byPhrase
	case len(words) > 1 && roles()[words[0]] == nextRole && roles()[words[1]] == pageRole && strings.ContainsAny(label, "0123456789"):
		return byPhrase // "next page: results 31 to 60"
	case onward && count[unknown] > 0 && roles()[words[0]] == nextRole && len(words) <= 3 && countsFirst(label):
		return byWord // "next 25 hotels"
	case onward && count[unknown] > 0:
		return otherThing
	case onward && count[pageRole] > 0:
		return byPhrase
	case onward:
		return byWord
	case isMore(words):
		return byMore
	}
	return 0
}

// countsFirst reports whether a label's second word is a number.
func countsFirst(label string) bool {
	_, rest, _ := strings.Cut(label, " ")
	return rest != "" && rest[0]-'0' < 10
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

// isMore reports whether words ask for more of the same, as "load more products" does.
func isMore(words []string) bool {
	if roles()[words[0]] == moreRole && len(words) <= 3 {
		return true
	}
	return len(words) >= 2 && len(words) <= 3 && len(words[0]) <= 18 && roles()[words[0]+" "+words[1]] == moreRole
}

func cluesOfArrows(label string) clue {
	label = strings.Trim(label, " []()-=\n")
	switch arrows := utf8.RuneCountInString(label); {
	case arrows == 0:
		return 0
	case strings.Contains(label, "|") && strings.ContainsAny(label, singleArrows+doubleArrows):
		return notOnward
	case strings.Trim(label, singleArrows+doubleArrows+" ") != "":
		return 0
	case arrows == 1 && strings.Contains(singleArrows, label):
		return byArrow
	}
	return byDouble
}

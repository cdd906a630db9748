package pager

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
)

const (
	singleArrows = ">›→▶►▸❯〉⟩＞⇒➔➜➡⟶"
	doubleArrows = "»≫》⏩"
)

// A role is the part that a word plays in the label of a link.
type role uint8

const (
	unknown role = iota
	nextRole
	pageRole
	fillerRole
	backRole
	wholeRole // "next page" in a script that writes no spaces
	moreRole
)

// wordings hold what links say beyond the lexicon's words, in lower case and with "_" for a space.
// "Following" means "next" in an ask, but not on a link.
var wordings = [...]string{
	unknown: `following`,
	nextRole: `forward vor vorwärts nächster nächstes suivants suivantes suiv suite siguientes sig próximos
		próximas proxima proximo seguinte avançar successiva successivi succ avanti prossima prossimo
		següent verder nästa næste neste seuraava seuraavat næsta następny następne dalej další ďalšia ďalej
		nasledujúca následující következő tovább următoarea următorul urmatoarea înainte inainte sljedeća
		sledeća slijedeća naslednja naprej järgmine nākamā kitas sonraki ileri следующий следующие след
		дальше вперед вперёд наступна далі следваща напред следећа επόμενη επόμενο επομενη selanjutnya
		berikutnya berikut seterusnya tiếp sau susunod ถัดไป ต่อไป หน้าถัดไป التالي التالى التالية بعدی بعد
		הבא अगला अगले आगे পরবর্তী পরের அடுத்து 次 次の つぎへ 下一 后一 後一 earlier ältere anciens antiguas antigas
		vecchi oudere äldre starsze starší`,
	pageRole: `page pg results result items products posts entries articles stories topics listings jobs records
		matches set seite ergebnisse einträge beiträge página pagina pàgina résultats resultados risultati
		entradas sida side sivu strona strana stránka stranica stran oldal sayfa страница страницу сторінка
		σελίδα halaman trang الصفحة صفحه صفحة עמוד העמוד पेज पृष्ठ পাতা 페이지`,
	fillerRole: `go to the of view see show button link arrow icon zur zu aller à la a ir para vai alla naar de на к
		theo`,
	backRole:  `back end dernière précédente anterior última ultima laatste ostatnia последняя назад конец`,
	wholeRole: `下一页 下一頁 下页 下頁 后页 後頁 次のページ 次のページへ 次ページ 次ページへ 次の件 次の件へ 次の件を表示 다음페이지 หน้าถัดไป หน้าต่อไป`,
	moreRole: `more load_more show_more view_more see_more mehr mehr_laden mehr_anzeigen weitere voir_plus
		afficher_plus charger_plus ver_más cargar_más mostrar_más ver_mais carregar_mais mostrar_mais
		carica_altri mostra_altri meer_laden toon_meer visa_fler pokaż_więcej показать_еще показать_ещё
		загрузить_еще ещё еще daha_fazla もっと見る さらに表示 加载更多 查看更多 더보기`,
}

var roles = sync.OnceValue(func() map[string]role {
	known := make(map[string]role, 400)
	concepts := map[string]role{"next": nextRole, "previous": backRole, "first": backRole, "last": backRole}
	for concept, r := range concepts {
		for _, word := range lang.Wordings(concept) {
			known[word] = r
		}
	}
	for r, list := range wordings {
		for word := range strings.FieldsSeq(list) {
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
	words := strings.FieldsFunc(strings.ToLower(label), isNoLetter)
	if len(words) == 0 {
		return cluesOfArrows(label)
	}
	var count [moreRole + 1]int
	for _, word := range words {
		count[roles()[word]]++
	}
	onward := count[nextRole] > 0
	opensWithNext := onward && len(words) > 1 && roles()[words[0]] == nextRole
	switch {
	case count[backRole] > 0 && !onward && count[unknown] == 0:
		return notOnward
	case count[wholeRole] > 0 || len(words) == 2 && roles()[words[0]+words[1]] == wholeRole:
		return byPhrase
	case opensWithNext && roles()[words[1]] == pageRole && strings.ContainsAny(label, "0123456789"):
		return byPhrase // "next page: results 31 to 60"
	case opensWithNext && count[unknown] > 0 && len(words) <= 3 && countsFirst(label):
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
	return len(words) <= 3 &&
		(roles()[words[0]] == moreRole || len(words) > 1 && roles()[words[0]+"_"+words[1]] == moreRole)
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

package lang

import (
	"strings"
	"sync"
)

// A LinkRole is the part that a word plays in the label of a link.
type LinkRole uint8

// The roles.
const (
	OtherWord LinkRole = iota
	NextWord
	PageWord
	FillerWord
	BackWord
	NextPageWord // "next page" in a script that writes no spaces
	MoreWord
)

// linkWordings hold what links say beyond the lexicon's words, in lower case and with "_" for a space.
// "Following" means "next" in an ask, but not on a link.
var linkWordings = [...]string{
	OtherWord: `following`,
	NextWord: `forward vor vorwärts nächster nächstes suivants suivantes suiv suite siguientes sig próximos
		próximas proxima proximo seguinte avançar successiva successivi succ avanti prossima prossimo
		següent verder nästa næste neste seuraava seuraavat næsta następny następne dalej další ďalšia ďalej
		nasledujúca následující következő tovább următoarea următorul urmatoarea înainte inainte sljedeća
		sledeća slijedeća naslednja naprej järgmine nākamā kitas sonraki ileri следующий следующие след
		дальше вперед вперёд наступна далі следваща напред следећа επόμενη επόμενο επομενη selanjutnya
		berikutnya berikut seterusnya tiếp sau susunod ถัดไป ต่อไป หน้าถัดไป التالي التالى التالية بعدی بعد
		הבא अगला अगले आगे পরবর্তী পরের அடுத்து 次 次の つぎへ 下一 后一 後一 earlier ältere anciens antiguas antigas
		vecchi oudere äldre starsze starší`,
	PageWord: `page pg results result items products posts entries articles stories topics listings jobs records
		matches set seite ergebnisse einträge beiträge página pagina pàgina résultats resultados risultati
		entradas sida side sivu strona strana stránka stranica stran oldal sayfa страница страницу сторінка
		σελίδα halaman trang الصفحة صفحه صفحة עמוד העמוד पेज पृष्ठ পাতা 페이지`,
	FillerWord: `go to the of view see show button link arrow icon zur zu aller à la a ir para vai alla naar de на к
		theo`,
	BackWord:     `back end dernière précédente anterior última ultima laatste ostatnia последняя назад конец`,
	NextPageWord: `下一页 下一頁 下页 下頁 后页 後頁 次のページ 次のページへ 次ページ 次ページへ 次の件 次の件へ 次の件を表示 다음페이지 หน้าถัดไป หน้าต่อไป`,
	MoreWord: `more load_more show_more view_more see_more mehr mehr_laden mehr_anzeigen weitere voir_plus
		afficher_plus charger_plus ver_más cargar_más mostrar_más ver_mais carregar_mais mostrar_mais
		carica_altri mostra_altri meer_laden toon_meer visa_fler pokaż_więcej показать_еще показать_ещё
		загрузить_еще ещё еще daha_fazla もっと見る さらに表示 加载更多 查看更多 더보기`,
}

var linkRoles = sync.OnceValue(func() map[string]LinkRole {
	known := make(map[string]LinkRole, 400)
	concepts := map[string]LinkRole{"next": NextWord, "previous": BackWord, "first": BackWord, "last": BackWord}
	for concept, r := range concepts {
		for _, word := range Wordings(concept) {
			known[word] = r
		}
	}
	for r, list := range linkWordings {
		for word := range strings.FieldsSeq(list) {
			known[word] = LinkRole(r)
		}
	}
	return known
})

// RoleInLink returns the role of a word in lower case, or of two that "_" joins.
func RoleInLink(word string) LinkRole { return linkRoles()[word] }

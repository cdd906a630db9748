package page

// What walls say, in lower case and with punctuation as a space.
var (
	gonePhrases = []string{
		"404", "error 404", "404 error", "not found", "page not found", "page cannot be found",
		"page could not be found", "page can t be found", "page does not exist", "page doesn t exist",
		"page no longer exists", "can t find that", "can t find the page", "can t find this", "cannot find the page",
		"couldn t find that", "couldn t find the page", "couldn t find this", "could not find that",
		"could not find the page", "could not find this", "can t seem to find", "page you requested",
		"page you were looking for", "page you re looking for", "page you are looking for", "page is missing",
		"page has gone", "page has been removed", "page isn t available", "page is not available", "page unavailable",
		"nothing found", "product not found", "item not found", "listing not found", "listing has been removed",
		"no longer available", "product is no longer available", "item is no longer available",
		"listing is no longer available", "job is no longer available", "is no longer sold", "no longer exists",
		"listing has ended", "listing has expired", "job has expired", "offer has expired", "ad has expired",
		"has been deleted", "nicht mehr verfügbar", "nicht mehr im sortiment", "n est plus disponible",
		"ya no está disponible", "non è più disponibile", "não está mais disponível", "niet meer beschikbaar",
		"nie jest już dostępn", "больше не доступ", "больше не продаётся", "掲載終了",
		"販売終了", "販売を終了しました", "has been filled", "position has been filled", "no longer accepting applications",
		"已下架", "nicht gefunden",
		"seite existiert nicht", "seite gibt es nicht", "no encontrada", "no encontrado", "página no existe",
		"no se ha encontrado", "introuvable", "page introuvable", "page non trouvée", "page n existe pas",
		"non trovata", "non trovato", "não encontrada", "não encontrado", "niet gevonden", "pagina bestaat niet",
		"nie znaleziono", "nie została znaleziona", "strona nie istnieje", "nenalezena", "bulunamadı", "не найдена",
		"не найден", "не знайдено", "hittades inte", "kunde inte hittas", "ikke fundet", "ikke funnet", "ei löytynyt",
		"nem található", "nu a fost găsită", "δεν βρέθηκε", "tidak ditemukan", "không tìm thấy", "ไม่พบหน้า",
		"見つかりません", "页面不存在", "页面未找到", "找不到页面", "找不到網頁", "찾을 수 없습니다", "الصفحة غير موجودة", "یافت نشد", "پیدا نشد",
		"לא נמצא", "नहीं मिला",
	}

	blockedPhrases = []string{
		"just a moment", "attention required", "access denied", "access to this page has been denied",
		"403 forbidden", "forbidden", "are you a robot", "are you human", "are you a human", "robot check",
		"robot or human", "bot verification", "human verification", "verify you are human", "verifying you are human",
		"security check", "captcha", "pardon our interruption", "request blocked", "request rejected",
		"you have been blocked", "too many requests", "checking your browser", "ddos guard", "one more step",
		"making sure you re not a bot", "zugriff verweigert", "nur einen moment", "accès refusé", "un instant",
		"acceso denegado", "un momento", "acesso negado", "accesso negato", "toegang geweigerd", "odmowa dostępu",
		"erişim engellendi", "доступ запрещен", "доступ ограничен", "вы не робот", "アクセスが拒否されました", "访问被拒绝", "安全验证",
		"접근이 거부", "you are now in line", "you are in line", "you re in line", "you are in the queue",
		"you re in the queue", "you are in a queue", "virtual queue", "virtual waiting room", "in der warteschlange",
		"dans la file d attente", "cola virtual", "in de wachtrij", "not available in your", "unavailable in your",
		"isn t available in your", "in ihrem land nicht verfügbar", "pas disponible dans votre pays",
		"disponible en tu país", "disponibile nel tuo paese", "недоступен в вашем регионе",
	}

	outagePhrases = []string{
		"under maintenance", "down for maintenance", "closed for maintenance", "scheduled maintenance",
		"site maintenance", "maintenance mode", "undergoing maintenance", "be back soon", "be back shortly",
		"be right back", "back shortly", "something went wrong", "something has gone wrong", "an error occurred",
		"an error has occurred", "unexpected error", "internal server error", "server error", "application error",
		"database error", "error establishing a database", "service unavailable", "service temporarily unavailable",
		"site is temporarily", "store is temporarily", "bad gateway", "gateway timeout", "gateway time out",
		"technical difficulties", "technical problem", "wartungsarbeiten", "wartungsmodus", "gleich wieder da",
		"fehler ist aufgetreten", "etwas ist schiefgelaufen", "en maintenance", "une erreur est survenue",
		"une erreur s est produite", "en mantenimiento", "algo salió mal", "ha ocurrido un error", "in manutenzione",
		"qualcosa è andato storto", "em manutenção", "algo deu errado", "er is iets misgegaan", "in onderhoud",
		"przerwa techniczna", "coś poszło nie tak", "технические работы", "что то пошло не так", "メンテナンス中",
		"エラーが発生しました", "系统维护", "网站维护", "점검 중",
	}

	// The sentences of a page that says little else, under any heading.
	outageSentences = []string{
		"down for maintenance", "scheduled maintenance", "undergoing maintenance", "under maintenance",
		"performing maintenance", "we ll be back", "we will be back", "something went wrong",
		"technical difficulties", "please try again later", "try again in a few minutes", "an unexpected error",
		"wartungsarbeiten", "später erneut", "réessayer plus tard", "de nuevo más tarde", "riprova più tardi",
		"novamente mais tarde", "later opnieuw", "попробуйте позже", "メンテナンス中",
	}

	refusalSentences = []string{
		"your place in line", "your place in the queue", "your position in the queue", "your number in line",
		"you are in a queue", "you are now in line", "people ahead of you", "users ahead of you",
		"estimated wait time is", "not available in your country", "not available in your region",
		"unavailable in your country", "unavailable in your region", "unavailable in your location",
		"unavailable in most european", "in ihrem land nicht verfügbar", "pas disponible dans votre pays",
	}

	challengeSentences = []string{
		"verify you are human", "verify that you are human", "verify you are a human", "verifying you are human",
		"confirm you are human", "confirm you are a human", "prove you are human", "you re not a robot",
		"you are not a robot", "checking your browser", "checking if the site connection is secure",
		"enable javascript and cookies to continue", "unusual traffic", "complete the security check",
		"enter the characters you see", "press hold to confirm", "you have been blocked", "incapsula incident id",
		"you don t have permission to access", "disable any ad blocker", "kein roboter", "pas un robot",
		"no eres un robot", "вы не робот",
	}

	challengeMarkers = []string{
		"captcha-delivery", "px-captcha", "challenge-form", "challenge-running", "_Incapsula_Resource", "awswaf",
	}

	loginPhrases = []string{
		"log in", "login", "log on", "sign in", "signin", "sign in to", "log in to", "sign in to continue",
		"log in to continue", "sign in to your account", "log in to your account", "session has expired",
		"session expired", "welcome back", "authentication required", "members only", "anmelden", "anmeldung",
		"einloggen", "connexion", "se connecter", "identifiez vous", "iniciar sesión", "inicia sesión", "entrar",
		"iniciar sessão", "accedi", "inloggen", "zaloguj", "logowanie", "přihlášení", "giriş yap", "вход", "войти",
		"авторизация", "увійти", "logga in", "log ind", "logg inn", "kirjaudu", "bejelentkezés", "autentificare",
		"σύνδεση", "masuk", "đăng nhập", "เข้าสู่ระบบ", "ログイン", "登录", "登入", "로그인", "تسجيل الدخول", "ورود", "התחברות",
	}
)

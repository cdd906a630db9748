package page

// What walls say, in lower case and with punctuation as a space.
var (
	gonePhrases = []string{
		"404", "error 404", "404 error", "not found", "page not found", "page cannot be found", "page could not be found",
		"page can t be found", "page does not exist", "page doesn t exist", "page no longer exists", "can t find that",
		"can t find the page", "can t find this", "cannot find the page", "couldn t find that", "couldn t find the page",
		"couldn t find this", "could not find that", "could not find the page", "could not find this", "can t seem to find",
		"page you requested", "page you were looking for", "page you re looking for", "page you are looking for",
		"page is missing", "page has gone", "page has been removed", "page isn t available", "page is not available",
		"page unavailable", "nothing found", "product not found", "item not found", "listing not found", "listing has been removed",
		"nicht gefunden", "seite existiert nicht", "seite gibt es nicht", "no encontrada", "no encontrado", "página no existe",
		"no se ha encontrado", "introuvable", "page introuvable", "page non trouvée", "page n existe pas", "non trovata",
		"non trovato", "não encontrada", "não encontrado", "niet gevonden", "pagina bestaat niet", "nie znaleziono",
		"nie została znaleziona", "strona nie istnieje", "nenalezena", "bulunamadı", "не найдена", "не найден", "не знайдено",
		"hittades inte", "kunde inte hittas", "ikke fundet", "ikke funnet", "ei löytynyt", "nem található", "nu a fost găsită",
		"δεν βρέθηκε", "tidak ditemukan", "không tìm thấy", "ไม่พบหน้า", "見つかりません", "页面不存在", "页面未找到", "找不到页面", "找不到網頁",
		"찾을 수 없습니다", "الصفحة غير موجودة", "یافت نشد", "پیدا نشد", "לא נמצא", "नहीं मिला",
	}

	blockedPhrases = []string{
		"just a moment", "attention required", "access denied", "access to this page has been denied", "403 forbidden",
		"forbidden", "are you a robot", "are you human", "are you a human", "robot check", "robot or human", "bot verification",
		"human verification", "verify you are human", "verifying you are human", "security check", "captcha", "pardon our interruption",
		"request blocked", "request rejected", "you have been blocked", "too many requests", "checking your browser",
		"ddos guard", "one more step", "making sure you re not a bot", "zugriff verweigert", "nur einen moment", "accès refusé",
		"un instant", "acceso denegado", "un momento", "acesso negado", "accesso negato", "toegang geweigerd", "odmowa dostępu",
		"erişim engellendi", "доступ запрещен", "доступ ограничен", "вы не робот", "アクセスが拒否されました", "访问被拒绝", "安全验证",
		"접근이 거부",
	}

	challengeSentences = []string{
		"verify you are human", "verify that you are human", "verify you are a human", "verifying you are human",
		"confirm you are human", "confirm you are a human", "prove you are human", "you re not a robot", "you are not a robot",
		"checking your browser", "checking if the site connection is secure", "enable javascript and cookies to continue",
		"unusual traffic", "complete the security check", "enter the characters you see", "press hold to confirm",
		"you have been blocked", "incapsula incident id", "you don t have permission to access", "disable any ad blocker",
		"kein roboter", "pas un robot", "no eres un robot", "вы не робот",
	}

	challengeMarkers = []string{
		"captcha-delivery", "px-captcha", "challenge-form", "challenge-running", "_Incapsula_Resource", "awswaf",
	}

	loginPhrases = []string{
		"log in", "login", "log on", "sign in", "signin", "sign in to", "log in to", "sign in to continue", "log in to continue",
		"sign in to your account", "log in to your account", "session has expired", "session expired", "welcome back",
		"authentication required", "members only", "anmelden", "anmeldung", "einloggen", "connexion", "se connecter",
		"identifiez vous", "iniciar sesión", "inicia sesión", "entrar", "iniciar sessão", "accedi", "inloggen", "zaloguj",
		"logowanie", "přihlášení", "giriş yap", "вход", "войти", "авторизация", "увійти", "logga in", "log ind", "logg inn",
		"kirjaudu", "bejelentkezés", "autentificare", "σύνδεση", "masuk", "đăng nhập", "เข้าสู่ระบบ", "ログイン", "登录",
		"登入", "로그인", "تسجيل الدخول", "ورود", "התחברות",
	}
)

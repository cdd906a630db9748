# Unpacked rather than installed, because the package would bring a web server with it.
package=$WORK/programs/postfixadmin
program=$package/usr/share/postfixadmin
if [ ! -d "$package" ]; then
  apt-get download -qq postfixadmin='3.3.13-*'
  mkdir -p "$package"
  dpkg -x postfixadmin*.deb "$package"
  rm postfixadmin*.deb "$program"/{config.inc.php,config.local.php,templates_c}
  mkdir "$program/templates_c"
  sed '/dbconfig.inc.php/d; /= \$db[a-z]*;/d' "$package/etc/postfixadmin/config.inc.php" >"$program/config.inc.php"
fi
cp "$APP/config.php" "$program/config.local.php"

sqlite3 sessions.db 'create table session (id text primary key, data text)'
touch mail.db
STATE=$PWD php "$program/public/upgrade.php"
sqlite3 -bail mail.db <"$APP/seed.sql"

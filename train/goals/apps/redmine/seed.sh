mkdir config files log public tmp
echo 'production: {adapter: sqlite3, database: "<%= Redmine.root %>/redmine.db", timeout: 10000}' >config/database.yml
echo 'a-key-for-loopback-only-0123456789' >config/secret_key.txt
ruby "$APP/seed.rb"
rm -rf log/* tmp/*

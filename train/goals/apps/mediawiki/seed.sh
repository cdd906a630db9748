export STATE=$PWD
scripts=$WORK/debian/usr/share/mediawiki/maintenance
php "$scripts/install.php" --dbtype sqlite --dbpath "$PWD" --dbname wiki --confpath "$PWD" \
  --pass green-beans-42 'Garden Wiki' Maya
rm LocalSettings.php
export MW_CONFIG_FILE=$APP/LocalSettings.php
for user in Tobias Priya SeedSpammer; do php "$scripts/createAndPromote.php" "$user" runner-beans-17; done

mkdir pages
page() { printf '%b\n' "$2" >"pages/$1.txt"; }
page 'Main Page' "Welcome to the wiki of the community garden.\n
== Growing ==\n* [[Tomatoes]]\n* [[Courgettes]]\n* [[Garlic]]\n* [[Composting]]\n* [[Pest control]]\n
== Running the garden ==\n* [[Watering rota]]\n* [[Tool shed]]\n* [[Garden rules]]\n* [[Plant sale 2019]]"
page Tomatoes 'Sow indoors in March and pinch out the side shoots.\n[[Category:Vegetables]]'
page Courgettes 'Two plants feed a family. Feed them well: see [[Composting]].\n[[Category:Vegetables]]'
page Garlic 'Plant the cloves in October.\n[[Category:Vegetables]]'
page Composting 'Mix greens with browns, and turn the heap every month.'
page 'Pest control' 'Copper tape keeps slugs away. Ladybirds eat aphids.'
page 'Watering rota' 'Monday: Tobias. Thursday: Priya.'
page 'Tool shed' 'The shed holds spades, forks and two wheelbarrows.'
page 'Garden rules' 'Close the gate. No bonfires.'
page 'Plant sale 2019' 'The sale is on the first Saturday in May.'
page Beekeeping 'Two hives stand behind the orchard.'
page 'Talk:Tomatoes' '== Blight ==\nHas anyone seen blight this year?'
php "$scripts/importTextFiles.php" --overwrite --user Tobias --rc --summary 'First draft' pages/*
rm -r pages
php "$scripts/runJobs.php"
sqlite3 wiki.sqlite "insert into watchlist (wl_user, wl_namespace, wl_title) values (1, 0, 'Garlic'), (1, 1, 'Garlic')"

export FOSSIL_HOME=$PWD USER=ines
fossil init --project-name Tidewatch --admin-user ines repo.fossil
mkdir checkout
cd checkout
fossil open ../repo.fossil
fossil settings backoffice-disable 1
fossil user password ines low-water-mark-5
for name in bruno chloe; do
  fossil user new $name $name@example.com low-water-mark-5
  fossil user capabilities $name uv
done

echo 'Tidewatch prints tide tables.' >README.md
echo 'int main(void) { return 0; }' >tides.c
fossil add .
fossil commit -m 'Add the tide calculator'
echo '/* The moon has eight phases. */' >moon.c
fossil add .
fossil commit -m 'Show the phase of the moon'

page() { echo "$2" | fossil wiki create "$1" --mimetype markdown; }
page Tidewatch 'Tidewatch prints tide tables for small harbours.'
page 'Build Instructions' 'Run make, then make install.'
page 'Supported Harbours' 'Whitby, Oban and Tenby.'

# Saving the timeline's settings would store this default.
fossil sql "replace into config values ('timeline-default-style', 'm', now())"

# No command writes to the forum or gives a ticket a known address, so these go in as Fossil's own artifacts.
artifact() {
  printf '%s\n' "D 2025-05-0$1T09:00:00" "${@:2}" >artifact
  echo "Z $(md5sum <artifact | cut -c1-32)" >>artifact
  fossil test-content-put artifact
}
post() { artifact "$1" "H ${3// /\\s}" "U $2" "W ${#4}" "$4"; }
ticket() {
  artifact "$1" 'J icomment Seen\sby\sa\sharbour\smaster.' 'J login bruno' 'J mimetype text/plain' 'J priority Medium' \
    "J resolution $5" 'J severity Important' "J status $4" "J title ${2// /\\s}" "J type $3" \
    "K $(printf %s "$2" | sha1sum | cut -c1-40)" 'U bruno'
}
ticket 1 'Times are an hour off in summer' Code_Defect Open Open
ticket 2 'Export tables as CSV' Feature_Request Open Open
ticket 3 'Manual lacks an example' Documentation Open Open
ticket 4 'Build fails on ARM' Build_Problem Closed Fixed
post 5 bruno 'Where does the tide data come from?' 'I would like to add my own harbour.'
post 6 chloe 'Plans for version 2' 'What should we work on next?'

fossil close
cd ..
rm -r checkout
fossil rebuild repo.fossil

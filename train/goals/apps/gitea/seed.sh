[ -d "$WORK/programs/gitea" ] || micromamba create -y -q -p "$WORK/programs/gitea" -c conda-forge 'gitea=1.25'
PORT=$(php -r 'echo explode(":", stream_socket_get_name(stream_socket_server("tcp://127.0.0.1:0"), false))[1];')
export PORT ORIGIN=http://127.0.0.1:$PORT
gitea() { bash "$APP/serve.sh" "$@"; }
# api USER METHOD PATH JSON
api() { curl -fsS -u "$1:proof-the-dough-7" -X "$2" "$ORIGIN/api/v1/$3" --json "$4"; }

gitea migrate
for name in maya tomas priya; do
  gitea admin user create --username $name --email $name@example.org --password proof-the-dough-7 \
    --must-change-password=false --admin="$([ $name = maya ] && echo true || echo false)"
done
bash "$APP/serve.sh" &
trap "kill $!; wait" EXIT
curl -fs --retry 60 --retry-delay 1 --retry-connrefused "$ORIGIN/api/healthz"

api maya POST user/repos '{"name": "storefront", "description": "The online shop of the bakery", "auto_init": true}'
api maya POST user/repos '{"name": "oven-timer", "description": "Firmware for the deck oven", "auto_init": true}'
api tomas POST user/repos '{"name": "delivery-routes", "description": "Plans the van rounds", "auto_init": true}'
shop=repos/maya/storefront
api maya PUT $shop/collaborators/tomas '{"permission": "write"}'
api maya PUT $shop/collaborators/priya '{"permission": "write"}'
api maya POST $shop/labels '{"name": "bug", "color": "#ee0701"}'
api maya POST $shop/labels '{"name": "feature", "color": "#84b6eb"}'
api maya POST $shop/labels '{"name": "urgent", "color": "#fbca04"}'
api maya POST $shop/labels '{"name": "stale", "color": "#cccccc"}'
api maya POST $shop/milestones '{"title": "Easter launch"}'
api maya POST $shop/milestones '{"title": "Wholesale"}'
api tomas POST $shop/issues '{"title": "Basket empties after signing in", "labels": [1], "milestone": 1}'
api priya POST $shop/issues '{"title": "Show allergens on every product", "labels": [2], "assignees": ["maya"]}'
api tomas POST $shop/issues '{"title": "VAT is rounded twice", "labels": [1], "body": "Totals are off by a penny."}'
api maya POST $shop/issues '{"title": "Gift vouchers", "labels": [2], "milestone": 2}'
api priya POST $shop/issues '{"title": "Footer has the old phone number", "closed": true}'
api priya POST $shop/issues '{"title": "Photos load slowly on mobile"}'
api maya POST repos/maya/oven-timer/issues '{"title": "Buzzer is too quiet"}'
api maya POST $shop/releases '{"tag_name": "v1.0", "name": "First loaf", "target_commitish": "main"}'

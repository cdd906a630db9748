#!/usr/bin/env bash
# Installs the applications into a folder and seeds them: setup.sh WORK [APPLICATION...]
# The README lists the programs that it needs. It changes nothing outside WORK.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?give the folder to install into}"
export WORK=$(cd "$1" && pwd)
shift
cd "$WORK"

# Unpacked rather than installed, because the package would bring a web server with it.
if [ ! -d debian ]; then
  apt-get download -qq {mediawiki,mediawiki-classes}='1:1.39.17-*'
  for package in mediawiki*.deb; do dpkg -x "$package" debian && rm "$package"; done
fi
cp "$here/package.json" .
npm install --silent --ignore-scripts --no-audit --no-fund

[ $# -gt 0 ] || set -- $(ls "$here/apps")
for name; do
  export APP=$here/apps/$name
  # A library that ships only as modules is bundled for the browser.
  if [ -f "$APP/bundle.js" ]; then
    npx esbuild --bundle --minify --format=esm --log-level=error --outfile="node_modules/.bundles/$name.js" \
      <"$APP/bundle.js"
  fi
  [ -f "$APP/seed.sh" ] || continue
  echo "Seeding $name"
  # Each has its own Python environment: Trac and Datasette need different modules of the same name.
  if [ -f "$APP/requirements.txt" ]; then
    [ -d "venvs/$name" ] || uv venv -q "venvs/$name"
    uv pip install -q --compile-bytecode -p "venvs/$name" -r "$APP/requirements.txt"
  fi
  rm -rf "seeds/$name"
  mkdir -p "seeds/$name"
  (cd "seeds/$name" && PATH=$WORK/venvs/$name/bin:$PATH bash -euo pipefail "$APP/seed.sh" >"../$name.log")
done

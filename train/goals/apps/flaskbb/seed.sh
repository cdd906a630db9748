# FlaskBB needs a newer Python than Debian's, so its packages are not in a requirements.txt.
prefix=$WORK/programs/flaskbb
[ -d "$prefix" ] || micromamba create -y -q -p "$prefix" -c conda-forge 'python=3.14'
uv pip install -q --compile-bytecode -p "$prefix" -r "$APP/packages.txt"
"$prefix/bin/python" -B "$APP/seed.py"

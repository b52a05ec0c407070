# shellcheck shell=bash
# The set-up shared by run, check and bench/run. It writes to stderr only and never reads stdin.

root=$(CDPATH='' cd -- "${BASH_SOURCE[0]%/*}/.." && pwd -P)

say() { printf 'remelt: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

# locked COMMAND... runs the command in a subshell, one at a time in this checkout.
locked() (
  mkdir -p "$root/build"
  exec 9>"$root/build/setup.lock" </dev/null >&2
  if ! flock --nonblock 9; then
    say "waiting for another build in this checkout"
    flock 9
  fi
  "$@"
)

# specs FILE prints the dependencies of an environment file, one a line.
specs() { sed -n '/^dependencies:/,$ { s/[[:space:]]*\(#.*\)\?$//; s/^ *- *//p; }' "$1"; }

# An environment holds absolute paths, so its stamp gives the checkout's path, then the specs.
stamp_text() { printf '%s\n' "$root" && specs "$1"; }

# is_installed NAME FILE
is_installed() {
  local stamp=$root/build/$1/.installed
  [[ -f $stamp && $(<"$stamp") == "$(stamp_text "$2")" ]]
}

# install_packages create|install PREFIX SPEC...
install_packages() {
  local tool venv=$root/build/installer
  if tool=$(type -P micromamba || type -P mamba || type -P conda); then
    "$tool" "$1" --yes --prefix "$2" --override-channels --channel conda-forge "${@:3}"
    return
  fi
  python3 -I -m venv --clear "$venv" ||
    die "the set-up needs micromamba, mamba, conda, or Python 3.10+ with its venv module"
  "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check 'py-rattler>=0.30,<1' &&
    "$venv/bin/python" -I "$root/tools/install_environment.py" "${@:2}"
}

# The compiler's own configuration cannot hold a path with spaces, so such a checkout keeps its
# environments in the user's cache and links to them.
prefix_of() {
  local checksum
  if [[ $root == *[[:space:]]* ]]; then
    checksum=$(sha256sum <<<"$root")
    echo "${XDG_CACHE_HOME:-$HOME/.cache}/remelt/${checksum::16}/$1"
  else
    echo "$root/build/$1"
  fi
}

packages_in() { compgen -G "$1/conda-meta/*.json" | sort || true; }

# install_environment NAME FILE [DEPENDENT...] brings build/NAME up to date with the file.
# The dependent folders of build/ are deleted if a package they may have used is replaced.
install_environment() {
  local name=$1 file=$2 prefix old_stamp='' before wanted dependent action=install
  if is_installed "$name" "$file"; then return; fi
  prefix=$(prefix_of "$name")
  [[ $prefix != *[[:space:]]* ]] || die "set XDG_CACHE_HOME to a folder with no space in its path"
  local stamp=$root/build/$name/.installed new_stamp
  new_stamp=$(stamp_text "$file")
  mapfile -t wanted < <(specs "$file")

  if [[ -f $stamp && $(head -n 1 "$stamp") == "$root" ]]; then
    say "updating build/$name"
    old_stamp=$(<"$stamp")
    rm "$stamp"
  else
    say "installing build/$name from conda-forge"
    action=create
    rm -rf "$root/build/$name" "$prefix"
  fi

  before=$(packages_in "$prefix")
  if ! install_packages "$action" "$prefix" "${wanted[@]}"; then
    # A refused update, such as a misspelt package, leaves the old environment in use.
    if [[ $action == install && $(packages_in "$prefix") == "$before" ]]; then
      echo "$old_stamp" >"$stamp"
    fi
    die "could not install ${file#"$root/"}; the cause is above"
  fi
  if [[ $action == create || -n $(packages_in "$prefix" | comm -13 - <(echo "$before")) ]]; then
    for dependent in "${@:3}"; do rm -rf "$root/build/$dependent"; done
  fi
  [[ $prefix == "$root/build/$name" ]] || ln -sfn "$prefix" "$root/build/$name"
  echo "$new_stamp" >"$stamp"
}

install_toolchain() { install_environment env "$root/environment.yml" release sanitize threads fuzz; }

# Puts build/env first on the path and drops the caller's variables, of which dozens steer
# compilers, CMake and Python.
activate() {
  local name
  for name in $(compgen -e); do
    case $name in
      HOME | USER | PATH | TERM | TMPDIR | LANG | LC_* | XDG_* | CI | NO_COLOR | REMELT_*) ;;
      CCACHE_DIR | GTEST_* | ASAN_OPTIONS | UBSAN_OPTIONS | OPENBLAS_*) ;;
      *) export -n "${name?}" ;;
    esac
  done
  CONDA_PREFIX=$(prefix_of env)
  export CONDA_PREFIX PATH=$CONDA_PREFIX/bin:$PATH PYTHONNOUSERSITE=1
}

# build PRESET TARGET, where the target includes the program. Call it under the lock.
build() {
  local folder=$root/build/$1
  install_toolchain
  activate
  cd "$root" || return
  mkdir -p "$folder"
  # The stamp takes the time of the start, so that an edit made meanwhile counts as newer.
  rm -f "$folder/.built"
  touch "$folder/.building"
  if [[ ! -f $folder/build.ninja || CMakePresets.json -nt $folder/.configured ]]; then
    cmake --preset "$1" --log-level=WARNING
    touch "$folder/.configured"
  fi
  cmake --build --preset "$1" --target "$2" --parallel "$(nproc)"
  mv "$folder/.building" "$folder/.built"
}

# Much quicker than asking Ninja, which starts CMake to repeat the globs. A folder's time shows a
# file that was added or removed.
program_is_fresh() {
  local input inputs=() built=$root/build/release/.built
  for input in CMakeLists.txt CMakePresets.json apps cmake data examples src web; do
    if [[ -e $root/$input ]]; then inputs+=("$root/$input"); fi
  done
  [[ -f $built && -x $root/build/release/remelt ]] &&
    is_installed env "$root/environment.yml" &&
    [[ -z $(find "${inputs[@]}" -newer "$built" -print -quit) ]]
}

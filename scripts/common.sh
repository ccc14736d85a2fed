# shellcheck shell=bash
# Set-up shared by the scripts. Everything that it prints goes to stderr.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# shellcheck disable=SC2034  # The scripts that source this file use it.
engine_packages=(cmake g++ make pkgconf libboost-program-options-dev libcpp-httplib-dev libfmt-dev
  libhwy-dev libspdlog-dev nlohmann-json3-dev)

# Installs the Debian packages that are missing. On other systems it only names them.
require_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "Fafnir needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  # Stdin belongs to the GTP client. An unrelated broken source should not stop the install.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || {
    echo "Please run as root: apt-get install ${missing[*]}" >&2
    return 1
  }
}

# For the tests and the linters. The engine and its page need none.
require_node_packages() {
  local folder=$root/tests/clients
  command -v npm >/dev/null || require_packages npm
  [[ $folder/node_modules -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund >&2
}

# configure PRESET [CMAKE OPTIONS]
configure() {
  (cd "$root" && cmake --log-level=WARNING --preset "$@") </dev/null >&2
}

# build FOLDER [TARGETS]
build() {
  local folder=$1
  shift
  cmake --build "$root/$folder" --parallel "$jobs" --target "${@:-all}" </dev/null >&2
}

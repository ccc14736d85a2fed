# shellcheck shell=bash
# Set-up shared by the scripts. Everything that it prints goes to stderr.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
jobs=$("$root/scripts/cores")

# shellcheck disable=SC2034  # The scripts that source this file use it.
engine_packages=(cmake g++ make pkgconf libcli11-dev libcpp-httplib-dev libfmt-dev
  libhwy-dev libspdlog-dev libuchardet-dev nlohmann-json3-dev zlib1g-dev)

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Installs the Debian packages that are missing. On other systems it only names them.
require_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "Fafnir needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  # Stdin belongs to the GTP client. An unrelated broken source should not stop the install.
  as_root apt-get update -qq </dev/null >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || {
    echo "Please run as root: apt-get install ${missing[*]}" >&2
    return 1
  }
}

# require_conda_packages FOLDER PACKAGES...
require_conda_packages() {
  local prefix=$root/$1
  shift
  [[ ! -f $prefix/.complete ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Please install $*, or micromamba to fetch it with." >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" </dev/null >&2 &&
    touch "$prefix/.complete"
}

# Prints the options that have CMake build each dependency from Debian's source of it. They are
# unpacked in build-sources/, with lists of their own, so that apt's settings stay as they are.
debian_sources() {
  local folder=$root/build-sources pair name package
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
  require_packages dpkg-dev
  mkdir -p "$folder/lists/partial"
  for pair in CATCH2:catch2 CLI11:cli11 FMT:fmtlib HTTPLIB:cpp-httplib HWY:highway \
    NLOHMANN_JSON:nlohmann-json3 SPDLOG:spdlog UCHARDET:uchardet ZLIB:zlib; do
    name=${pair%:*} package=${pair#*:}
    if [[ ! -d $folder/$package ]]; then
      [[ -s $folder/list ]] || as_root apt-get update -qq </dev/null >&2 || true
      # shellcheck disable=SC2016  # The fields are apt's.
      [[ -s $folder/list ]] || apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Label: Debian' | sort -u >"$folder/list"
      compgen -G "$folder/lists/*Sources*" >/dev/null || "${apt[@]}" update >&2
      rm -rf "$folder/unpacking" && mkdir "$folder/unpacking"
      (cd "$folder/unpacking" && "${apt[@]}" source --only-source "$package" >/dev/null &&
        mv ./*/ "$folder/$package") || return
    fi
    echo "-DFETCHCONTENT_SOURCE_DIR_$name=$folder/$package"
  done
}

# For the tests and the linters. The engine and its page need none. Each must run on Node.js 18,
# which is what Debian 12 has.
require_node_packages() {
  local folder=$root/tests/clients
  command -v npm >/dev/null || require_packages npm
  [[ $folder/node_modules -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --engine-strict --ignore-scripts --no-audit --no-fund >&2
}

require_browsers() {
  [[ -n ${CHROMIUM:-} ]] || require_packages chromium
  [[ -n ${FIREFOX:-} ]] || require_packages firefox-esr
  require_node_packages
}

training_packages=(python3-matplotlib python3-numpy python3-torch)

# install_pytorch PREFIX gpu|cpu
install_pytorch() {
  echo "Installing PyTorch for the ${2^^} in $1" >&2
  if ! micromamba create --yes --prefix "$1" --channel conda-forge python=3.12 "pytorch-$2" numpy \
    matplotlib-base </dev/null >&2; then
    echo "PyTorch for the ${2^^} could not be installed, for the reason above." >&2
    return 1
  fi
  touch "$1/.complete"
}

# Prints a Python that has PyTorch, NumPy and Matplotlib, and installs them if need be.
# conda-forge's come first, as Debian's cannot use a GPU.
training_python() {
  local prefix=$root/build-training
  if [[ -n ${PYTHON:-} ]]; then
    echo "$PYTHON"
  elif [[ -f $prefix/.complete ]]; then
    echo "$prefix/bin/python"
  elif command -v micromamba >/dev/null; then
    if ! nvidia-smi >/dev/null 2>&1 || ! install_pytorch "$prefix" gpu; then
      install_pytorch "$prefix" cpu || return
    fi
    echo "$prefix/bin/python"
  else
    require_packages "${training_packages[@]}" && echo /usr/bin/python3
  fi
}

# The kernels that the learner and the teacher load.
require_convolutions() {
  local library=$root/build/convolutions.so sources=$root/scripts/training
  if [[ ! -e $library || -n $(find "$sources" -newer "$library" -regex '.*\.\(cpp\|h\)') ]]; then
    require_packages "${engine_packages[@]}"
    configure release
    build build convolutions
  fi
}

# run_python_module MODULE [ARGUMENTS]. It builds the engine first, unless they name another.
run_python_module() {
  local python
  python=$(training_python)
  [[ " $* " == *" --engine"* ]] || "$root/scripts/run" --version >/dev/null
  # Left to itself, glibc gives each batch's memory back, and learning loses time in page faults.
  export MALLOC_MMAP_THRESHOLD_=$((32 << 20)) MALLOC_TRIM_THRESHOLD_=$((1 << 30))
  PYTHONPATH=$root/scripts exec "$python" -m "$@"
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

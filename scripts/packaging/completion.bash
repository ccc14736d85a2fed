# shellcheck shell=bash
# Bash completion. The commands and options come from the program's own help.

_fafnir_words() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
  case $previous in
    --variant) echo go treasure balaur hoard && return ;;
    --rules) echo japanese korean chinese aga new-zealand tromp-taylor && return ;;
    --evaluator) echo auto network playouts uct && return ;;
    --isa) echo auto avx512 avx2 portable && return ;;
    --log-level) echo trace debug info warn error off && return ;;
    --policy) echo uniform search && return ;;
  esac
  if [[ $current == -* ]]; then
    [[ $command == -* ]] && command=gtp
    "$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p'
  elif ((COMP_CWORD == 1)); then
    "$program" --help | sed -n 's/^  fafnir \[*\([a-z]*\).*/\1/p'
  elif [[ $previous == setup ]]; then
    echo gogui sabaki
  elif [[ $previous == bench ]]; then
    echo playouts search network
  fi
}

_fafnir() {
  mapfile -t COMPREPLY < <(compgen -W "$(_fafnir_words "$@")" -- "$2")
}

complete -o default -F _fafnir fafnir

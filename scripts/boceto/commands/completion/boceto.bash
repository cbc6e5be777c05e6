# Completion of boceto for bash. In ~/.bashrc: eval "$(boceto completion bash)"
# shellcheck shell=bash
_boceto() {
  local reply
  # The first line says whether files fit too. The others are quoted already, and are never expanded.
  mapfile -t reply < <("${1/#\~\//$HOME/}" completion bash \
    --line="${COMP_LINE:0:COMP_POINT}" --word="=$2" 2>/dev/null)
  COMPREPLY=("${reply[@]:1}")
  if [[ ${reply[0]-} == files ]]; then compopt -o default; fi
}
complete -F _boceto boceto

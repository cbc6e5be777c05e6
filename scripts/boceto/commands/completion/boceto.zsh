#compdef boceto
# Completion of boceto for zsh. In ~/.zshrc, after compinit: eval "$(boceto completion zsh)"
_boceto() {
  local -a reply names
  local program=${(Q)words[1]} result=1
  compset -P 1 '--[^=]##='
  # The first line says whether files fit too. compadd matches and quotes the others.
  reply=("${(@f)$("${program/#\~\//$HOME/}" completion zsh \
    --line="${words[1,CURRENT-1]} $IPREFIX${(M)PREFIX#-}" 2>/dev/null)}")
  names=("${(@)reply[2,-1]}")
  compadd -a names && result=0
  [[ $reply[1] == files ]] && _files && result=0
  return result
}
if [[ $funcstack[1] == _boceto ]]; then _boceto "$@"; else compdef _boceto boceto; fi

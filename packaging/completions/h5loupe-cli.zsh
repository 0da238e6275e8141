#compdef h5loupe-cli
# The program itself says what may come next.

local -a earlier=("${(@Q)words[2,CURRENT-1]}") answer offered
compset -P 1 '--*=' && earlier+=("${IPREFIX%=}")
answer=("${(@f)$(${(Q)~words[1]} complete "${earlier[@]}" "$PREFIX" 2> /dev/null)}")

case $answer[1] in
words)
    offered=("${(@)answer[2,-1]/$'\t'/:}")
    offered=("${(@)offered%:}")
    _describe h5loupe-cli offered
    ;;
command*)
    compset -n $((${answer[1]#command } + 2))
    _normal
    ;;
*) _files ;;
esac

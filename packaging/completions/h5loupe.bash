_h5loupe() {
    COMPREPLY=()
    if [[ $2 == -* ]]; then
        mapfile -t COMPREPLY < <("${1/#\~\//$HOME/}" --help 2> /dev/null | grep -oE -- '--[a-z-]+' | grep -- "^$2")
    fi
}
complete -o default -F _h5loupe h5loupe

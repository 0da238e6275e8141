# The program itself says what may come next.
_h5loupe_cli() {
    local typed=$2 word words=() kind count
    # Bash makes three words of --option=value.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    COMPREPLY=()
    {
        read -r kind count
        while read -r word _; do
            COMPREPLY+=("$word")
        done
    } < <("${1/#\~\//$HOME/}" complete "${words[@]}" "$typed" 2> /dev/null)

    if [[ $kind == command ]] && ((${#words[@]} == count)) && [[ $typed != */* ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$typed")
    elif [[ $kind != words ]]; then
        compopt -o default
    fi
}
complete -F _h5loupe_cli h5loupe-cli

# bash completion for poolscope. `__complete` succeeds where a file would fit too.
_poolscope() {
    local words word takes_files
    words=$("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}") && takes_files=yes
    COMPREPLY=($(cut -f 1 <<< "$words"))
    [[ $words == *= ]] && compopt -o nospace 2> /dev/null
    [[ $takes_files ]] || return 0
    compopt -o filenames 2> /dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$2")
}
complete -F _poolscope poolscope

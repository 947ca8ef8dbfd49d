# shellcheck shell=bash
# Completion for bash. The program says what may come next; where it says nothing, files do.
_pmuvet() {
    local word words=() current=${COMP_WORDS[COMP_CWORD]}

    # Bash makes three words of --format=json.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t COMPREPLY < <("${COMP_WORDS[0]}" --complete "${words[@]}" "${current#=}" 2>/dev/null)
}
complete -o default -F _pmuvet pmuvet

# Offers the names of queues and other definitions where one fits, and commands and options elsewhere.
_qlane() {
    local names typed="${2##*,}"
    names=$(command qlane __names "${COMP_LINE:0:COMP_POINT}" "${COMP_LINE:COMP_POINT}" 2>/dev/null)
    if [[ -z "$names" ]]; then
        _qlane_syntax "$@"
        return
    fi
    COMPREPLY=()
    local name
    while IFS= read -r name; do
        if [[ "$name" == "$typed"* ]]; then
            COMPREPLY+=("${2%"$typed"}$name")
        fi
    done <<< "$names"
}


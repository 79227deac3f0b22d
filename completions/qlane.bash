# Asks qlane what fits at the cursor, and offers files if nothing does.
_qlane() {
    local before=${COMP_LINE:0:COMP_POINT} candidate description
    local word=${before##*[[:space:]]}
    COMPREPLY=()
    while IFS=$'\t' read -r candidate description; do
        if [[ $candidate == "$word"* ]]; then
            # bash replaces only $2, which starts after any = or : in the word.
            COMPREPLY+=("$2${candidate#"$word"}")
        fi
    done < <(command qlane __complete "$before" "${COMP_LINE:COMP_POINT}" 2>/dev/null)
}

complete -F _qlane -o bashdefault -o default qlane

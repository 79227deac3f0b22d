# Offers the names of queues and other definitions where one fits, and commands and options elsewhere.
_qlane() {
    local -a names expl
    names=(${(f)"$(command qlane __names "${words[1,CURRENT-1]} $PREFIX" " ${words[CURRENT+1,-1]}" 2>/dev/null)"})
    if (( ! $#names )); then
        _qlane_syntax "$@"
        return
    fi
    compset -P '*[=,]'
    _wanted names expl name compadd -a names
}


# Asks qlane what fits at the cursor, and offers files if nothing does.
function __fish_qlane_ask
    set -l line (commandline --current-process | string collect)
    set -l before (commandline --current-process --cut-at-cursor | string collect)
    set -l after (string sub --start (math (string length -- "$before") + 1) -- "$line" | string collect)
    set -g __fish_qlane_found (command qlane __complete "$before" "$after" 2>/dev/null)
    set -q __fish_qlane_found[1]
end

complete -c qlane -n __fish_qlane_ask -f -a '$__fish_qlane_found'

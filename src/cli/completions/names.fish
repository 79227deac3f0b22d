
# Offers the names of queues and other definitions where one fits.
function __fish_qlane_names
    set -l line (commandline --current-process | string collect)
    set -l before (commandline --current-process --cut-at-cursor | string collect)
    set -l after (string sub --start (math (string length -- "$before") + 1) -- "$line" | string collect)
    set -l names (command qlane __names "$before" "$after" 2>/dev/null)
    set -q names[1]; or return 1
    set -l earlier (commandline --current-token --cut-at-cursor | string replace -r '^--[^=]*=' '' | string match -r '.*,')
    printf '%s\n' "$earlier"$names
end

complete -c qlane -n '__fish_qlane_names >/dev/null' -f -a '(__fish_qlane_names)'

# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_qlane_global_optspecs
    string join \n db= o/output= json raw y/yes lock-timeout= h/help V/version
end

function __fish_qlane_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_qlane_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_qlane_using_subcommand
    set -l cmd (__fish_qlane_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c qlane -n "__fish_qlane_needs_command" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_needs_command" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_needs_command" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_needs_command" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_needs_command" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_needs_command" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_needs_command" -s V -l version -d 'Print version'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "enqueue" -d 'Add messages to a queue'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "submit" -d 'Add a command to run'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "each" -d 'Run a command for each line of stdin, now and in parallel'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "run-workers" -d 'Run the queues\' handlers'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "status" -d 'Show the whole file at a glance'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "top" -d 'Watch the queues live'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "why" -d 'Explain why a message is not running'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "logs" -d 'Print a message\'s output'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "retry" -d 'Run failed messages again'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "wait" -d 'Wait for messages to finish'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "queue" -d 'Define, inspect, stop and start queues'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "message" -d 'Add, inspect and repair messages'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "worker" -d 'See the running workers'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "schedule" -d 'Enqueue messages or commands at set times'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "mapping" -d 'Route messages to queues by who sends them and what they ask'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "group" -d 'Give an integration\'s related message types one queue'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "source" -d 'Name an application\'s SQLite file, whose changes are to be published'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "object" -d 'Capture the changes to a table and its children'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "profile" -d 'Choose what subscribers are told of an object'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "subscriber" -d 'Deliver published changes somewhere'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "service" -d 'Give a phase of the change pipeline its own agents and pace'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "pipeline" -d 'See the change pipeline at a glance'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "alert" -d 'Send notices when a backlog, its age or its failures pass a threshold'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "check" -d 'Report health for Nagios and its kin'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "metrics" -d 'Print metrics for Prometheus'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "events" -d 'Show who stopped, started, changed, retried, cancelled or deleted what'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "system" -d 'Shut all processing down, or start it up'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "config" -d 'Settings of the whole file'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "export" -d 'Print every definition as TOML'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "apply" -d 'Make the definitions match a TOML file'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "db" -d 'Back up, restore, check and compact the file'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "init" -d 'Create the database file'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "completions" -d 'Print completions for a shell'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "man" -d 'Print or install the manual pages'
complete -c qlane -n "__fish_qlane_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l payload-file -d 'Read the payload from this file: any bytes, up to 16 MiB' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l from -d 'Add a message for each record of this file (- is stdin): all of them, or none' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l format -d 'lines, jsonl, json, csv, tsv or xlsx [default: by the file\'s extension, else lines]' -r -f -a "lines\t''
jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''"
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l encoding -d 'The file\'s encoding, or binary to keep its bytes [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l header-row -d 'The header is on this line, and what is above it is skipped [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l names -d 'The columns have these names; there is no header, or they replace the line of --header-row' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l delimiter -d 'What separates the cells [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l quotes -d 'csv if quotes enclose cells, text if they are mere text [default: csv, but stray ones in TSV are text]' -r -f -a "csv\t''
text\t''"
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l sheet -d 'The sheet of a workbook [default: the first]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l after -d 'Start only once these messages are done, in whichever queues; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l after-package -d 'Start only once every message of this package is done' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l envelope -d 'Each record is {"payload": ..., "queue": ..., "key": ...}, with any other option by name'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l follow -d 'Commit records as they arrive, instead of at the end'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l no-header -d 'There is no header; the columns are column_1, column_2...'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l wait -d 'Wait for the outcome; exit 5 if it is not done'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l dry-run -d 'Check everything and say where it would go, but store nothing'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l print-package -d 'With --from, print the package\'s number instead of the ids, for --after-package'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l always -d 'Also start if they have failed or were cancelled, as a clean-up should'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand enqueue" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand submit" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l from -d 'Add a shell command for each line of this file (- is stdin). `#` comments are skipped, and `\\` continues a line' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l env -d 'Pass this variable on: NAME=VALUE, or NAME for its present value; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dir -d 'Run it in this directory instead' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l after -d 'Start only once these messages are done, in whichever queues; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l after-package -d 'Start only once every message of this package is done' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l wait -d 'Wait for the outcome; exit 5 if it is not done'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dry-run -d 'Check everything and say where it would go, but store nothing'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l print-package -d 'With --from, print the package\'s number instead of the ids, for --after-package'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l always -d 'Also start if they have failed or were cancelled, as a clean-up should'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand submit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand each" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand each" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -s j -l jobs -l threads -d 'How many commands run at once [default: the number of cores]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l from -d 'Read the records from this file' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand each" -l max-attempts -d 'Try a command up to this many times' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l retry-interval -d 'The wait before the first retry, which then doubles [default: 1s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l time-limit -d 'End a command after this long, as a failure' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l rate -d 'Start at most N commands in D, evenly spaced' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l grace -d 'After Ctrl-C or TERM, end the commands that are still running this much later' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -s q -l queue -d 'The name of its queue [default: after the host, the directory and the command]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l keep -d 'How long after its last run the queue stays, for --resume and `qlane logs` [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l format -d 'lines, jsonl, json, csv, tsv or xlsx [default: by the file\'s extension, else lines]' -r -f -a "lines\t''
jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''"
complete -c qlane -n "__fish_qlane_using_subcommand each" -l encoding -d 'The file\'s encoding, or binary to keep its bytes [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l header-row -d 'The header is on this line, and what is above it is skipped [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l names -d 'The columns have these names; there is no header, or they replace the line of --header-row' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l delimiter -d 'What separates the cells [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l quotes -d 'csv if quotes enclose cells, text if they are mere text [default: csv, but stray ones in TSV are text]' -r -f -a "csv\t''
text\t''"
complete -c qlane -n "__fish_qlane_using_subcommand each" -l sheet -d 'The sheet of a workbook [default: the first]' -r
complete -c qlane -n "__fish_qlane_using_subcommand each" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand each" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand each" -s 0 -l null -d 'A NUL ends each record, as from `find -print0`'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l resume -d 'Leave out the records that the same command has done, here, since it last ran without --resume'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l keep-order -d 'Print the output in the order of the records'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l dry-run -d 'Print the commands, and run nothing'
complete -c qlane -n "__fish_qlane_using_subcommand each" -l no-header -d 'There is no header; the columns are column_1, column_2...'
complete -c qlane -n "__fish_qlane_using_subcommand each" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -s q -l queue -d 'Serve only these queues: names or quoted globs; repeatable [default: all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l threads -d 'How many handlers may run at once' -r
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l timeout -d 'Stop after this long, as on TERM. A drain with work left then exits 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l grace -d 'After INT or TERM, end the handlers that are still running this much later' -r
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l log -d 'The form of the log on stderr' -r -f -a "text\t''
json\t''"
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l drain -d 'Exit when nothing runs and nothing is due'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l until-empty -d 'Like --drain, but also wait for delays and retries'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l all-done -d 'Exit 5 if a queue has any failed message, 6 if other work is left, and 3 if a glob matches no queue'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -l quiet -d 'Log only warnings and failures'
complete -c qlane -n "__fish_qlane_using_subcommand run-workers" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand status" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand status" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand status" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand status" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand status" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand status" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand status" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand top" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand top" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand top" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand top" -s q -l queue -d 'Only these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand top" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand top" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand top" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand top" -l once -d 'Print one frame as text, and exit'
complete -c qlane -n "__fish_qlane_using_subcommand top" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand why" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand why" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand why" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand why" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand why" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand why" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand why" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand logs" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l attempt -d 'Only this attempt, counting from 1' -r
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -s f -l follow -d 'Wait for it to start, and print its output as it comes'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l stdout -d 'Only the handler\'s stdout'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -l stderr -d 'Only the handler\'s stderr'
complete -c qlane -n "__fish_qlane_using_subcommand logs" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand retry" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand retry" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l min-id -d 'With this id or a higher one' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l max-id -d 'With this id or a lower one' -r
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l all -d 'Every message that it applies to'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -l dry-run -d 'Print the ids that would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand retry" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand wait" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l package -d 'Wait for every message of this package' -r
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l timeout -d 'Give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand wait" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand wait" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand wait" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "add" -d 'Add a queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "list" -d 'List queues with their status and counts'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "show" -d 'Show everything about one queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "set" -d 'Change a queue\'s settings'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "copy" -d 'Add a queue with the settings of another'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "delete" -d 'Delete a queue and its messages'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "stop" -d 'Let running messages finish, and start no more'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "pause" -d 'Let running messages finish, and start no more'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "start" -d 'Let a stopped queue run again'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "resume" -d 'Let a stopped queue run again'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "wait" -d 'Wait until queues have nothing pending or running'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "lanes" -d 'List a queue\'s lanes, held ones first'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "watch" -d 'Send notices of a queue\'s failures somewhere, or follow them here'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "unwatch" -d 'Remove watches'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and not __fish_seen_subcommand_from add list show set copy delete stop pause start resume wait lanes watch unwatch help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l order -d 'key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l status -d 'Only those with one of these statuses' -r -f -a "ready\t''
stopped\t''
hold\t''
running\t''
worker\t''
failed\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l provider -d 'Only those of this provider' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l attr -d 'Only those with this attribute; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l columns -d 'Show these JSON fields instead of the usual ones' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -l all -d 'Every queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l if-revision -d 'Fail with exit code 4 unless the queue is still at this revision' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l unset -d 'Return these settings to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l order -d 'key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l unset -d 'Return these settings to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l order -d 'key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -l if-not-exists -d 'Succeed, and change nothing, if the new queue exists already'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from copy" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l force -d 'Delete it even with unfinished messages, ending those that are running'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -l dry-run -d 'Say what would be deleted, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l status -d 'Only those with one of these statuses' -r -f -a "ready\t''
stopped\t''
hold\t''
running\t''
worker\t''
failed\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l provider -d 'Only those of this provider' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l attr -d 'Only those with this attribute; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l all -d 'Every queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l dry-run -d 'Say which queues would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -l wait -d 'Return only when no message is running'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from stop" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l status -d 'Only those with one of these statuses' -r -f -a "ready\t''
stopped\t''
hold\t''
running\t''
worker\t''
failed\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l provider -d 'Only those of this provider' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l attr -d 'Only those with this attribute; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l all -d 'Every queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l dry-run -d 'Say which queues would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -l wait -d 'Return only when no message is running'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from pause" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l status -d 'Only those with one of these statuses' -r -f -a "ready\t''
stopped\t''
hold\t''
running\t''
worker\t''
failed\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l provider -d 'Only those of this provider' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l attr -d 'Only those with this attribute; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l all -d 'Every queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -l dry-run -d 'Say which queues would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from start" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l status -d 'Only those with one of these statuses' -r -f -a "ready\t''
stopped\t''
hold\t''
running\t''
worker\t''
failed\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l provider -d 'Only those of this provider' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l attr -d 'Only those with this attribute; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l all -d 'Every queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -l dry-run -d 'Say which queues would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from resume" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l timeout -d 'Give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -l all-done -d 'Also exit 5 if a queue has any failed message, and 3 if a glob matches no queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from wait" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l limit -d 'At most this many [default: 50 in a table; otherwise all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -l held -d 'Only the lanes that a failure holds'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from lanes" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l on -d 'error, hold, retry, recovered or empty [default: error,hold; all when following]' -r -f -a "error\t''
hold\t''
retry\t''
recovered\t''
empty\t''
threshold\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l every -d 'Further events within this long become one notice with a count [default: 1m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -l list -d 'List the watches'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from watch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from unwatch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "list" -d 'List queues with their status and counts'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show everything about one queue'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a queue\'s settings'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "copy" -d 'Add a queue with the settings of another'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a queue and its messages'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "stop" -d 'Let running messages finish, and start no more'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "start" -d 'Let a stopped queue run again'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "wait" -d 'Wait until queues have nothing pending or running'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "lanes" -d 'List a queue\'s lanes, held ones first'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "watch" -d 'Send notices of a queue\'s failures somewhere, or follow them here'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "unwatch" -d 'Remove watches'
complete -c qlane -n "__fish_qlane_using_subcommand queue; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "enqueue" -d 'Add messages to a queue'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "submit" -d 'Add a command to run'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "list" -d 'List messages, in id order'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "count" -d 'Count messages'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "show" -d 'Show everything about one message'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "logs" -d 'Print a message\'s output'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "why" -d 'Explain why a message is not running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "tree" -d 'Draw what a message waits for, and what waits for it'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "retry" -d 'Run failed or scheduled messages now, in their old place'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "cancel" -d 'Give up on messages, and release what waits behind them'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "edit" -d 'Correct a message\'s payload or priority'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "requeue" -d 'Put copies at the back of a queue, and cancel the originals'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "delete" -d 'Remove messages that are not running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "wait" -d 'Wait for messages to finish'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "take" -d 'Claim the next message for a script'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "ack" -d 'Report a taken message as done'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "fail" -d 'Report a taken message as failed'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "extend" -d 'Prolong the lease on a taken message'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "defer" -d 'From a handler: run this message again later, as no failure'
complete -c qlane -n "__fish_qlane_using_subcommand message; and not __fish_seen_subcommand_from enqueue submit list count show logs why tree retry cancel edit requeue delete wait take ack fail extend defer help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l payload-file -d 'Read the payload from this file: any bytes, up to 16 MiB' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l from -d 'Add a message for each record of this file (- is stdin): all of them, or none' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l format -d 'lines, jsonl, json, csv, tsv or xlsx [default: by the file\'s extension, else lines]' -r -f -a "lines\t''
jsonl\t''
json\t''
csv\t''
tsv\t''
xlsx\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l encoding -d 'The file\'s encoding, or binary to keep its bytes [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l header-row -d 'The header is on this line, and what is above it is skipped [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l names -d 'The columns have these names; there is no header, or they replace the line of --header-row' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l delimiter -d 'What separates the cells [default: detected]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l quotes -d 'csv if quotes enclose cells, text if they are mere text [default: csv, but stray ones in TSV are text]' -r -f -a "csv\t''
text\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l sheet -d 'The sheet of a workbook [default: the first]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l after -d 'Start only once these messages are done, in whichever queues; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l after-package -d 'Start only once every message of this package is done' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l envelope -d 'Each record is {"payload": ..., "queue": ..., "key": ...}, with any other option by name'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l follow -d 'Commit records as they arrive, instead of at the end'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l no-header -d 'There is no header; the columns are column_1, column_2...'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l wait -d 'Wait for the outcome; exit 5 if it is not done'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l dry-run -d 'Check everything and say where it would go, but store nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l print-package -d 'With --from, print the package\'s number instead of the ids, for --after-package'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l always -d 'Also start if they have failed or were cancelled, as a clean-up should'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from enqueue" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l from -d 'Add a shell command for each line of this file (- is stdin). `#` comments are skipped, and `\\` continues a line' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l env -d 'Pass this variable on: NAME=VALUE, or NAME for its present value; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dir -d 'Run it in this directory instead' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l after -d 'Start only once these messages are done, in whichever queues; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l after-package -d 'Start only once every message of this package is done' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l wait -d 'Wait for the outcome; exit 5 if it is not done'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dry-run -d 'Check everything and say where it would go, but store nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l print-package -d 'With --from, print the package\'s number instead of the ids, for --after-package'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l always -d 'Also start if they have failed or were cancelled, as a clean-up should'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from submit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l limit -d 'At most this many [default: 50 in a table; otherwise all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l columns -d 'Show these JSON fields instead of the usual ones' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -l expand -d 'With -o csv: the payload\'s own columns, then message_id, state, result and error'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from count" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l payload -d 'Print only the payload, byte for byte'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -l result -d 'Print only the result, byte for byte'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l attempt -d 'Only this attempt, counting from 1' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -s f -l follow -d 'Wait for it to start, and print its output as it comes'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l stdout -d 'Only the handler\'s stdout'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -l stderr -d 'Only the handler\'s stderr'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from logs" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from why" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -l limit -d 'The most lines in each direction [default: 50 in a table, else all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from tree" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l min-id -d 'With this id or a higher one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l max-id -d 'With this id or a lower one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l all -d 'Every message that it applies to'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -l dry-run -d 'Print the ids that would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from retry" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l min-id -d 'With this id or a higher one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l max-id -d 'With this id or a lower one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l all -d 'Every message that it applies to'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -l dry-run -d 'Print the ids that would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from cancel" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l payload -d 'The new payload [default: edit the present one in $EDITOR]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l payload-file -d 'Read the new payload from this file (- is stdin)' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l priority -d 'The new priority' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from edit" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l to -d 'The queue for the copies [default: each message\'s own]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l min-id -d 'With this id or a higher one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l max-id -d 'With this id or a lower one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l force -d 'Go ahead even though later messages of the lane would overtake it, or its dependents be cancelled'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l all -d 'Every message that it applies to'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -l dry-run -d 'Print the ids that would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from requeue" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -s q -l queue -d 'In these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l state -d 'In one of these states' -r -f -a "waiting\t''
scheduled\t''
ready\t''
running\t''
failed\t''
done\t''
cancelled\t''
pending\t''
unfinished\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -s k -l key -d 'With this key' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l type -d 'Of this type' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l package -d 'From this package, which has the number of its first message' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l since -d 'Enqueued since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l error -d 'Whose error contains this text, in any letter case' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l min-id -d 'With this id or a higher one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l max-id -d 'With this id or a lower one' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l all -d 'Every message that it applies to'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -l dry-run -d 'Print the ids that would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l package -d 'Wait for every message of this package' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l timeout -d 'Give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from wait" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -s q -l queue -d 'A queue with --pull, or with no handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l lease -d 'After this long without ack, fail or extend, the message goes back' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -l wait -d 'Wait for a message if there is none'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from take" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -l result -d 'Keep this as the message\'s result' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from ack" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l error -l reason -d 'What went wrong' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -l no-retry -d 'Fail for good, whatever the queue\'s retry settings'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from fail" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -l lease -d 'The lease now ends this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from extend" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from defer" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "enqueue" -d 'Add messages to a queue'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "submit" -d 'Add a command to run'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "list" -d 'List messages, in id order'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "count" -d 'Count messages'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show everything about one message'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "logs" -d 'Print a message\'s output'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "why" -d 'Explain why a message is not running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "tree" -d 'Draw what a message waits for, and what waits for it'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "retry" -d 'Run failed or scheduled messages now, in their old place'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "cancel" -d 'Give up on messages, and release what waits behind them'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "edit" -d 'Correct a message\'s payload or priority'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "requeue" -d 'Put copies at the back of a queue, and cancel the originals'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Remove messages that are not running'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "wait" -d 'Wait for messages to finish'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "take" -d 'Claim the next message for a script'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "ack" -d 'Report a taken message as done'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "fail" -d 'Report a taken message as failed'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "extend" -d 'Prolong the lease on a taken message'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "defer" -d 'From a handler: run this message again later, as no failure'
complete -c qlane -n "__fish_qlane_using_subcommand message; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -f -a "list" -d 'List the workers that are alive'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and not __fish_seen_subcommand_from list help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the workers that are alive'
complete -c qlane -n "__fish_qlane_using_subcommand worker; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "add" -d 'Add a schedule. Any running worker fires it'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "list" -d 'List schedules with their next times, in the local zone'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "show" -d 'Show one schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "set" -d 'Change a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "delete" -d 'Delete a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "run" -d 'Fire a schedule now, and print the message\'s id'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "stop" -d 'Stop firing a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "start" -d 'Fire a stopped schedule again, from its next time'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and not __fish_seen_subcommand_from add list show set delete run stop start help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l cron -d 'When to fire: minute, hour, day, month and weekday, or a word such as @daily' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l tz -d 'The zone of --cron, such as Europe/Berlin [default: the local one]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l every -d 'Fire at this interval, the first time one interval from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l missed -d 'After times that passed with no worker running, fire once or skip them [default: once]' -r -f -a "once\t''
skip\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l payload -d 'The payload of each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l env -d 'With a command, pass this variable on: NAME=VALUE, or NAME for its present value' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l dir -d 'With a command, the directory to run it in [default: this one]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l unset -d 'Return these options to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l cron -d 'When to fire: minute, hour, day, month and weekday, or a word such as @daily' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l tz -d 'The zone of --cron, such as Europe/Berlin [default: the local one]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l every -d 'Fire at this interval, the first time one interval from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l missed -d 'After times that passed with no worker running, fire once or skip them [default: once]' -r -f -a "once\t''
skip\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l payload -d 'The payload of each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l env -d 'With a command, pass this variable on: NAME=VALUE, or NAME for its present value' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l dir -d 'With a command, the directory to run it in [default: this one]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -s q -l queue -d 'The queue [default: by the routing rules]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -s k -l key -d 'Messages with the same key run in order, one at a time' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l type -d 'What kind of message it is, for routing and for its handler' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l priority -d 'critical, high, normal or low; chooses between lanes, never inside one [default: normal]' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l delay -d 'Start no sooner than this long from now' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l time-limit -d 'End an attempt after this long, instead of the queue\'s limit' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l expires -d 'Cancel it if it has not started after this long, instead of the queue\'s --expires' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l dedup -d 'Add nothing while a message with this key has not started; print that one\'s id' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l dedup-by -d 'Take the dedup key from these JSON payload fields' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l dedup-for -d 'Also count any that was enqueued within this long' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l debounce -d 'Start this long after the latest request with the dedup key, and run that request' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l debounce-max -d 'With --debounce, start no later than this after the first request' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l at -d 'Start no sooner than this: RFC 3339, or \'2026-03-01 14:30\' in the local zone' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -l dedup-running -d 'Also count one that is running'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from run" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from stop" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from start" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a schedule. Any running worker fires it'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "list" -d 'List schedules with their next times, in the local zone'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "run" -d 'Fire a schedule now, and print the message\'s id'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "stop" -d 'Stop firing a schedule'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "start" -d 'Fire a stopped schedule again, from its next time'
complete -c qlane -n "__fish_qlane_using_subcommand schedule; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "add" -d 'Add a mapping, and print its id'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "list" -d 'List mappings, in order of precedence'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "show" -d 'Show one mapping'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "set" -d 'Change a mapping'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "delete" -d 'Delete mappings'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "test" -d 'Say where a message would go, and which mappings lost'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -s q -l queue -d 'Where matching messages go' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l priority -d 'The priority of matching messages that have none of their own' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l work-unit -d 'It is for work units; --process implies this'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and print its id, if a mapping with these fields exists already'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -s q -l queue -d 'Only those that point at this queue, or a quoted glob of queues' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -l work-unit -d 'Only those for work units'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -s q -l queue -d 'Where matching messages go' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l priority -d 'The priority of matching messages that have none of their own' -r -f -a "normal\t''
critical\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l unset -d 'Remove these fields, or the priority' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -l dry-run -d 'Say what would be deleted, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l type -d 'The message\'s type' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l actor -d 'Who asks' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l data-area -d 'The company or tenant whose data it concerns' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l class -d 'The kind of thing it acts on' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l action -d 'What it does to that class' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l field1 -d 'Tells apart requests that share a generic class and action' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l field2 -d 'Tells apart requests that also share --field1' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l process -d 'The process it is a work unit of' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l integration -d 'The integration it belongs to; with --type, picks an integration group' -r
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a mapping, and print its id'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "list" -d 'List mappings, in order of precedence'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one mapping'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a mapping'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete mappings'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "test" -d 'Say where a message would go, and which mappings lost'
complete -c qlane -n "__fish_qlane_using_subcommand mapping; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "add" -d 'Add an integration group. Its queue appears with its first message'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "list" -d 'List integration groups'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "show" -d 'Show one group'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "set" -d 'Change a group, and its queue with it'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "delete" -d 'Delete a group. Its types go to DefaultIG'
complete -c qlane -n "__fish_qlane_using_subcommand group; and not __fish_seen_subcommand_from add list show set delete help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l integration -d 'The integration that it belongs to' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l order -d 'EO: no order; EOIO: one lane [default: EO]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l types -d 'Its message types, in the sequence in which a package stores them' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -l integration -d 'Only those of this integration' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -l integration -d 'Needed when several integrations have a group of that name, as all have DefaultIG' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l integration -d 'Needed when several integrations have a group of that name, as all have DefaultIG' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l unset -d 'Return these settings to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l order -d 'EO: no order; EOIO: one lane. Changes only while its queue has no work' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -l integration -d 'Needed when several integrations have a group of that name, as all have DefaultIG' -r
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add an integration group. Its queue appears with its first message'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "list" -d 'List integration groups'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one group'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a group, and its queue with it'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a group. Its types go to DefaultIG'
complete -c qlane -n "__fish_qlane_using_subcommand group; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "add" -d 'Add a source. Nothing is written to it until it has an object'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "list" -d 'List sources'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "show" -d 'Show one source, with its events'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "set" -d 'Point a source at another file'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "delete" -d 'Delete a source that has no objects'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "activate" -d 'Capture a table\'s changes again'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "deactivate" -d 'Stop capturing a table\'s changes'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "resync" -d 'Repair the triggers, and publish what was missed'
complete -c qlane -n "__fish_qlane_using_subcommand source; and not __fish_seen_subcommand_from add list show set delete activate deactivate resync help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -l path -d 'Where the file is now' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from activate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from deactivate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from resync" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a source. Nothing is written to it until it has an object'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "list" -d 'List sources'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one source, with its events'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "set" -d 'Point a source at another file'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a source that has no objects'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "activate" -d 'Capture a table\'s changes again'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "deactivate" -d 'Stop capturing a table\'s changes'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "resync" -d 'Repair the triggers, and publish what was missed'
complete -c qlane -n "__fish_qlane_using_subcommand source; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "add" -d 'Add an object, and put its triggers in the source'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "list" -d 'List objects'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "show" -d 'Show one object'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "set" -d 'Change an object\'s children or filter'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "delete" -d 'Delete an object, and take its triggers out of the source'
complete -c qlane -n "__fish_qlane_using_subcommand object; and not __fish_seen_subcommand_from add list show set delete help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l source -d 'The source that has its tables' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l table -d 'The root table, with a primary key. Each of its rows is one instance' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l child -d 'A table whose rows belong to the root\'s, by its foreign key or by these columns; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l filter -d 'Take only the instances for which this SQL expression is true' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l dry-run -d 'Print the SQL that would be run on the source, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l unset -d 'Remove its filter, or every child' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l filter -d 'Take only the instances for which this SQL expression is true' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l child -d 'Its children, in place of the present ones; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -l dry-run -d 'Print the SQL that would be run on the source, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -l dry-run -d 'Print the SQL that would be run on the source, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add an object, and put its triggers in the source'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "list" -d 'List objects'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one object'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change an object\'s children or filter'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete an object, and take its triggers out of the source'
complete -c qlane -n "__fish_qlane_using_subcommand object; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "add" -d 'Add a profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "list" -d 'List profiles'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "show" -d 'Show one profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "set" -d 'Change a profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "delete" -d 'Delete a profile that no subscriber has'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "preview" -d 'Print what a subscriber would get for one instance'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and not __fish_seen_subcommand_from add list show set delete preview help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l object -d 'The object that it is about' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l field -d 'A root column, a child table, or a name for a SQL expression; repeatable [default: all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l fixed -d 'A field with this text in every message; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l filter -d 'Publish only the instances for which this SQL expression is true' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l format -d 'json or xml [default: json]' -r -f -a "json\t''
xml\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l unset -d 'Return these options to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l field -d 'A root column, a child table, or a name for a SQL expression; repeatable [default: all]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l fixed -d 'A field with this text in every message; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l filter -d 'Publish only the instances for which this SQL expression is true' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l format -d 'json or xml [default: json]' -r -f -a "json\t''
xml\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from preview" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "list" -d 'List profiles'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a profile'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a profile that no subscriber has'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "preview" -d 'Print what a subscriber would get for one instance'
complete -c qlane -n "__fish_qlane_using_subcommand profile; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "add" -d 'Add a subscriber, with its queue subscriber.NAME'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "list" -d 'List subscribers with their status and counts'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "show" -d 'Show one subscriber'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "set" -d 'Change a subscriber\'s profiles, target or queue settings'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "delete" -d 'Delete a subscriber and its queue'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "backfill" -d 'Send a subscriber every current instance'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and not __fish_seen_subcommand_from add list show set delete backfill help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l profile -d 'A profile whose messages it gets; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l order -d 'key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l retry -d 'none, interval or backoff [default: backoff]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l profile -d 'Its profiles, in place of the present ones; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l unset -d 'Return these settings to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l exec -d 'Run this shell command for each message, with the payload on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l stream -d 'Keep this command running, and send it a JSON line for each message' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l http -d 'POST each payload to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l email -d 'Mail each payload to this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l to-dir -d 'Write each payload to a file of its own in this directory' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l to-queue -d 'Pass each message on to this queue' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l dir -d 'The handler\'s working directory [default: where the handler was set]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l time-limit -d 'End an attempt after this long, as a failure [default: none; 30s for --http]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l method -d 'The method of requests [default: POST]' -r -f -a "POST\t''
PUT\t''
PATCH\t''
DELETE\t''
GET\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l http-path -d 'Add this to the URL, with {key}, {type} and {id} filled in' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l secret-file -d 'Sign requests with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l header -d 'Send this header; repeatable. Put secrets in --header-file instead' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l header-file -d 'Send the headers in this file, one a line' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l content-type -d 'The Content-Type of requests [default: by the payload]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l ca-file -d 'Trust the PEM certificates in this file, beside the system\'s' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l order -d 'key: a lane per key; strict (EOIO): one lane; none (EO): no order [default: key]' -r -f -a "key\t''
strict\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l partition-by -d 'Take the key from these JSON fields or XML elements; a.b nests' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l missing-key -d 'A payload without those fields is refused, or has no key [default: refuse]' -r -f -a "refuse\t''
none\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l types -d 'Receive the messages of these types' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l on-error -d 'hold: a failure blocks its lane; continue: it is set aside; pause: the whole queue sleeps, then tries it again [default: hold]' -r -f -a "hold\t''
continue\t''
pause\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l retry -d 'none, interval or backoff [default: none; backoff with --http or --max-attempts]' -r -f -a "none\t''
interval\t''
backoff\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l retry-interval -d 'The wait before a retry; backoff doubles it each time [default: 15m; 1s for backoff]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l retry-max-interval -d 'The longest wait that backoff reaches [default: 15m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l retry-expiry -d 'No retry falls due later than this after the first failure [default: 1h; none with --max-attempts]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l max-attempts -d 'Give up after this many tries, counting the first' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l priority -d 'high, medium or low: a free thread goes to the highest queue with work [default: medium]' -r -f -a "medium\t''
high\t''
low\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l max-threads -d 'The most threads that serve it at once, across all workers [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l batch -d 'Messages that a thread claims at once; auto takes about 100ms of work [default: auto]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l lane-batch -d 'With --stream, how many messages of one lane a batch may hold [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l sleep -d 'Once it is empty, look again only after this long [default: 0, wake at once]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l rate -d 'Start at most N messages in D, evenly spaced, across all workers' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l key-rate -d 'The same for each lane by itself; other lanes do not wait' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l expires -d 'Cancel a message that has not started this long after it was enqueued' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l keep -d 'How long finished messages stay [default: 7d]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l active -d 'An inactive queue refuses messages and is not processed [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l description -d 'What it is for' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l description-key -d 'Read the description from the config entry literal.KEY' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l docs -d 'Where it is documented' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l provider -d 'Who provides it' -r -f -a "generic-framework\t''
generic-application\t''
generic-application-using-framework\t''
custom-framework\t''
custom-application\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l sort -d 'Its place in lists, before its name [default: 1]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l attr -d 'An attribute to select it by; repeatable. NAME= removes one' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l extra -d 'Any JSON, for your own use' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l pull -d 'Leave messages for scripts to `qlane message take`'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -l commands -d 'Run the commands that `qlane submit` adds'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -l force -d 'Delete it even with messages that it has not had'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from backfill" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a subscriber, with its queue subscriber.NAME'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "list" -d 'List subscribers with their status and counts'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one subscriber'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a subscriber\'s profiles, target or queue settings'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a subscriber and its queue'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "backfill" -d 'Send a subscriber every current instance'
complete -c qlane -n "__fish_qlane_using_subcommand subscriber; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "add" -d 'Add a service. What is registered with none has a default one'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "list" -d 'List services with their pending and error counts'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "show" -d 'Show one service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "set" -d 'Change a service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "delete" -d 'Delete a service. What it served goes back to the default one'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "stop" -d 'Let a service\'s work wait'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "start" -d 'Let a stopped service work again'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "register" -d 'Give an event to an event service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "unregister" -d 'Take an event away from an event service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "watch" -d 'Send notices of a service\'s failures somewhere'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "unwatch" -d 'Remove a service\'s watches'
complete -c qlane -n "__fish_qlane_using_subcommand service; and not __fish_seen_subcommand_from add list show set delete stop start register unregister watch unwatch help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l kind -d 'An event service extracts, a publisher publishes, and a sender delivers' -r -f -a "event\t''
publisher\t''
sender\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l poll -d 'How often it looks for work [default: 100ms for events; at once for the others]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l agents -d 'Threads of its own, across all workers [default: 1; a sender\'s subscribers share the workers\']' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l source -d 'Event service: a source to read; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l events -d 'Event service: how many events to take from one source before the next [default: 2000]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l auto-register -d 'Event service: take every active event of its sources [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l object -d 'Publisher: an object to publish; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l max-retries -d 'Publisher: retries of an instance that fails, at most 9999 [default: 0]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l subscriber -d 'Sender: a subscriber to deliver to; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l unset -d 'Return these options to their defaults' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l poll -d 'How often it looks for work [default: 100ms for events; at once for the others]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l agents -d 'Threads of its own, across all workers [default: 1; a sender\'s subscribers share the workers\']' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l source -d 'Event service: a source to read; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l events -d 'Event service: how many events to take from one source before the next [default: 2000]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l auto-register -d 'Event service: take every active event of its sources [default: yes]' -r -f -a "yes\t''
no\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l object -d 'Publisher: an object to publish; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l max-retries -d 'Publisher: retries of an instance that fails, at most 9999 [default: 0]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l subscriber -d 'Sender: a subscriber to deliver to; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -l force -d 'Delete it even with changes that it has not passed on, which are then lost'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from stop" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from start" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from register" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unregister" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l on -d 'error, hold, retry, recovered or empty [default: error,hold; all when following]' -r -f -a "error\t''
hold\t''
retry\t''
recovered\t''
empty\t''
threshold\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l every -d 'Further events within this long become one notice with a count [default: 1m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from watch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from unwatch" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add a service. What is registered with none has a default one'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "list" -d 'List services with their pending and error counts'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change a service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete a service. What it served goes back to the default one'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "stop" -d 'Let a service\'s work wait'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "start" -d 'Let a stopped service work again'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "register" -d 'Give an event to an event service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "unregister" -d 'Take an event away from an event service'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "watch" -d 'Send notices of a service\'s failures somewhere'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "unwatch" -d 'Remove a service\'s watches'
complete -c qlane -n "__fish_qlane_using_subcommand service; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -f -a "status" -d 'Show each phase\'s backlog, errors and lag'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and not __fish_seen_subcommand_from status help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from help" -f -a "status" -d 'Show each phase\'s backlog, errors and lag'
complete -c qlane -n "__fish_qlane_using_subcommand pipeline; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "add" -d 'Add an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "list" -d 'List alerts, and whether each is firing'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "show" -d 'Show one alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "set" -d 'Change an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "delete" -d 'Delete an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "test" -d 'Send a test notice now'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and not __fish_seen_subcommand_from add list show set delete test help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -s q -l queue -d 'The queue, or a quoted glob of queues, each of which is measured by itself' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l service -d 'A service of the change pipeline' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l pending -d 'Fire with more than this many messages pending' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l errors -d 'Fire with more than this many messages failed' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l oldest -d 'Fire when a message has been pending for longer than this' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l every -d 'While it lasts, fire again no sooner than this [default: 10m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -l if-not-exists -d 'Succeed, and change nothing, if it exists already'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l unset -d 'Remove these thresholds or files, or restore the default of `every`' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -s q -l queue -d 'The queue, or a quoted glob of queues, each of which is measured by itself' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l service -d 'A service of the change pipeline' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l pending -d 'Fire with more than this many messages pending' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l errors -d 'Fire with more than this many messages failed' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l oldest -d 'Fire when a message has been pending for longer than this' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l every -d 'While it lasts, fire again no sooner than this [default: 10m]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l email -d 'Mail this address' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l webhook -d 'POST JSON to this URL' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l notify-exec -d 'Run this shell command, in this directory, with JSON on stdin' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l secret-file -d 'Sign the webhook with the Standard Webhooks secret in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l header-file -d 'Send the webhook with the headers in this file' -r
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "list" -d 'List alerts, and whether each is firing'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show one alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "set" -d 'Change an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Delete an alert'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "test" -d 'Send a test notice now'
complete -c qlane -n "__fish_qlane_using_subcommand alert; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand check" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand check" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand check" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand check" -s q -l queue -d 'Only these queues: names or quoted globs; repeatable' -r
complete -c qlane -n "__fish_qlane_using_subcommand check" -l pending -d 'Warn of a queue with more than this many messages pending' -r
complete -c qlane -n "__fish_qlane_using_subcommand check" -l errors -d 'Warn of a queue with more than this many messages failed' -r
complete -c qlane -n "__fish_qlane_using_subcommand check" -l oldest -d 'Warn of a message that has been pending for longer than this' -r
complete -c qlane -n "__fish_qlane_using_subcommand check" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand check" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand check" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -l textfile -d 'Replace this file atomically, for the node exporter\'s textfile collector' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand metrics" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand events" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand events" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand events" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand events" -s q -l queue -d 'Only those about this queue, or a quoted glob of queues' -r
complete -c qlane -n "__fish_qlane_using_subcommand events" -l action -d 'Only these actions' -r -f -a "add\t''
set\t''
delete\t''
stop\t''
start\t''
shutdown\t''
startup\t''
retry\t''
cancel\t''
edit\t''
requeue\t''
run\t''
repair\t''
restore\t''"
complete -c qlane -n "__fish_qlane_using_subcommand events" -l by -l user -d 'Only those of this user' -r
complete -c qlane -n "__fish_qlane_using_subcommand events" -l since -d 'Only since this time, or this long ago' -r
complete -c qlane -n "__fish_qlane_using_subcommand events" -l limit -d 'Only the latest N [default: 50 in a table; otherwise all 10,000 that are kept]' -r
complete -c qlane -n "__fish_qlane_using_subcommand events" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand events" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand events" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand events" -s f -l follow -d 'Go on printing events as they happen'
complete -c qlane -n "__fish_qlane_using_subcommand events" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -f -a "status" -d 'Show the whole file at a glance'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -f -a "shutdown" -d 'Start no more messages in any queue; enqueueing goes on'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -f -a "startup" -d 'Undo a shutdown. Queues that were stopped stay stopped'
complete -c qlane -n "__fish_qlane_using_subcommand system; and not __fish_seen_subcommand_from status shutdown startup help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from status" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l timeout -d 'With --wait, give up after this long, with exit code 6' -r
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -l wait -d 'Return only when no message is running'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from shutdown" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from startup" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from help" -f -a "status" -d 'Show the whole file at a glance'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from help" -f -a "shutdown" -d 'Start no more messages in any queue; enqueueing goes on'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from help" -f -a "startup" -d 'Undo a shutdown. Queues that were stopped stay stopped'
complete -c qlane -n "__fish_qlane_using_subcommand system; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -f -a "set" -d 'Give a key a value'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -f -a "get" -d 'Print a key\'s value'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -f -a "list" -d 'List the keys that are set'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -f -a "unset" -d 'Return a key to its default'
complete -c qlane -n "__fish_qlane_using_subcommand config; and not __fish_seen_subcommand_from set get list unset help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from set" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from get" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from unset" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "set" -d 'Give a key a value'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "get" -d 'Print a key\'s value'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the keys that are set'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "unset" -d 'Return a key to its default'
complete -c qlane -n "__fish_qlane_using_subcommand config; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand export" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand export" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand export" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand export" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand export" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand export" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand export" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand apply" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l dry-run -d 'Print what would change, and change nothing'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -l prune -d 'Also delete the definitions that the file does not have'
complete -c qlane -n "__fish_qlane_using_subcommand apply" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -f -a "backup" -d 'Write a consistent copy, while workers and producers go on'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -f -a "restore" -d 'Put a backup in the file\'s place'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -f -a "check" -d 'Check the file\'s pages, lanes, counts and permissions'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -f -a "compact" -d 'Give the file\'s free space back to the disk'
complete -c qlane -n "__fish_qlane_using_subcommand db; and not __fish_seen_subcommand_from backup restore check compact help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -l force -d 'Replace a file that is there already'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from backup" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from restore" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -l repair -d 'Derive lanes, counts and indexes again from the messages'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from compact" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from help" -f -a "backup" -d 'Write a consistent copy, while workers and producers go on'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from help" -f -a "restore" -d 'Put a backup in the file\'s place'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from help" -f -a "check" -d 'Check the file\'s pages, lanes, counts and permissions'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from help" -f -a "compact" -d 'Give the file\'s free space back to the disk'
complete -c qlane -n "__fish_qlane_using_subcommand db; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c qlane -n "__fish_qlane_using_subcommand init" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand init" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand init" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand init" -l mode -d 'The file\'s permissions, in octal. Whoever can write to it can run commands as its workers [default: 0600, or 0660 with --group]' -r
complete -c qlane -n "__fish_qlane_using_subcommand init" -l group -d 'Share the file with this Unix group, and its directory too if that holds nothing else' -r
complete -c qlane -n "__fish_qlane_using_subcommand init" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand init" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand init" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand init" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand completions" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand completions" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand completions" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand completions" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand completions" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand completions" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand completions" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand man" -l db -d 'The database file [default: $QLANE_DB, else ~/.local/state/qlane/qlane.db]' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand man" -s o -l output -d 'table, json, jsonl, csv or ids [default: table]' -r -f -a "table\t''
json\t''
jsonl\t''
csv\t''
ids\t''"
complete -c qlane -n "__fish_qlane_using_subcommand man" -l lock-timeout -d 'How long to wait for another process\'s write [default: 60s]' -r
complete -c qlane -n "__fish_qlane_using_subcommand man" -l dir -d 'Write a page for every command into this directory' -r -F
complete -c qlane -n "__fish_qlane_using_subcommand man" -l json -d 'Short for -o json'
complete -c qlane -n "__fish_qlane_using_subcommand man" -l raw -d 'With -o csv, leave cells that look like formulas as they are'
complete -c qlane -n "__fish_qlane_using_subcommand man" -s y -l yes -d 'Do not ask for confirmation'
complete -c qlane -n "__fish_qlane_using_subcommand man" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "enqueue" -d 'Add messages to a queue'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "submit" -d 'Add a command to run'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "each" -d 'Run a command for each line of stdin, now and in parallel'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "run-workers" -d 'Run the queues\' handlers'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "status" -d 'Show the whole file at a glance'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "top" -d 'Watch the queues live'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "why" -d 'Explain why a message is not running'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "logs" -d 'Print a message\'s output'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "retry" -d 'Run failed messages again'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "wait" -d 'Wait for messages to finish'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "queue" -d 'Define, inspect, stop and start queues'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "message" -d 'Add, inspect and repair messages'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "worker" -d 'See the running workers'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "schedule" -d 'Enqueue messages or commands at set times'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "mapping" -d 'Route messages to queues by who sends them and what they ask'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "group" -d 'Give an integration\'s related message types one queue'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "source" -d 'Name an application\'s SQLite file, whose changes are to be published'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "object" -d 'Capture the changes to a table and its children'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "profile" -d 'Choose what subscribers are told of an object'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "subscriber" -d 'Deliver published changes somewhere'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "service" -d 'Give a phase of the change pipeline its own agents and pace'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "pipeline" -d 'See the change pipeline at a glance'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "alert" -d 'Send notices when a backlog, its age or its failures pass a threshold'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "check" -d 'Report health for Nagios and its kin'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "metrics" -d 'Print metrics for Prometheus'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "events" -d 'Show who stopped, started, changed, retried, cancelled or deleted what'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "system" -d 'Shut all processing down, or start it up'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "config" -d 'Settings of the whole file'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "export" -d 'Print every definition as TOML'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "apply" -d 'Make the definitions match a TOML file'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "db" -d 'Back up, restore, check and compact the file'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "init" -d 'Create the database file'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "completions" -d 'Print completions for a shell'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "man" -d 'Print or install the manual pages'
complete -c qlane -n "__fish_qlane_using_subcommand help; and not __fish_seen_subcommand_from enqueue submit each run-workers status top why logs retry wait queue message worker schedule mapping group source object profile subscriber service pipeline alert check metrics events system config export apply db init completions man help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'

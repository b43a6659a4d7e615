# fish completion for poolscope. `__complete` succeeds where a file would fit too.
function __poolscope_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    $words[1] __complete $words[2..] "$typed"; and __fish_complete_path "$typed"
end
complete -c poolscope -f -a '(__poolscope_complete)'

# Bash completion for gereplay. With no word offered, Bash completes file names.

_gereplay() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
    # Bash makes three words of an option, its "=" and its value.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $previous in
    --cpu) words='baseline avx2 avx512' ;;
    --texture-cache) words='lines' ;;
    --graphics) words='software' ;;
    --frames | --expected | --textures | --draw-images) compopt +o default -o dirnames ;;
    --display | --stop-after | --frame | --member | --psp-list | --ps1-list | --timeout | --max-mse \
        | --suffix | --filter | -j | --jobs | --timeout-wall | --state | --pixel | --only | --skip \
        | --set | --trim-to)
        compopt +o default
        ;;
    *)
        if [[ $current == -* ]]; then
            words='--output --alpha --depth-save --vram-save --display --stop-after --frame --frames --member
                --psp-list --ps1-list --vram-load --texture-cache --timeout --cpu --timings --compare
                --compare-depth --probes --max-mse --tolerant --diff --report --html --junit --baseline
                --expected --suffix --update --allow-missing --no-depth --filter --jobs --info --draws
                --commands --state --pixel --textures --draw-images --only --skip --set --blame --save-dump
                --trim-to --screenshot --screenshot-save --screenshot-diff --timeout-wall --graphics --help
                --version'
        fi
        ;;
    esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _gereplay gereplay

#compdef h5loupe

# The last word makes zsh read the options from --help.
_arguments '*:file:_files' --

#compdef poolscope
# `__complete` succeeds where a file would fit too.
local lines found=1
lines=$(${~words[1]} __complete "${(@)words[2,CURRENT]}") && _files && found=0
local -a offered=(${${(f)lines}/$'\t'/:})
_describe name offered && found=0
return found

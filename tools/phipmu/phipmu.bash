# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Completion for phipmu(1). Commands and options come from its own help.

_phipmu_offer() {
	mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_phipmu_events() {
	mapfile -t COMPREPLY < <("$1" list --names 2>/dev/null |
		typed=$2 awk 'index(tolower($0), tolower(ENVIRON["typed"])) == 1')
}

_phipmu() {
	local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} earlier

	COMPREPLY=()
	if [ "$COMP_CWORD" = 1 ]; then
		_phipmu_offer "--help --version $("$program" --help |
			awk '/^  [a-z]+   *[a-z]/ { print $1 }')" "$word"
		return
	fi
	for earlier in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
		[ "$earlier" != -- ] || {
			[ "$previous" != -- ] || mapfile -t COMPREPLY < <(compgen -c -- "$word")
			return
		}
	done

	case $command:$previous:$word in
	*:--cpu:*) _phipmu_offer 'knl knm knc' "$word" ;;
	*:--memory-mode:*) _phipmu_offer 'flat cache hybrid' "$word" ;;
	*:--by:*) _phipmu_offer 'function module thread line' "$word" ;;
	stat:-g:* | stat:--group:*) _phipmu_offer "$("$program" list --groups --names 2>/dev/null | sort -u)" "$word" ;;
	stat:--per:*) _phipmu_offer 'cpu core tile node' "$word" ;;
	stat:-f:* | stat:--format:*) _phipmu_offer 'table csv json prometheus' "$word" ;;
	report:--format:*) _phipmu_offer 'text csv json svg perfetto' "$word" ;;
	map:-f:* | map:--format:*) _phipmu_offer 'text csv json svg' "$word" ;;
	place:-f:* | place:--format:*) _phipmu_offer 'text csv json' "$word" ;;
	*:*:-*)
		_phipmu_offer "--help $("$program" "$command" --help 2>/dev/null |
			grep -v '^  phipmu ' | grep -o -- '--[a-z][a-z-]*' | sort -u)" "$word"
		;;
	*:-e:* | *:--event:* | list:* | explain:* | doctor:*) _phipmu_events "$program" "$word" ;;
	esac
}

complete -o default -F _phipmu phipmu

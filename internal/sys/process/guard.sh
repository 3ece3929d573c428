# The guard leads a tree's process group. It kills the tree when its owner sends a line on
# stdin, or dies. $1 is the tree's mark in the environment. Any further arguments are paths to
# remove if the owner has died.
trap '' HUP INT TERM
read -r _ && set -- "$1"

# Print "PID PPID PGID" for each live process, and "PID" alone for each that carries the mark.
processes() {
	if [ -r /proc/self/stat ]; then
		cat /proc/[0-9]*/stat | sed -n 's/ (.*) [^ZX] / /p'
		grep -lF "$1" /proc/[0-9]*/environ | cut -d/ -f3
	else
		ps -A -o pid= -o ppid= -o pgid= -o stat= | grep -v Z
		ps -AEww -o pid= -o command= | awk -v mark="$1" 'index($0, mark) { print $1 }'
	fi
}

# A member is in the group, carries the mark or descends from a member. The guard's own helpers
# are left out.
members() {
	processes "$1" | awk -v guard=$$ '
		NF == 1 { root[$1] = 1; next }
		{ parent[$1] = $2; if ($3 == guard) root[$1] = 1 }
		END {
			for (pid in parent) {
				member = depth = 0
				for (p = pid; (p in parent) && p != guard && depth++ < 1000; p = parent[p])
					if (p in root) member = 1
				if (member && p != guard) print pid
			}
		}'
}

# A member can fork between the listing and the kill, so look again.
for _ in 1 2 3 4 5; do
	pids=$(members "$1")
	[ -n "$pids" ] || break
	# All are stopped first, or a parent could see its child die and still exit with success.
	kill -s STOP $pids
	kill -s KILL $pids
done
shift
for path; do
	[ ! -e "$path" ] || rm -rf -- "$path"
done
kill -s KILL 0

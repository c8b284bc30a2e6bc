# The first process of every sandbox. It takes requests on stdin and answers on stdout.
#
# As process 1 it cannot be killed or stopped from inside, and all ends when it does. It never
# waits for a command, so it always hears the host, and it leaves as soon as the host is gone.
# It needs only a POSIX shell and the programs listed below.
#
# Request:  weave TOKEN SECONDS_LEFT SHELL_CODE
# Answer:   any bytes, then TOKEN WORD and a newline. Commands never learn the token.

# `kill -9 -1` must never run outside a process namespace of our own.
[ $$ = 1 ] || exit 1

workdir=$1 caps=$2 locale=$3
token= relay= timer= start_state=
newline='
'

locate() {
    found=
    for folder in /usr/bin /bin /usr/local/bin; do
        [ -z "$found" ] && [ -x "$folder/$1" ] && found=$folder/$1
    done
    [ -n "$found" ]
}

for program in cat chmod find head mkdir rm setsid sleep tar touch xargs; do
    locate $program || { echo "the program $program is missing"; exit 1; }
done
locate cat; cat=$found
locate setsid; setsid=$found
locate bash; bash=${found:-/bin/sh}

exec 2>/dev/null
read -r own_score </proc/self/oom_score_adj
umask 022
ulimit -c 0
# A shell makes its background jobs ignore SIGINT for good. Only GNU's env can undo that.
unmask='/usr/bin/env --default-signal'
$unmask --version >/dev/null || unmask=
trap '' HUP INT QUIT TERM USR1 USR2
trap 'exit 1' ALRM
# These last words tell the host that the end came from inside.
trap 'printf "[supervisor gone]"' EXIT

say() {
    printf '%s %s\n' "$token" "$1"
}

# Becomes the command, in a process group of its own whose id is the first line of output.
launch() {
    [ "$1" = bash ] && shell=$bash || shell=/bin/sh
    script=$2
    shift 2
    read -r group rest </proc/self/stat
    echo "$group"
    cd "$workdir" || { chmod u+rwx "$workdir" && cd "$workdir"; }
    [ $# = 0 ] || export "$@"
    trap - HUP INT QUIT TERM USR1 USR2
    eval "$caps"
    # Loading a locale is a third of a small program's time, so only the command gets one.
    [ -z "$LANG" ] || locale=
    [ -n "$unmask" ] || [ -z "$locale" ] || { export "$locale"; locale=; }
    exec "$setsid" $unmask $locale "$shell" -c "$script" 2>&1
}

launch_short() {
    (launch "$@")
}

# One argument holds at most 128 KiB, so a longer script goes through a pipe.
launch_long() {
    shell=$1 script=$2
    shift 2
    printf %s "$script" | launch "$shell" "eval \"\$($cat)\"" "$@"
}

# The status travels behind the output, so the host need not wait for the pipe to close.
# When memory runs out, the kernel is to pick a command rather than the supervisor. Descriptor 5
# is the supervisor's own oom_score_adj, which its children inherit.
run() {
    say begin
    echo 1000 >&5
    { exec 5>&-; "$@"; say $?; exec >&-; } </dev/null | "$cat" 5>&- &
    relay=$!
    echo "$own_score" >&5 || :
}

check() {
    kill -0 "$relay" || say lost
}

# What a background child prints later is discarded, without breaking its pipe.
mute() {
    [ -e "/proc/$relay/fd/0" ] && command exec 4<"/proc/$relay/fd/0" || return 0
    kill -9 "$relay"
    command eval '"$cat" <&4 >/dev/null 5>&- &'
    exec 4<&-
}

end_all() {
    tries=0
    while kill -9 -1 && [ $tries -lt 1000 ]; do
        wait
        jobs >/dev/null
        tries=$((tries + 1))
        [ $tries -lt 50 ] || command eval 'sleep 0.01'
    done
    timer=
}

abandon() {
    end_all
    say abandoned
}

# A long request comes in bulk, since `read` takes one byte at a time.
load() {
    { request=$(say ready >&3; head -c "$1"); } 3>&1 && eval "$request"
}

# Whatever tar leaves unread must not be taken for requests.
unpack() {
    say ready
    head -c "$1" | { tar -xpf - -C / || { "$cat" >/dev/null; false; }; }
    status=$?
    # Busybox's tar does not date links, and makes them last, which redates their folders.
    [ -z "$2" ] || find "$workdir" \( -type l -o -type d \) -exec touch -h -t "$2" {} +
    say $status
}

# Names what is at or in the way of each path, without following a link. A path comes after
# "+" if it is to be written, and after "-" if it is only to be deleted.
obstacles() {
    for change; do
        at=$workdir rest=${change#?}/
        while [ -n "$rest" ]; do
            at=$at/${rest%%/*} rest=${rest#*/}
            [ -d "$at" ] && [ ! -L "$at" ] || break
        done
        if [ -z "$rest" ] || [ "${change#+}" != "$change" ]; then
            printf '%s\000' "$at"
        fi
    done
}

make_room() {
    chmod -R u+rwX "$workdir"
    obstacles "$@" | xargs -0 rm -rf
    say $?
}

holds_ipc() {
    for kind in shm msg sem; do
        { read -r heading && read -r entry; } <"/proc/sysvipc/$kind" && return 0
    done
    return 1
}

wipe() {
    end_all
    chmod 755 "$@"
    [ -w /dev/mqueue ] && set -- "$@" /dev/mqueue
    if holds_ipc; then
        ipcrm -a || return
    fi
    find "$@" -mindepth 1 -delete && return
    # Something is locked, or this build of find cannot delete.
    chmod -R u+rwx "$@"
    find "$@" -mindepth 1 -maxdepth 1 -exec rm -rf {} +
}

# Most checks write nothing, and listing is quicker than unpacking. It takes GNU's find.
listing() {
    [ -w /dev/mqueue ] && set -- "$@" /dev/mqueue
    find "$@" -printf '%p %m %i %T@ %C@\n'
}

remember() {
    start_state=$(listing "$@") || start_state=
    say 0
}

is_as_remembered() {
    end_all
    [ -n "$start_state" ] && ! holds_ipc && [ "$(listing "$@")" = "$start_state" ]
    say $?
}

# In the background, so that the host can break off when the archive grows too large.
pack() {
    end_all
    say begin
    [ -d "$1" ] && [ ! -L "$1" ] || { rm -f "$1"; mkdir -p "$1"; }
    { chmod -R u+rX "$1"; LANG=C.UTF-8 tar -cf - -C "$1" .; say $?; } </dev/null &
}

# A command may kill the timer, so it is set again whenever it is missing.
keep_time() {
    [ -n "$timer" ] && kill -0 "$timer" && return
    { sleep "$seconds_left" && kill -ALRM 1; } </dev/null >/dev/null 5>&- &
    timer=$!
}

# `command eval` survives a failed fork, which would otherwise end the shell.
serve() {
    while read -r greeting token seconds_left request; do
        [ "$greeting" = weave ] || exit 1
        jobs >/dev/null
        command eval "$request" || say failed
        command eval keep_time
    done
    trap - EXIT
    exit 0
}

serve

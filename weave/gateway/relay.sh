# The gateway's end inside a sandbox. It takes HTTP on the sandbox's own loopback, and leaves
# each request in a folder, from which the host collects it over the sandbox's channel.
#
# All state is in files, and the pipe `bell` only wakes a reader.

self=$0 spool=/tmp/.gateway
port=21871 port_in_hex=556F
return=$(printf '\r')

has() {
    command -v "$1" >/dev/null
}

# A shell cannot listen, so another program does, and starts `exchange` for each connection.
find_listener() {
    if perl -MSocket -e 1 2>/dev/null; then
        listener=perl
    elif python3 -I -c 'import socket' 2>/dev/null; then
        listener=python
    elif has socat; then
        listener=socat
    elif nc --help 2>&1 | grep -q -- '-ll '; then
        listener=busybox_ll
    elif nc --help 2>&1 | grep -q -- '-lk'; then
        listener=busybox_lk
    else
        echo "The sandbox has none of perl, python3, socat and busybox's nc, to carry model calls."
        return 1
    fi
}

listen() {
    case $listener in
    perl) exec perl -MSocket -e '
        socket(SERVER, PF_INET, SOCK_STREAM, 0);
        bind(SERVER, sockaddr_in(shift, INADDR_LOOPBACK)) && listen(SERVER, 64) or die $!;
        $SIG{CHLD} = "IGNORE";
        while (1) {
            accept(CLIENT, SERVER) or next;
            if (defined(my $child = fork)) {
                $child or do {
                    $SIG{CHLD} = "DEFAULT";
                    open(STDIN, "<&CLIENT") && open(STDOUT, ">&CLIENT") && exec @ARGV;
                    exit 1;
                };
            }
            close CLIENT;
        }' $port /bin/sh "$self" exchange ;;
    python) exec python3 -I -c 'if True:
        import socket, subprocess, sys
        server = socket.socket()
        server.bind(("127.0.0.1", int(sys.argv[1])))
        server.listen(64)
        while True:
            with server.accept()[0] as client:
                subprocess.Popen(sys.argv[2:], stdin=client, stdout=client)
        ' $port /bin/sh "$self" exchange ;;
    socat) exec socat TCP4-LISTEN:$port,bind=127.0.0.1,fork EXEC:"/bin/sh $self exchange",nofork ;;
    busybox_ll) exec nc -ll -p $port -e /bin/sh "$self" exchange ;;
    busybox_lk) exec nc -lk -p $port -e /bin/sh "$self" exchange ;;
    esac
}

open() {
    find_listener && mkdir $spool && mkfifo $spool/bell || return
    listen </dev/null >$spool/listener 2>&1 &
    until grep -qs ":$port_in_hex 0*:0000 0A" /proc/net/tcp /proc/net/tcp6; do
        kill -0 $! 2>/dev/null || { cat $spool/listener; return 1; }
        sleep 0.01
    done
}

launch() {
    if [ -n "$http_proxy$HTTP_PROXY" ]; then
        export no_proxy="127.0.0.1,$no_proxy" NO_PROXY="127.0.0.1,$NO_PROXY"
    fi
    # A shell makes its background jobs ignore SIGINT. Only GNU's env can undo that.
    unmask='env --default-signal'
    $unmask true 2>/dev/null || unmask=
    # The shell that waits for the program holds the pipe open, so even its death wakes a reader.
    exec 3<>$spool/bell
    {
        $unmask setsid /bin/sh $spool/command 3>&-
        echo $? >$spool/ending && mv $spool/ending $spool/status
    } </dev/null >$spool/log 2>&1 &
}

exchange() {
    exec 2>/dev/null
    read -r method path version || return
    length=0
    while read -r name value && [ "$name" != "$return" ] && [ -n "$name" ]; do
        value=${value%"$return"}
        case $name in
        [Cc]ontent-[Ll]ength:) length=$value ;;
        [Tt]ransfer-[Ee]ncoding:) length=chunked ;;
        [Ee]xpect:) printf 'HTTP/1.1 100 Continue\r\n\r\n' ;;
        esac
    done
    mine=$spool/$$
    mkfifo $mine.answer || return
    { printf '%s %s\n' "$method" "$path"; read_body; } >$mine.arriving
    exec 4<&0
    { while read -r more <&4; do :; done; : >$mine.left; } >/dev/null &
    mv $mine.arriving $mine.request
    echo 1<>$spool/bell
    exec 5<$mine.answer
    kill $!
    cat <&5
    rm -f $mine.answer $mine.left
}

read_body() {
    [ "$length" = chunked ] || { head -c "$length"; return; }
    while read -r size && size=$((0x${size%%[!0-9a-fA-F]*})) && [ $size -gt 0 ]; do
        # `head` may read beyond what it gives.
        dd bs=$size count=1 iflag=fullblock && read -r end
    done
    read -r end
}

# Prints "request NUMBER" and the request, or "exit STATUS".
next() {
    # Opening a pipe only to read would wait for a writer.
    exec 4<>$spool/bell 3<$spool/bell 4>&-
    alive=yes
    while :; do
        [ -f $spool/status ] && { echo "exit $(cat $spool/status)"; return; }
        [ -n "$alive" ] || return
        for waiting in $spool/*.request; do
            [ -f "$waiting" ] || continue
            number=${waiting##*/}
            echo "request ${number%.request}"
            exec cat "$waiting"
        done
        read -r rung <&3 || alive=
    done
}

# Takes the answer on stdin, and prints "left" if the client gave up waiting for it.
deliver() {
    [ -e $spool/$1.left ] && echo left
    rm -f $spool/$1.request
    exec 4<&0
    cat <&4 >$spool/$1.answer 2>/dev/null &
}

"$@"
